"""Point markers. Classes differ in shape as well as in colour."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPolygonF

from activation_lab.core.arrays import Floats

from .canvas import Canvas, Mark

# Corners and the angle of the first; no corners is a circle. Seven shapes and eight colours give 56 pairs.
_SHAPES = ((0, 0.0), (4, 0.0), (3, 0.0), (4, 45.0), (3, 180.0), (3, 90.0), (5, 0.0))


@dataclass(frozen=True, eq=False)
class Dots:
    x: ArrayLike
    y: ArrayLike
    colour: str = "accent"
    radius: float = 4.0
    hollow: bool = False
    shape: int = 0
    name: str = ""
    outline: str = "card"

    def draw(self, canvas: Canvas) -> None:
        x, y = np.atleast_1d(canvas.x_pixels(self.x)), np.atleast_1d(canvas.y_pixels(self.y))
        shown = np.isfinite(x + y)
        self.stamp(canvas, [QPointF(*point) for point in zip(x[shown].tolist(), y[shown].tolist(), strict=True)])
        canvas.note_ink(x[shown], y[shown])

    def stamp(self, canvas: Canvas, centres: list[QPointF]) -> None:
        painter, radius = canvas.painter, self.radius * (canvas.theme.scale + canvas.theme.thickness) / 2
        painter.setPen(
            canvas.pen(self.colour, min(1.6, self.radius / 2.4)) if self.hollow else canvas.pen(self.outline, 0.8)
        )
        painter.setBrush(canvas.theme.colour("card" if self.hollow else self.colour))
        corners, turn = _SHAPES[self.shape % len(_SHAPES)]
        angles = [math.radians(turn) + math.tau * corner / corners for corner in range(corners)]
        reach = radius * (1.4 if corners == 3 else 1.25)
        outline = QPolygonF([QPointF(reach * math.sin(angle), -reach * math.cos(angle)) for angle in angles])
        for centre in centres:
            if corners:
                painter.drawPolygon(outline.translated(centre))
            else:
                painter.drawEllipse(centre, radius, radius)


@dataclass(eq=False)
class Still:
    """Marks that stay the same from frame to frame, drawn once and then copied."""

    marks: list[Mark]
    _drawn_for: object = None
    _ink: tuple[Floats, Floats] = (np.empty(0), np.empty(0))
    _pixmap: QPixmap = field(default_factory=QPixmap)

    def draw(self, canvas: Canvas) -> None:
        if canvas.vector:
            for mark in self.marks:
                mark.draw(canvas)
            return
        rect, ratio = canvas.rect, canvas.painter.device().devicePixelRatioF()
        wanted = (rect.getRect(), ratio, canvas.x_range, canvas.y_range, canvas.theme)
        if wanted != self._drawn_for:
            self._drawn_for, self._pixmap = wanted, QPixmap((rect.size() * ratio).toSize())
            if self._pixmap.isNull():
                return
            self._pixmap.setDevicePixelRatio(ratio)
            self._pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(self._pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-rect.topLeft())
                inner = Canvas(painter, rect, canvas.x_range, canvas.y_range, canvas.theme, canvas.log_y)
                for mark in self.marks:
                    mark.draw(inner)
            self._ink = inner.ink
        canvas.note_ink(*self._ink)
        canvas.painter.drawPixmap(rect.topLeft(), self._pixmap)
