"""The plot that every page uses: pyqtgraph's view, panning and zooming around a list of marks.

pyqtgraph's PlotWidget is left out. It builds a hidden form of some seventy widgets for every plot, which made pages
slow to open, and its axes cannot be exported on current versions of Qt.
"""

import sys
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem

from activation_lab.view.look import look
from activation_lab.view.widgets.basics import explain, paints_every_pixel

from .axis import Axis, Range
from .canvas import Mark
from .scene import FigurePart, Scene
from .sentence import scene_sentence

_FARTHEST, _NARROWEST, _NARROWEST_SHARE = 1e12, 1e-9, 1e-12


def guarded(painter: QPainter, paint: Callable[[], object]) -> None:
    """An exception that left one of Qt's paint methods would crash it."""
    painter.save()
    try:
        paint()
    except Exception:
        sys.excepthook(*sys.exc_info())
    painter.restore()


def _told_apart(span: Range) -> Range:
    """Far from 0, a zoom can leave a range that floats cannot divide into pixels. It is widened towards 0."""
    low, high = span
    least = _NARROWEST_SHARE * max(abs(low), abs(high)) or 1.0
    if high - low >= least:
        return span
    return (high - 2 * least, high) if high > 0 else (low, low + 2 * least)


def _within_reach(span: Range | None) -> Range | None:
    """pyqtgraph fits a range to its limits by subtracting, which leaves nothing of a huge one."""
    if span is None:
        return None
    low, high = (min(max(end, -_FARTHEST), _FARTHEST) for end in span)
    return _told_apart((low, high))


class _Stage(pg.ViewBox):
    """The area inside the axes, painted in its own pixel coordinates."""

    def __init__(self, shown: Callable[[], Scene]) -> None:
        super().__init__(enableMenu=False, defaultPadding=0.0)
        self._shown = shown
        self.disableAutoRange()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsFocusable, False)

    def boundingRect(self) -> QRectF:
        return self.rect()

    def paint(self, painter: QPainter, *_: Any) -> None:
        if not self.rect().isEmpty():
            guarded(painter, lambda: self._shown().paint_inside(painter, self.rect(), look().theme))


class Plot(pg.GraphicsView):
    view_changed = Signal()
    """The visible range changed, for whatever reason."""
    hovered = Signal(object)
    """The (x, y) under the mouse, or None when it leaves."""
    stage: _Stage = None  # type: ignore[assignment]
    """pyqtgraph resizes the view before this exists."""

    def __init__(self, title: str, tooltip: str, x_label: str = "", y_label: str = "", zoomable: bool = False) -> None:
        super().__init__(background=None)
        self.title = title
        self.formula = self.remark = ""
        """LaTeX and plain words that go with an exported figure."""
        self.marks: Sequence[Mark] = ()
        self.key: Mark | None = None
        self.describe: Callable[[], str] | None = None
        """Gives the sentence for screen readers, if named lines and labels do not say enough. Called only on demand."""
        self.x_axis, self.y_axis = Axis(True, x_label), Axis(False, y_label)
        self.grid = self.axes = True
        self.square, self._zoomable = False, zoomable
        self.held: tuple[Range, Range] | None = None
        self.stage = _Stage(self.shown)
        self.addItem(self.stage)
        explain(self, title, tooltip)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(60, 50)
        self.stage.setMouseEnabled(zoomable, zoomable)
        if zoomable:
            self.stage.setLimits(xMin=-_FARTHEST, xMax=_FARTHEST, minXRange=_NARROWEST, minYRange=_NARROWEST)
            self.stage.setLimits(yMin=-_FARTHEST, yMax=_FARTHEST)
        self.stage.sigRangeChanged.connect(self._on_range)
        look().changed.connect(self.fit_axes)

    def shown(self) -> Scene:
        rulers = copy(self.x_axis), copy(self.y_axis)
        return Scene(self.marks, self.x_range, self.y_range, *rulers, self.grid, self.axes, self.square, self.key)

    def figure_part(self) -> FigurePart:
        return FigurePart(self.title, self.shown().paint_whole, self.formula, self.remark)

    def sentence(self) -> str:
        if not self.marks:
            return "Nothing is drawn yet."
        return self.describe() if self.describe else scene_sentence(self.shown())

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.viewport().update(self.stage.geometry().toRect())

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
            self.y_axis.powers = log_y
            self.fit_axes()
        x, y = self.held or (x, y)
        if self._zoomable:
            x, y = _within_reach(x), _within_reach(y)
        if (x or self.x_range, y or self.y_range) != (self.x_range, self.y_range):
            self.stage.setRange(xRange=x, yRange=y, padding=0)

    def hold_view(self, ranges: tuple[Range, Range] | None) -> None:
        """Keep to these ranges whatever `set_view` asks for, as the frames of an animation must. None lets go."""
        self.held = ranges
        self.set_view()

    def set_labels(self, x_label: str, y_label: str) -> None:
        if (x_label, y_label) != (self.x_axis.caption, self.y_axis.caption):
            self.x_axis.caption, self.y_axis.caption = x_label, y_label
            self.fit_axes()

    def set_ticks(self, axis: Axis, names: dict[float, str] | None) -> None:
        """Name the ticks of one of this plot's axes, or with None go back to numbers."""
        if names != axis.names:
            axis.names = names
            self.fit_axes()

    def fit_axes(self) -> None:
        self.stage.setGeometry(self.shown().inside(QRectF(self.rect()), look().theme))
        paints_every_pixel(self.viewport())
        self.resetCachedContent()
        self.viewport().update()

    def data_at(self, position: QPointF) -> tuple[float, float]:
        """The axes' coordinates for a position in the widget."""
        point = self.stage.mapSceneToView(self.mapToScene(position.toPoint()))
        return point.x(), point.y()

    def position_of(self, x: float, y: float) -> QPointF:
        return self.viewportTransform().map(self.stage.mapViewToScene(QPointF(x, y)))

    def sizeHint(self) -> QSize:
        return QSize(200, 120)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.stage is not None:
            self.fit_axes()

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        """Qt keeps the result until `fit_axes` discards it."""
        painter.fillRect(exposed, look().theme.colour("card"))
        guarded(painter, lambda: self.shown().paint_axes(painter, self.stage.geometry(), look().theme))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        inside = self.stage.sceneBoundingRect().contains(self.mapToScene(event.position().toPoint()))
        self.hovered.emit(self.data_at(event.position()) if inside else None)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def _on_range(self) -> None:
        usable = _told_apart(self.x_range), _told_apart(self.y_range)
        if usable != (self.x_range, self.y_range):
            self.set_view(*usable)
        else:
            self.fit_axes()
            self.view_changed.emit()
