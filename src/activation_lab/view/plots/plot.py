"""The plot that every page uses: pyqtgraph's axes, panning and zooming around a list of marks."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QFrame, QGraphicsItem

from ..look import look
from ..theme import Theme
from ..widgets.basics import explain
from .axis import Axis
from .canvas import Mark
from .ruler import Range
from .scene import Panel, Scene

_FARTHEST, _NARROWEST = 1e12, 1e-9


class _Stage(pg.ViewBox):
    """Paints the marks in its own pixel coordinates."""

    def __init__(self, x_axis: Axis, y_axis: Axis) -> None:
        super().__init__(enableMenu=False, defaultPadding=0.0)
        self.marks: Sequence[Mark] = ()
        self.grid = True
        self.x_axis, self.y_axis = x_axis, y_axis
        self.disableAutoRange()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsFocusable, False)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.save()
        try:
            if not self.rect().isEmpty():
                self.shown.paint(painter, self.rect(), self.x_axis.theme)
        except Exception:
            # An exception that left paint() would crash Qt.
            self.marks = ()
            sys.excepthook(*sys.exc_info())
        painter.restore()

    @property
    def shown(self) -> Scene:
        x_range, y_range = map(tuple, self.viewRange())
        return Scene(self.marks, x_range, y_range, self.x_axis.ruler, self.y_axis.ruler, self.grid)


class Plot(pg.PlotWidget):
    view_changed = Signal()
    """The visible range changed, for whatever reason."""
    hovered = Signal(object)
    """The (x, y) under the mouse, or None when it leaves."""

    def __init__(self, title: str, tooltip: str, x_label: str = "", y_label: str = "", zoomable: bool = False) -> None:
        theme = look().theme
        x_axis, y_axis = Axis("bottom", theme), Axis("left", theme)
        stage = _Stage(x_axis, y_axis)
        super().__init__(viewBox=stage, axisItems={"bottom": x_axis, "left": y_axis}, enableMenu=False)
        self.stage, self.x_axis, self.y_axis = stage, x_axis, y_axis
        self.title = title
        self.formula = self.remark = ""
        """LaTeX and plain words that go with an exported figure."""
        self.square = False
        self.margins = (0, 7, 12, 0)
        """Around the axes, so that the outermost tick labels fit."""
        self.least_axis_width = 0.0
        """Lets plots that share an x axis line up."""
        explain(self, title, tooltip)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(60, 50)
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(*self.margins)
        stage.setMouseEnabled(zoomable, zoomable)
        if zoomable:
            stage.setLimits(xMin=-_FARTHEST, xMax=_FARTHEST, minXRange=_NARROWEST, minYRange=_NARROWEST)
            stage.setLimits(yMin=-_FARTHEST, yMax=_FARTHEST)
        for axis in (x_axis, y_axis):
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        x_axis.caption, y_axis.caption = x_label, y_label
        self.dress(theme)
        stage.sigRangeChanged.connect(self._on_range)
        stage.sigResized.connect(self.fit_axes)
        look().changed.connect(self._follow_look)

    @property
    def marks(self) -> Sequence[Mark]:
        return self.stage.marks

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.stage.marks = marks
        self.stage.update()

    @property
    def x_range(self) -> Range:
        return tuple(self.stage.viewRange()[0])

    @property
    def y_range(self) -> Range:
        """In powers of ten if the axis is logarithmic."""
        return tuple(self.stage.viewRange()[1])

    def set_view(self, x: Range | None = None, y: Range | None = None, log_y: bool | None = None) -> None:
        """Finite ranges only. With a log axis, `y` is in powers of ten, while marks keep their true values."""
        if log_y is not None and log_y != self.y_axis.powers:
            self.y_axis.powers, self.y_axis.picture = log_y, None
        if (x or self.x_range, y or self.y_range) != (self.x_range, self.y_range):
            self.stage.setRange(xRange=x, yRange=y, padding=0)

    def set_labels(self, x_label: str, y_label: str) -> None:
        if (x_label, y_label) != (self.x_axis.caption, self.y_axis.caption):
            self.x_axis.caption, self.y_axis.caption = x_label, y_label
            self.dress(self.x_axis.theme)

    def set_ticks(self, axis: Axis, names: dict[float, str] | None) -> None:
        """Name the ticks of one of this plot's axes, or with None go back to numbers."""
        if names != axis.names:
            axis.names, axis.picture = names, None
            axis.update()
            self.fit_axes()

    def dress(self, theme: Theme) -> None:
        self.setBackground(theme.colour("card"))
        self.x_axis.dress(theme)
        self.y_axis.dress(theme)
        self.fit_axes()
        self.stage.update()

    def needed_axis_width(self) -> float:
        return self.y_axis.ruler.thickness(self.y_range, self.stage.height(), self.y_axis.theme)

    def fit_axes(self) -> None:
        width = round(max(self.needed_axis_width(), self.least_axis_width))
        height = round(self.x_axis.ruler.thickness(self.x_range, self.stage.width(), self.x_axis.theme))
        if (width, height) != (self.y_axis.fixedWidth, self.x_axis.fixedHeight):
            self.y_axis.setWidth(width)
            self.x_axis.setHeight(height)

    def panel(self) -> Panel:
        paint = partial(
            self.stage.shown.paint_with_axes,
            axes=self.x_axis.isVisible(),
            square=self.square,
            least_axis_width=self.least_axis_width / self.y_axis.theme.scale,
        )
        return Panel(self.title, paint, self.formula, self.remark)

    def data_at(self, position: QPointF) -> tuple[float, float]:
        """The axes' coordinates for a position in the widget."""
        point = self.stage.mapSceneToView(self.mapToScene(position.toPoint()))
        return point.x(), point.y()

    def position_of(self, x: float, y: float) -> QPointF:
        return self.viewportTransform().map(self.stage.mapViewToScene(QPointF(x, y)))

    def sizeHint(self) -> QSize:
        return QSize(200, 120)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        inside = self.stage.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        self.hovered.emit(self.data_at(event.position()) if inside else None)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def _follow_look(self) -> None:
        self.dress(look().theme)

    def _on_range(self) -> None:
        self.fit_axes()
        self.view_changed.emit()
