"""The drawing pad, beside what the network makes of it: its input, its neurons and its output."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from activation_lab.core.analysis.network.pictures import PictureResponse
from activation_lab.core.arrays import Floats
from activation_lab.core.data.drawing import PAD, strokes_of
from activation_lab.core.text.pictures import DRAW_HERE
from activation_lab.view.plots.canvas import Canvas, polygon
from activation_lab.view.plots.heatmap import signed_image, within_one
from activation_lab.view.theme import Theme

from .gallery import draw_picture, under_caption, write

_CAPTION, _LINE = 17, 12


def _is_wide(rect: QRectF) -> bool:
    """Then the input and the neurons go beside the pad, and otherwise beneath it."""
    return rect.width() > 1.35 * rect.height()


def pad_box(rect: QRectF, theme: Theme) -> QRectF:
    top = _CAPTION * theme.scale
    across, down = (0.52, 1.0) if _is_wide(rect) else (0.62, 0.72)
    side = max(int(min(across * rect.width(), down * (rect.height() - top - 2))), 1)
    return QRectF(round(rect.left() + max((rect.width() - 2 * side) / 2, 1)), round(rect.top() + top), side, side)


@dataclass(frozen=True, eq=False)
class Pad:
    caption: str
    drawing: tuple[int, ...]
    picture: Floats
    """As the network is given it."""
    seen: PictureResponse | None
    classes: tuple[str, ...]
    output_name: str
    pen: tuple[int, int] | None
    """Where the keyboard's pen is."""

    def draw(self, canvas: Canvas) -> None:
        caption = self.caption if canvas.rect.width() > 150 * canvas.theme.scale else self.caption.rsplit(":", 1)[0]
        under_caption(canvas, caption, "text" if self.seen else "muted", bold=bool(self.seen))
        rect, pad, line = canvas.rect, pad_box(canvas.rect, canvas.theme), _LINE * canvas.theme.scale
        self._strokes(canvas, pad)
        right = min(rect.right(), pad.right() + pad.width())
        if _is_wide(rect):
            side = int(min(0.4 * (right - pad.right()), pad.height() / 2 - line - 2))
            small = QRectF(pad.right() + 5, pad.top(), side, side)
            neurons = QRectF(
                QPointF(small.left(), small.bottom() + line + 4), QPointF(small.right(), pad.bottom() - line)
            )
        else:
            side = int(min(rect.bottom() - pad.bottom() - line - 5, pad.width() / 3))
            small = QRectF(pad.left(), pad.bottom() + 4, side, side)
            neurons = QRectF(QPointF(small.right() + 6, small.top()), QPointF(pad.right(), small.bottom()))
        bars = QRectF(QPointF(neurons.right() + 4, pad.top()), QPointF(right, neurons.bottom()))
        self._bars(canvas, bars)
        named = [(bars, self.output_name)]
        if side >= 22:
            draw_picture(canvas, small, self.picture)
            named.append((small, "input"))
            if self.seen and (hidden := self.seen.a[1:-1]):
                _neurons(canvas, neurons, hidden)
                named.append((neurons, "hidden"))
        for box, name in named:
            write(canvas, QRectF(box.left() - 4, box.bottom() + 1, box.width() + 8, line), name, pixels=10)

    def _strokes(self, canvas: Canvas, pad: QRectF) -> None:
        painter, unit = canvas.painter, pad.width() / PAD
        painter.setPen(canvas.pen("faint"))
        painter.setBrush(canvas.theme.colour("band"))
        painter.drawRect(pad)
        if not self.drawing:
            write(canvas, pad, DRAW_HERE, pixels=13)
        pen = canvas.pen("text")
        pen.setWidthF(5 * unit)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.save()
        painter.setClipRect(pad, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        for x, y in (stroke.T for stroke in strokes_of(self.drawing)):
            painter.drawPolyline(polygon(pad.left() + unit * x, pad.top() + unit * y))
        if self.pen:
            painter.setPen(canvas.pen("accent", 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(pad.topLeft() + QPointF(*self.pen) * unit, 4 * unit, 4 * unit)
        painter.restore()

    def _bars(self, canvas: Canvas, room: QRectF) -> None:
        """Every class in order if there is room, and otherwise the likeliest."""
        theme, count = canvas.theme, len(self.classes)
        scores = np.nan_to_num(self.seen.scores) if self.seen else np.zeros(count)
        fitting = max(int(room.height() / (8 * theme.scale)), 1)
        shown = np.sort(np.argsort(-scores, kind="stable")[:fitting]).tolist()
        pitch = room.height() / len(shown)
        names = min(theme.text_width(max(self.classes, key=len)) + 6, room.width() / 2)
        for place, index in enumerate(shown):
            top, chosen = room.top() + place * pitch, bool(self.seen and index == self.seen.chosen)
            name = QRectF(room.left(), top, names, pitch)
            write(canvas, name, self.classes[index], "text" if chosen else "muted", 10 if pitch < 20 else 12, chosen)
            bar = QRectF(name.right(), top + 0.15 * pitch, room.width() - names, 0.7 * pitch)
            canvas.painter.fillRect(bar, theme.colour("band"))
            bar.setWidth(bar.width() * float(scores[index]))
            canvas.painter.fillRect(bar, theme.colour("accent", 1.0 if chosen else 0.5))


def _neurons(canvas: Canvas, room: QRectF, layers: tuple[Floats, ...]) -> None:
    """A block of cells for each layer, shaded by each neuron's output."""
    width, painter = room.width() / len(layers), canvas.painter
    for place, outputs in enumerate(layers):
        block = QRectF(room.left() + place * width, room.top(), max(width - 2, 1), max(room.height(), 1))
        rows = math.ceil(math.sqrt(len(outputs) * block.height() / block.width()))
        across = math.ceil(len(outputs) / rows)
        colours = signed_image(within_one(outputs)[np.newaxis], canvas.theme)
        cell = min(block.width() / across, block.height() / rows)
        gap = 1 if cell > 4 else 0
        painter.fillRect(block, canvas.theme.colour("band"))
        block.adjust((block.width() - cell * across) / 2, (block.height() - cell * rows) / 2, 0, 0)
        for index in range(len(outputs)):
            row, column = divmod(index, across)
            box = QRectF(block.left() + column * cell, block.top() + row * cell, cell - gap, cell - gap)
            painter.fillRect(box, colours.pixelColor(index, 0))
