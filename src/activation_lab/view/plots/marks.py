"""Lines, areas and pictures. Dots are in dots.py and words in labels.py."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF

from activation_lab.core.arrays import Floats
from activation_lab.view.theme import Theme

from .canvas import SOLID, Canvas, polygon
from .thinning import extremes_per_column, unbroken_runs, where_it_bends

# Qt's cost grows faster than a path's length where it crosses itself, so long ones are drawn in pieces.
_POINTS_PER_STROKE = 24


@dataclass(frozen=True, eq=False)
class _Run:
    """An unbroken stretch of a line, in pixels."""

    strokes: list[QPolygonF]
    ink: tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Line:
    """The pen lifts at NaN."""

    x: Floats
    y: Floats
    colour: str = "accent"
    width: float = 2.0
    dash: tuple[float, ...] = SOLID
    opacity: float = 1.0
    name: str = ""
    """For the legend and for export."""
    _runs: dict[object, list[_Run]] = field(default_factory=dict, init=False, repr=False)
    """For the view in which it was last drawn."""

    def draw(self, canvas: Canvas) -> None:
        view = (canvas.rect.getRect(), *canvas.x_range, *canvas.y_range, canvas.log_y, canvas.vector)
        if view not in self._runs:
            self._runs.clear()
            self._runs[view] = list(self._in_pixels(canvas))
        canvas.painter.setPen(canvas.pen(self.colour, self.width, self.dash, self.opacity))
        for run in self._runs[view]:
            canvas.note_ink(*run.ink)
            for stroke in run.strokes:
                canvas.painter.drawPolyline(stroke)

    def _in_pixels(self, canvas: Canvas) -> Iterator[_Run]:
        for x, y in unbroken_runs(canvas.x_pixels(self.x), canvas.y_pixels(self.y)):
            if len(x) > 1000 and len(x) > 2 * canvas.rect.width():
                x, y = extremes_per_column(x, y)
            x, y = where_it_bends(x, y)
            along = np.concatenate([[0.0], np.cumsum(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]))])
            # A label that must cover a line prefers a thin one, which has fewer spots.
            spacing = 5 if self.width > 1 else 10
            spots = np.linspace(0, along[-1], min(int(along[-1] / spacing) + 2, 600))
            step = len(x) if len(x) <= 4 * _POINTS_PER_STROKE or canvas.vector else _POINTS_PER_STROKE
            pieces = (slice(start, start + step + 1) for start in range(0, len(x) - 1, step))
            strokes = [polygon(x[piece], y[piece]) for piece in pieces]
            yield _Run(strokes, (np.interp(spots, along, x), np.interp(spots, along, y)))


@dataclass(frozen=True)
class Rule:
    """A line right across the plot, at an x or at a y."""

    x: float | None = None
    y: float | None = None
    colour: str = "faint"
    dash: tuple[float, ...] = SOLID

    def draw(self, canvas: Canvas) -> None:
        rect = canvas.rect
        canvas.painter.setPen(canvas.pen(self.colour, 1.0, self.dash))
        if self.x is not None and np.isfinite(x := float(np.floor(canvas.x_pixels(self.x))) + 0.5):
            canvas.painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
        if self.y is not None and np.isfinite(y := float(np.floor(canvas.y_pixels(self.y))) + 0.5):
            canvas.painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
            canvas.note_ink(np.linspace(rect.left(), rect.right(), 20), np.full(20, y))


@dataclass(frozen=True)
class Band:
    """Shades a stretch of x, beneath the grid."""

    low: float
    high: float
    colour: str = "band"
    beneath_grid = True

    def draw(self, canvas: Canvas) -> None:
        left, right = canvas.x_pixels([self.low, self.high])
        box = QRectF(left, canvas.rect.top(), right - left, canvas.rect.height())
        canvas.painter.fillRect(box & canvas.rect, canvas.theme.colour(self.colour))


@dataclass(frozen=True, eq=False)
class Area:
    """Fills between two curves."""

    x: Floats
    low: Floats
    high: Floats
    colour: str = "accent"
    opacity: float = 0.18

    def draw(self, canvas: Canvas) -> None:
        x, low, high = canvas.x_pixels(self.x), canvas.y_pixels(self.low), canvas.y_pixels(self.high)
        usable = np.flatnonzero(np.isfinite(x + low + high))
        usable = usable[:: max(1, 2 * len(usable) // max(int(canvas.rect.width()), 1))]
        if len(usable) > 1:
            canvas.painter.setPen(Qt.PenStyle.NoPen)
            canvas.painter.setBrush(canvas.theme.colour(self.colour, self.opacity))
            back = usable[::-1]
            canvas.painter.drawPolygon(polygon(np.append(x[usable], x[back]), np.append(low[usable], high[back])))


@dataclass(frozen=True, eq=False)
class Bars:
    """From 0 up to each height; on a log axis, from the bottom of the plot."""

    left: ArrayLike
    right: ArrayLike
    heights: ArrayLike
    colour: str = "accent"
    opacity: float = 1.0
    share_of_plot: float = 0.0
    """If set, heights run from 0 to 1 and fill this much of the plot from its bottom, whatever the y axis."""

    def draw(self, canvas: Canvas) -> None:
        rect = canvas.rect
        base = rect.bottom() if self.share_of_plot or canvas.log_y else float(canvas.y_pixels(0.0))
        if self.share_of_plot:
            tops = base - np.asarray(self.heights) * self.share_of_plot * rect.height()
        else:
            tops = canvas.y_pixels(self.heights)
        colour = canvas.theme.colour(self.colour, self.opacity)
        edges = np.rint([canvas.x_pixels(self.left), canvas.x_pixels(self.right), tops]).T
        for left, right, top in edges[np.isfinite(edges).all(axis=1)].tolist():
            if top != base:
                canvas.painter.fillRect(QRectF(left, top, max(right - left - 1, 1), base - top).normalized(), colour)


@dataclass(frozen=True, eq=False)
class Picture:
    """An image stretched over a box in data units. `paint` makes it for a theme."""

    paint: Callable[[Theme], QImage]
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    smooth: bool = True

    def draw(self, canvas: Canvas) -> None:
        (left, right), (bottom, top) = canvas.x_pixels(self.x_range), canvas.y_pixels(self.y_range)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        canvas.painter.drawImage(QRectF(QPointF(left, top), QPointF(right, bottom)), self.paint(canvas.theme))
