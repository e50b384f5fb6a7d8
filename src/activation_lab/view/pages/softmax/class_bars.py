"""A bar for each class, with its value on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from activation_lab.core.arrays import Floats
from activation_lab.core.text.numbers import show
from activation_lab.view.plots.axis import Range
from activation_lab.view.plots.canvas import Canvas, Mark
from activation_lab.view.plots.marks import Bars, Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import series_colour

_HALF_WIDTH = 0.36
_MOST_LEVEL_LABELS = 5


@dataclass(frozen=True, eq=False)
class _Values:
    """Beyond the end of each bar; turned upright where the bars are too narrow for them."""

    heights: Floats
    decimals: int

    def draw(self, canvas: Canvas) -> None:
        painter, font = canvas.painter, canvas.theme.font(11, bold=len(self.heights) <= _MOST_LEVEL_LABELS)
        metrics, texts = QFontMetricsF(font), [show(round(value, self.decimals)) for value in self.heights.tolist()]
        upright = max(map(metrics.horizontalAdvance, texts)) + 2 > canvas.rect.width() / len(texts)
        painter.setFont(font)
        for number, (text, height) in enumerate(zip(texts, self.heights, strict=True), start=1):
            size = metrics.size(0, text)
            reach = (size.width() if upright else size.height()) / 2 + 2
            end = float(canvas.y_pixels(height)) + (reach if height < 0 else -reach)
            if height < 0 and end > canvas.rect.bottom() - reach:
                end = float(canvas.y_pixels(0.0)) - reach  # No room beneath the bar, but above it is empty.
            painter.save()
            middle = min(max(end, canvas.rect.top() + reach), canvas.rect.bottom() - reach)
            painter.translate(float(canvas.x_pixels(number)), middle)
            painter.rotate(-90 if upright else 0)
            box = QRectF(-size.width() / 2 - 1, -size.height() / 2, size.width() + 2, size.height())
            painter.fillRect(box, canvas.theme.colour("card", 0.8))
            painter.setPen(canvas.theme.colour("text"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            painter.restore()


def show_bars(plot: Plot, heights: Floats, y_range: Range, faded: Sequence[int] = (), *extra: Mark) -> None:
    numbers = np.arange(1.0, len(heights) + 1)
    plot.set_ticks(plot.x_axis, {number: show(number) for number in numbers.tolist()})
    plot.set_view((0.5, len(heights) + 0.5), y_range)
    bars = [
        Bars([at - _HALF_WIDTH], [at + _HALF_WIDTH], [height], series_colour(index), 0.35 if index in faded else 1.0)
        for index, (at, height) in enumerate(zip(numbers, heights, strict=True))
    ]
    # Not seen; it carries the numbers into an exported table.
    values = Line(numbers, heights, opacity=0.0, name=plot.title)
    # A short axis needs more decimals, or a tall bar would be labelled 0.
    decimals = 3 + max(0, -math.floor(math.log10(y_range[1])))
    plot.show_marks([values, *bars, *extra, _Values(heights, decimals)])
