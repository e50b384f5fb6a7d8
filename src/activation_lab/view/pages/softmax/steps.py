"""Softmax worked out as a table: logit, exponential, share of the sum."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from activation_lab.core.analysis.logits import Logits
from activation_lab.core.text.numbers import show
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import series_colour

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TALLEST_ROW = 46


def _share(value: float) -> str:
    return f"{value:.3f}" if value >= 0.001 else show(value, 2)


def step_columns(logits: Logits) -> list[list[str]]:
    """Each column's heading, its entry for each class, and its sum."""
    columns = [["class", *(str(number + 1) for number in range(len(logits.values))), "sum"]]
    columns.append(["logit z", *(show(value, 4 if abs(value) < 100 else 7) for value in logits.values), ""])
    top = "z − max" if logits.shift else "z"
    exponent = top if logits.temperature == 1 else f"({top})/T" if logits.shift else "z/T"
    if exponent != "z":
        columns.append([exponent, *map(show, logits.exponents), ""])
    columns.append(["exp", *(show(value, 4) for value in (*logits.exponentials, logits.exponentials.sum()))])
    columns.append(["÷ sum", *map(_share, (*logits.probabilities, logits.probabilities.sum()))])
    return columns


@dataclass(frozen=True)
class _Steps:
    columns: list[list[str]]

    def draw(self, canvas: Canvas) -> None:
        painter, rect, theme = canvas.painter, canvas.rect, canvas.theme
        rows = len(self.columns[0])
        height = min(rect.height() / rows, _TALLEST_ROW * theme.scale)
        for pixels in range(14, 7, -1):
            metrics = QFontMetricsF(theme.font(pixels, bold=True))
            widths = [max(map(metrics.horizontalAdvance, texts)) + 5 for texts in self.columns]
            if sum(widths) + 6 <= rect.width() and metrics.height() <= height:
                break
        spare = (rect.width() - 6 - sum(widths)) / (len(widths) - 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("band"))
        for place in (0, rows - 1):
            painter.drawRoundedRect(QRectF(rect.left(), rect.top() + place * height, rect.width(), height), 5, 5)
        right = rect.left() - spare
        for number, (texts, width) in enumerate(zip(self.columns, widths, strict=True)):
            right += width + spare
            for place, text in enumerate(texts):
                painter.setFont(theme.font(pixels, bold=bool(place) and number == len(widths) - 1))
                painter.setPen(theme.colour("text" if place and number else "muted"))
                painter.drawText(QRectF(right - width, rect.top() + place * height, width, height), _RIGHT, text)
        for index in range(rows - 2):
            centre = QPointF(rect.left() + 9, rect.top() + (index + 1.5) * height)
            Dots(0, 0, series_colour(index), 4.5, shape=index).stamp(canvas, [centre])


class StepsPlot(Plot):
    """A plot without axes, so that it is exported with the others."""

    def __init__(self) -> None:
        super().__init__(
            "Step by step",
            "Each logit is divided by the temperature, exponentiated, and divided by the sum of the exponentials. "
            "Large logits would overflow, so then the largest is subtracted first, which changes no share.",
        )
        self.grid = self.axes = False

    def show_logits(self, logits: Logits) -> None:
        columns = step_columns(logits)
        self.describe = lambda: " ".join(f"{', '.join(filter(None, each))}." for each in zip(*columns, strict=True))
        self.show_marks([_Steps(columns)])
