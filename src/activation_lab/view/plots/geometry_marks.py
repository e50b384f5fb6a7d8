"""Marks for pictures whose every part moves on every frame: many short lines, filled polygons and many dots."""

import math
from dataclasses import dataclass

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from activation_lab.core.arrays import Floats

from .canvas import SOLID, Canvas, polygon
from .dots import Dots

_MOST_INK = 150


@dataclass(frozen=True, eq=False)
class Segments:
    ends: Floats
    """Shape (segments, 2 ends, 2 coordinates)."""
    colour: str = "accent"
    width: float = 1.0
    opacity: float = 1.0
    dash: tuple[float, ...] = SOLID

    def draw(self, canvas: Canvas) -> None:
        if not len(self.ends):
            return
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(self.ends))
        x, y = canvas.x_pixels(self.ends[..., 0]), canvas.y_pixels(self.ends[..., 1])
        lines.ndarray()[:, 0::2], lines.ndarray()[:, 1::2] = x, y
        pen = canvas.pen(self.colour, self.width, self.dash, self.opacity)
        if self.width > 2 and self.opacity == 1:
            # Flat ends would leave a notch at each corner, and round ones take far longer on screen.
            pen.setCapStyle(Qt.PenCapStyle.RoundCap if canvas.vector else Qt.PenCapStyle.SquareCap)
        canvas.painter.setPen(pen)
        canvas.painter.drawLines(*lines.drawargs())
        stride = 1 + len(x) // _MOST_INK
        canvas.note_ink(x[::stride, 0], y[::stride, 0])


@dataclass(frozen=True, eq=False)
class Patch:
    corners: Floats
    """Shape (corners, 2)."""
    colour: str
    opacity: float

    def draw(self, canvas: Canvas) -> None:
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(canvas.theme.colour(self.colour, self.opacity))
        canvas.painter.drawPolygon(polygon(canvas.x_pixels(self.corners[:, 0]), canvas.y_pixels(self.corners[:, 1])))


@dataclass(frozen=True, eq=False)
class Stamped:
    """Dots, of which one is drawn and the rest are copies."""

    dots: Dots

    def draw(self, canvas: Canvas) -> None:
        if canvas.vector:
            self.dots.draw(canvas)
            return
        x, y = canvas.x_pixels(self.dots.x), canvas.y_pixels(self.dots.y)
        if not len(x):
            return
        theme, ratio = canvas.theme, canvas.painter.device().devicePixelRatioF()
        reach = math.ceil(self.dots.radius * (theme.scale + theme.thickness)) + 1
        stamp = QPixmap(math.ceil(2 * reach * ratio), math.ceil(2 * reach * ratio))
        stamp.setDevicePixelRatio(ratio)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            inner = Canvas(painter, canvas.rect, canvas.x_range, canvas.y_range, theme)
            self.dots.stamp(inner, [QPointF(reach, reach)])
        for left, top in (np.column_stack([x, y]) - reach).tolist():
            canvas.painter.drawPixmap(QPointF(left, top), stamp)
        canvas.note_ink(x, y)
