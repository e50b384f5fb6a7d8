"""The neuron, written out with live numbers: x → × w → + b → z → f → a."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from activation_lab.core.text.neuron_steps import NeuronStep
from activation_lab.view.look import look
from activation_lab.view.plots.plot import guarded
from activation_lab.view.widgets.basics import explain, paints_every_pixel

_BOX_HEIGHT, _CAPTION_HEIGHT, _PADDING = 26, 17, 7
_SHORTEST_ARROW, _LONGEST_ARROW = 13, 56
_USUAL_WIDTHS = ((88, 64, 64, 88, 52, 104), (80, 58, 58, 80, 30, 94), (54, 58, 58, 54, 22, 62))
"""For each length of text, room enough for most numbers, so that the boxes hold still as they change."""
_TEXT_PIXELS = (14, 13, 13)
_HOW = (
    "The input x is multiplied by the weight, and the bias is added. That gives z, which the function turns into the "
    "output a. Point at a plot to try another x."
)


class NeuronStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.steps: list[NeuronStep] = []
        self.setObjectName("neuron-strip")
        explain(self, "The neuron, step by step", _HOW)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        look().changed.connect(self.updateGeometry)

    def show_steps(self, steps: list[NeuronStep]) -> None:
        if steps != self.steps:
            self.steps = steps
            self.update()

    def sentence(self) -> str:
        return " ".join(f"{step.captions[0]}: {step.texts[0]}." for step in self.steps)

    def sizeHint(self) -> QSize:
        return QSize(0, round((_BOX_HEIGHT + _CAPTION_HEIGHT + 3) * look().theme.scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        paints_every_pixel(self)

    def places(self) -> tuple[int, list[QRectF]]:
        """The longest form of the texts that fits, and each step's box."""
        scale, gaps = look().theme.scale, len(self.steps) - 1
        for form, usual in enumerate(_USUAL_WIDTHS):
            widths = [max(least * scale, _width(step, form)) for least, step in zip(usual, self.steps, strict=True)]
            spare = self.width() - 2 - sum(widths) - _overhang(self.steps[-1], form, widths[-1])
            if spare >= gaps * _SHORTEST_ARROW * scale:
                break
        else:
            widths = [_width(step, form) for step in self.steps]
            spare = self.width() - 2 - sum(widths)
        arrow, left, boxes = min(max(spare / gaps, 0), _LONGEST_ARROW * scale), 1.0, []
        for width in widths:
            boxes.append(QRectF(round(left) - 0.5, 2.5, round(width), round(_BOX_HEIGHT * scale)))
            left += width + arrow
        return form, boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look().theme.colour("card"))
            if self.steps:
                guarded(painter, lambda: self._paint(painter))

    def _paint(self, painter: QPainter) -> None:
        theme, (form, boxes) = look().theme, self.places()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # Only numbers such as −1.23e−300 in a narrow window need this.
        squeeze = min(1.0, self.width() / (boxes[-1].right() + 0.5))
        painter.scale(squeeze, 1)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        for step, box in zip(self.steps, boxes, strict=True):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent_soft" if step.is_value else "band"))
            radius = box.height() / 2 if step.is_value else 5
            painter.drawRoundedRect(box, radius, radius)
            painter.setFont(_font(step, form))
            painter.setPen(theme.colour("accent" if step.is_value else "text"))
            painter.drawText(box, centred, step.texts[form])
            painter.setFont(theme.font(11))
            painter.setPen(theme.colour("muted"))
            below = QRectF(box.left(), box.bottom(), box.width(), _CAPTION_HEIGHT * theme.scale)
            painter.drawText(below, centred, step.captions[form])
        painter.setPen(QPen(theme.colour("faint"), 1.3 * theme.scale))
        head = 3.5 * theme.scale
        for before, after in pairwise(boxes):
            tail, tip = QPointF(before.right() + 3, before.center().y()), QPointF(after.left() - 3, after.center().y())
            if tip.x() - tail.x() > head:
                painter.drawLines([QLineF(tail, tip), *(QLineF(tip - QPointF(head, up), tip) for up in (-head, head))])


def _font(step: NeuronStep, form: int) -> QFont:
    return look().theme.font(_TEXT_PIXELS[form], bold=step.is_value)


def _width(step: NeuronStep, form: int) -> float:
    return QFontMetricsF(_font(step, form)).horizontalAdvance(step.texts[form]) + 2 * _PADDING * look().theme.scale


def _overhang(step: NeuronStep, form: int, width: float) -> float:
    """How far a caption reaches past each side of its box."""
    return max(QFontMetricsF(look().theme.font(11)).horizontalAdvance(step.captions[form]) - width, 0) / 2
