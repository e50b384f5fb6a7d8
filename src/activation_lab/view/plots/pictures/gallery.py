"""Small pictures in rows, each over its label, as many as there is room for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from activation_lab.core.arrays import Floats
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.heatmap import ink_image, signed_image
from activation_lab.view.theme import Theme

_LINE, _GAP, _WIDEST, _WIDEST_LABEL = 14, 4, 150, 90
_FEWEST_ACROSS, _SMALLEST_LABELLED, _SMALLEST = 8, 44, 20


def write(canvas: Canvas, box: QRectF, text: str, colour: str = "muted", pixels: int = 11, bold: bool = False) -> None:
    """Centred, and cut short if it must be."""
    painter = canvas.painter
    painter.setFont(canvas.theme.font(pixels, bold))
    painter.setPen(canvas.theme.colour(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, fitted)


def under_caption(canvas: Canvas, caption: str, colour: str = "muted", bold: bool = False) -> QRectF:
    """Writes the caption along the top, and returns what is left."""
    rect = canvas.rect
    write(canvas, QRectF(rect.left(), rect.top(), rect.width(), _LINE * canvas.theme.scale), caption, colour, 11, bold)
    return _below_caption(rect, canvas.theme)


def _below_caption(rect: QRectF, theme: Theme) -> QRectF:
    return rect.adjusted(0, (_LINE + 3) * theme.scale, 0, 0)


def draw_picture(canvas: Canvas, box: QRectF, pixels: Floats, signed: bool = False, edge: str = "border") -> None:
    painter = canvas.painter
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    # A vector file's viewer would blur an image of so few pixels.
    pixels = pixels.repeat(8, axis=0).repeat(8, axis=1) if canvas.vector else pixels
    painter.drawImage(box, (signed_image if signed else ink_image)(pixels, canvas.theme))
    painter.setPen(canvas.pen(edge, 1.0 if edge == "border" else 2.0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def square_boxes(room: QRectF, count: int, smallest: float, label_height: float, gap: float) -> list[QRectF]:
    """The largest squares that let all `count` fit, or else whole rows of about the smallest size."""
    width, height, count = room.width(), room.height(), max(count, 1)
    pitch = max(min(width / n, height / math.ceil(count / n) - label_height) for n in range(1, count + 1))
    pitch = max(int(min(max(pitch, smallest), width, height - label_height)), 1)
    across, down = max(int(width // pitch), 1), max(int(height // (pitch + label_height)), 1)
    left, side = round(room.center().x() - (min(across, count) * pitch - gap) / 2), max(pitch - gap, 1)
    places = (divmod(index, across) for index in range(min(count, across * down)))
    return [
        QRectF(left + column * pitch, round(room.top() + row * (pitch + label_height)), side, side)
        for row, column in places
    ]


@dataclass(frozen=True, eq=False)
class Gallery:
    caption: str
    pictures: Floats
    """Of shape (count, side, side): shades from 0 to 1, or if `signed`, values from −1 to 1."""
    labels: Sequence[str]
    wrong: Sequence[bool]
    signed: bool = False
    ringed: int | None = None
    short_labels: Sequence[str] = ()
    """For where a label does not fit."""
    longest_label: str = ""
    """That there could be. Room is left for it, within reason."""

    def boxes(self, rect: QRectF, theme: Theme) -> list[QRectF]:
        room, line = _below_caption(rect, theme), (_LINE - 3) * theme.scale
        if self.signed:
            return square_boxes(room, len(self.pictures), (_SMALLEST + _GAP) * theme.scale, line, _GAP)
        # Of one size however many there are, so that mistakes do not swell as they grow fewer.
        labelled = min(max(0.7 * theme.text_width(self.longest_label) + 2, _SMALLEST_LABELLED), _WIDEST_LABEL)
        usual = min(max(labelled, room.width() / (_FEWEST_ACROSS + 2)), _WIDEST)
        return square_boxes(room, 400, room.width() / max(room.width() // usual, 1), line, _GAP)[: len(self.pictures)]

    def draw(self, canvas: Canvas) -> None:
        boxes = self.boxes(canvas.rect, canvas.theme)
        metrics = QFontMetricsF(canvas.theme.font(10))
        cut_short = self.signed and len(boxes) < len(self.pictures)
        under_caption(canvas, f"{self.caption} ({len(boxes)} of {len(self.pictures)})" if cut_short else self.caption)
        for index, (box, pixels, label, wrong) in enumerate(
            zip(boxes, self.pictures, self.labels, self.wrong, strict=False)
        ):
            edge = "accent" if index == self.ringed else "warning" if wrong else "border"
            draw_picture(canvas, box, pixels, self.signed, edge)
            beneath = QRectF(box.left() - 2, box.bottom() + 1, box.width() + _GAP, (_LINE - 2) * canvas.theme.scale)
            fits = not self.short_labels or metrics.horizontalAdvance(label) <= beneath.width()
            text = label if fits else self.short_labels[index]
            size = 10 if self.signed or metrics.horizontalAdvance(text) <= beneath.width() else 9
            write(canvas, beneath, text, "warning" if wrong else "muted" if self.signed else "text", size)
