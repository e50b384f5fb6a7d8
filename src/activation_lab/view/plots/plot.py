"""The plot that every page uses: pyqtgraph's axes, panning and zooming around a list of marks."""

import sys
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QFrame, QGraphicsItem

from ..look import look
from ..theme import Theme
from ..widgets.basics import explain
from .axis import Axis
from .canvas import Canvas, Mark
from .marks import Rule

Range = tuple[float, float]
_FARTHEST, _NARROWEST = 1e12, 1e-9


class _Stage(pg.ViewBox):
    """Paints the marks in its own pixel coordinates."""

    def __init__(self, x_axis: Axis, y_axis: Axis) -> None:
        super().__init__(enableMenu=False, defaultPadding=0.0)
        self.marks: Sequence[Mark] = ()
        self.grid, self.vector = True, False
        self.x_axis, self.y_axis = x_axis, y_axis
        self.disableAutoRange()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsFocusable, False)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.save()
        try:
            self._draw(painter)
        except Exception:
            # An exception that left paint() would crash Qt.
            self.marks = ()
            sys.excepthook(*sys.exc_info())
        painter.restore()

    def _draw(self, painter: QPainter) -> None:
        rect, (x_range, y_range) = self.rect(), map(tuple, self.viewRange())
        if rect.isEmpty():
            return
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        canvas = Canvas(painter, rect, x_range, y_range, self.x_axis.theme, self.y_axis.powers, self.vector)
        for mark in self.marks:
            if hasattr(mark, "beneath_grid"):
                mark.draw(canvas)
        if self.grid:
            self._draw_grid(canvas)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            if not hasattr(mark, "beneath_grid"):
                mark.draw(canvas)

    def _draw_grid(self, canvas: Canvas) -> None:
        rect, painter, powers = canvas.rect, canvas.painter, self.y_axis.powers
        across = [] if self.x_axis.names else list(self.x_axis.ticks(*canvas.x_range, rect.width()))
        down = list(self.y_axis.ticks(*canvas.y_range, rect.height()))
        colour = canvas.theme.colour("grid")
        for x in canvas.x_pixels(across).tolist():
            painter.fillRect(QRectF(int(x), rect.top(), 1, rect.height()), colour)
        for y in canvas.y_pixels([10.0 ** min(max(at, -320), 308) for at in down] if powers else down).tolist():
            painter.fillRect(QRectF(rect.left(), int(y), rect.width(), 1), colour)
        Rule(0.0 if 0.0 in across else None, 0.0).draw(canvas)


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
        self.formulas: tuple[str, ...] = ()
        """LaTeX for what is plotted, to go with an exported figure."""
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
        scale = self.y_axis.theme.scale
        widest = self.y_axis.widest(self.y_axis.ticks(*self.y_range, self.stage.height()))
        return max(widest, 18 * scale) + 8 + (17 * scale if self.y_axis.caption else 0)

    def fit_axes(self) -> None:
        width = round(max(self.needed_axis_width(), self.least_axis_width))
        height = round((35 if self.x_axis.caption else 20) * self.x_axis.theme.scale)
        if (width, height) != (self.y_axis.fixedWidth, self.x_axis.fixedHeight):
            self.y_axis.setWidth(width)
            self.x_axis.setHeight(height)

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
