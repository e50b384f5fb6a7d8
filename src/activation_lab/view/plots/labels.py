"""Words on a plot. Each looks for a spot clear of the marks drawn before it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from activation_lab.core.arrays import Floats

from .canvas import Canvas
from .dots import Dots
from .marks import Line

# As (across, down): 1 is right or below, −1 left or above, 0 centred.
AROUND = ((1, 1), (-1, -1), (1, -1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (-1, -1), (1, -1), (-1, 1), (1, 1)
Sides = Sequence[tuple[float, float]]
_WIDEST_LEGEND_ENTRY = 150


def _measured(canvas: Canvas, text: str, pixels: float, bold: bool) -> QSizeF:
    font = canvas.theme.font(pixels, bold)
    canvas.painter.setFont(font)
    return QFontMetricsF(font).size(0, text) + QSizeF(8, 2)


def _backing(canvas: Canvas, box: QRectF, opacity: float = 0.82) -> None:
    canvas.painter.setPen(Qt.PenStyle.NoPen)
    canvas.painter.setBrush(canvas.theme.colour("card", opacity))
    canvas.painter.drawRoundedRect(box, 4, 4)


def _write(canvas: Canvas, box: QRectF, text: str, colour: str) -> None:
    canvas.painter.setPen(canvas.theme.colour(colour))
    canvas.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _point_at(canvas: Canvas, box: QRectF, anchor: QPointF, colour: str) -> None:
    nearest = QPointF(min(max(anchor.x(), box.left()), box.right()), min(max(anchor.y(), box.top()), box.bottom()))
    line = QLineF(nearest, anchor)
    # It stops short of the dot that it points at.
    line.setLength(max(line.length() - 6 * canvas.theme.scale, 0.0))
    canvas.painter.setPen(canvas.pen(colour))
    canvas.painter.drawLine(line)


def _in_corners(canvas: Canvas, size: QSizeF, corners: Sides) -> Iterator[QRectF]:
    room = canvas.rect.size() - size - QSizeF(8, 8)
    for across, down in corners:
        offset = QPointF(4 + room.width() * (across + 1) / 2, 4 + room.height() * (down + 1) / 2)
        yield QRectF(canvas.rect.topLeft() + offset, size)


@dataclass(frozen=True, eq=False)
class KeepClear:
    """Draws nothing, but keeps later words off a histogram that stands on the bottom of the plot."""

    edges: Floats
    heights: Floats
    """As shares of the plot's height."""

    def draw(self, canvas: Canvas) -> None:
        filled = self.heights > 0
        x = canvas.x_pixels((self.edges[:-1] + self.edges[1:])[filled] / 2)
        levels = np.linspace(0, 1, 6)[:, np.newaxis] * self.heights[filled]
        canvas.note_ink(np.tile(x, len(levels)), canvas.rect.bottom() - levels.ravel() * canvas.rect.height())


@dataclass(frozen=True)
class Label:
    """Beside a point. If the point is out of view, the label waits at the edge with an arrow towards it."""

    x: float
    y: float
    text: str
    colour: str = "accent"
    sides: Sides = AROUND
    bold: bool = True
    pixels: float = 12
    gap: float = 8
    pointer: bool = False
    """A line joins it to its point."""

    def draw(self, canvas: Canvas) -> None:
        anchor, rect, text = canvas.point(self.x, self.y), canvas.rect, self.text
        if anchor is None:
            return
        if not rect.left() - 1 <= anchor.x() <= rect.right() + 1:
            text = f"← {text}" if anchor.x() < rect.left() else f"{text} →"
        elif not rect.top() - 1 <= anchor.y() <= rect.bottom() + 1:
            text += " ↑" if anchor.y() < rect.top() else " ↓"
        size = _measured(canvas, text, self.pixels, self.bold)
        anchor.setY(min(max(anchor.y(), rect.top()), rect.bottom()))
        box = canvas.place(self._boxes(anchor, size, canvas.theme.scale))
        if self.pointer and text == self.text:
            _point_at(canvas, box, anchor, self.colour)
        _backing(canvas, box)
        _write(canvas, box, text, self.colour)

    def _boxes(self, anchor: QPointF, size: QSizeF, scale: float) -> Iterator[QRectF]:
        for gap in (self.gap * scale, 3 * self.gap * scale, 6 * self.gap * scale):
            for across, down in self.sides:
                box = QRectF(QPointF(), size)
                shift = QPointF(across * (size.width() / 2 + gap), down * (size.height() / 2 + gap * 0.7))
                box.moveCenter(anchor + shift)
                yield box


@dataclass(frozen=True)
class Note:
    """In a corner of the plot."""

    text: str
    colour: str = "muted"
    corners: Sides = (BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT)
    pixels: float = 11

    def draw(self, canvas: Canvas) -> None:
        box = canvas.place(_in_corners(canvas, _measured(canvas, self.text, self.pixels, False), self.corners))
        _backing(canvas, box, 0.88)
        _write(canvas, box, self.text, self.colour)


@dataclass(frozen=True)
class BandLabel:
    """Names a shaded stretch of x, if enough of it is in view."""

    low: float
    high: float
    text: str

    def draw(self, canvas: Canvas) -> None:
        rect, size = canvas.rect, _measured(canvas, self.text, 11, False)
        left, right = canvas.x_pixels([self.low, self.high]).clip(rect.left(), rect.right())
        if right - left > size.width():
            across = (left + right - size.width()) / 2
            tops = (rect.top() + (rect.height() - size.height()) * share for share in (0.5, 0.3, 0.7, 0.0, 1.0))
            _write(canvas, canvas.place(QRectF(QPointF(across, top), size) for top in tops), self.text, "muted")


@dataclass(frozen=True)
class Legend:
    """A sample and the name of each of these marks, in as many columns as it takes."""

    entries: Sequence[Line | Dots]
    corners: Sides = (TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT)
    most_rows: int = 9

    def draw(self, canvas: Canvas) -> None:
        if not self.entries:
            return
        scale, line_height = canvas.theme.scale, _measured(canvas, "x", 11, False).height()
        metrics = QFontMetricsF(canvas.painter.font())
        names = [
            metrics.elidedText(each.name, Qt.TextElideMode.ElideRight, _WIDEST_LEGEND_ENTRY * scale)
            for each in self.entries
        ]
        sample = (24 if isinstance(self.entries[0], Line) else 13) * scale
        fitting = max(1, min(self.most_rows, int(canvas.rect.height() * 0.7 / line_height)))
        rows = math.ceil(len(names) / math.ceil(len(names) / fitting))
        widths = [
            sample + 12 + max(map(metrics.horizontalAdvance, names[start : start + rows]))
            for start in range(0, len(names), rows)
        ]
        box = canvas.place(_in_corners(canvas, QSizeF(sum(widths) + 2, rows * line_height + 4), self.corners))
        _backing(canvas, box, 0.88)
        for index, (entry, name) in enumerate(zip(self.entries, names, strict=True)):
            left = box.left() + 4 + sum(widths[: index // rows])
            middle = box.top() + 2 + (index % rows + 0.5) * line_height
            if isinstance(entry, Line):
                canvas.painter.setPen(canvas.pen(entry.colour, entry.width, entry.dash, entry.opacity))
                canvas.painter.drawLine(QLineF(left, middle, left + sample, middle))
            else:
                entry.stamp(canvas, [QPointF(left + sample / 2, middle)])
            canvas.painter.setPen(canvas.theme.colour("text"))
            canvas.painter.drawText(QPointF(left + sample + 4, middle + metrics.capHeight() / 2), name)
