"""Where marks are drawn. Everything is mapped to pixels first, which keeps any zoom exact and export plain."""

import math
from collections.abc import Iterable
from typing import Protocol

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from activation_lab.core.arrays import Floats
from activation_lab.view.theme import Theme

# Far enough outside the plot not to show, near enough for Qt's rasteriser.
_OVERHANG = 2000.0
DASHES: tuple[tuple[float, ...], ...] = ((), (4, 2), (1, 2), (5, 2, 1, 2))
SOLID, DASHED, DOTTED, DASH_DOT = DASHES


class Canvas:
    def __init__(
        self,
        painter: QPainter,
        rect: QRectF,
        x_range: tuple[float, float],
        y_range: tuple[float, float],
        theme: Theme,
        log_y: bool = False,
        vector: bool = False,
    ) -> None:
        """With `log_y`, `y_range` is in powers of ten. `vector` forbids cached bitmaps. Callers silence overflow."""
        self.painter, self.rect, self.theme, self.vector = painter, rect, theme, vector
        self.x_range, self.y_range, self.log_y = x_range, y_range, log_y
        self._ink: list[tuple[Floats, Floats]] = []
        self._boxes: list[QRectF] = []

    def x_pixels(self, x: ArrayLike) -> Floats:
        return self._scaled(x, self.x_range, self.rect.left(), self.rect.width())

    def y_pixels(self, y: ArrayLike) -> Floats:
        """NaN for what a log axis cannot show."""
        if self.log_y:
            y = np.log10(np.where(np.greater(y, 0), y, np.nan))
        return self._scaled(y, self.y_range, self.rect.bottom(), -self.rect.height())

    @staticmethod
    def _scaled(values: ArrayLike, span: tuple[float, float], start: float, length: float) -> Floats:
        offset = np.subtract(values, span[0], dtype=np.float64) * (length / (span[1] - span[0]))
        reach = abs(length) + _OVERHANG
        return start + np.minimum(np.maximum(offset, -reach), reach)

    def pen(self, colour: str, width: float = 1.0, dash: tuple[float, ...] = SOLID, opacity: float = 1.0) -> QPen:
        pen = QPen(self.theme.colour(colour, opacity), width * self.theme.thickness)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dash:
            pen.setDashPattern([length * max(1.0, 1.5 / width) for length in dash])
        return pen

    def note_ink(self, x: Floats, y: Floats) -> None:
        """Pixels that labels should keep off."""
        self._ink.append((x, y))

    @property
    def ink(self) -> tuple[Floats, Floats]:
        if len(self._ink) != 1:
            self._ink = [tuple(np.concatenate([np.empty((2, 0)), *self._ink], axis=1))]
        return self._ink[0]

    def place(self, candidates: Iterable[QRectF]) -> QRectF:
        """The first box that covers nothing, or else the one that covers least, moved inside the plot."""
        (x, y), inside = self.ink, self.rect.adjusted(2, 2, -2, -2)
        best, least = inside, np.inf
        for wish in candidates:
            box = QRectF(wish)
            box.moveLeft(max(inside.left(), min(box.left(), inside.right() - box.width())))
            box.moveTop(max(inside.top(), min(box.top(), inside.bottom() - box.height())))
            covered = np.count_nonzero((x > box.left()) & (x < box.right()) & (y > box.top()) & (y < box.bottom()))
            cost = int(covered) + 10_000 * sum(box.intersects(other) for other in self._boxes)
            if cost < least:
                best, least = box, cost
            if not cost:
                break
        self._boxes.append(best)
        return best

    def point(self, x: float, y: float) -> QPointF | None:
        pixel_x, pixel_y = float(self.x_pixels(x)), float(self.y_pixels(y))
        return QPointF(pixel_x, pixel_y) if math.isfinite(pixel_x + pixel_y) else None


class Mark(Protocol):
    """Anything drawn on a plot. Marks are frozen values in data units, with colours named by role."""

    def draw(self, canvas: Canvas) -> None: ...


def polygon(x: Floats, y: Floats) -> QPolygonF:
    made = pg.functions.create_qpolygonf(len(x))
    corners = pg.functions.ndarray_from_qpolygonf(made)
    corners[:, 0], corners[:, 1] = x, y
    return made
