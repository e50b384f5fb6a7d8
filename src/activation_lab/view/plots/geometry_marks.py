"""Marks for pictures whose every part moves on every frame: many short lines, filled polygons and many dots."""

import math
from collections.abc import Sequence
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
class LineSegments:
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
    """Groups of dots, mixed so that none hides another. Of each group one is drawn, and the rest are copies."""

    groups: Sequence[Dots]

    def draw(self, canvas: Canvas) -> None:
        groups = [dots for dots in self.groups if np.size(dots.x)]
        if not groups:
            return
        sizes = [np.size(dots.x) for dots in groups]
        order = np.argsort(np.concatenate([np.linspace(0, 1, size) for size in sizes]))
        owners = np.repeat(np.arange(len(groups)), sizes)[order].tolist()
        x = canvas.x_pixels(np.concatenate([np.ravel(dots.x) for dots in groups]))[order]
        y = canvas.y_pixels(np.concatenate([np.ravel(dots.y) for dots in groups]))[order]
        canvas.note_ink(x, y)
        if canvas.vector:
            for owner, across, down in zip(owners, x.tolist(), y.tolist(), strict=True):
                groups[owner].stamp(canvas, [QPointF(across, down)])
            return
        reach = math.ceil(max(dots.radius for dots in groups) * (canvas.theme.scale + canvas.theme.thickness)) + 1
        stamps, put = [_stamp(dots, canvas, reach) for dots in groups], canvas.painter.drawPixmap
        for owner, left, top in zip(owners, (x - reach).tolist(), (y - reach).tolist(), strict=True):
            put(QPointF(left, top), stamps[owner])


def _stamp(dots: Dots, canvas: Canvas, reach: int) -> QPixmap:
    ratio = canvas.painter.device().devicePixelRatioF()
    stamp = QPixmap(math.ceil(2 * reach * ratio), math.ceil(2 * reach * ratio))
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        dots.stamp(Canvas(painter, canvas.rect, canvas.x_range, canvas.y_range, canvas.theme), [QPointF(reach, reach)])
    return stamp
