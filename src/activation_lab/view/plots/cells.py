"""A matrix as a heat map with its numbers written in."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from activation_lab.core.arrays import Floats
from activation_lab.core.text.numbers import show
from activation_lab.view.theme import NEGATIVE, POSITIVE

from .canvas import Canvas
from .plot import Plot

_USUAL_TYPE, _SMALL_TYPE = (12, 11), (10, 9)
_GAP = 6


@dataclass(frozen=True, eq=False)
class Cells:
    """Cell (i, j) is centred on x = j, y = −i. Numbers lose digits to fit, and are left out if they cannot."""

    values: Floats
    full: float
    """The size that gets the strongest colour."""

    def draw(self, canvas: Canvas) -> None:
        rows, columns = self.values.shape
        lefts, tops = canvas.x_pixels(np.arange(columns + 1) - 0.5), canvas.y_pixels(0.5 - np.arange(rows + 1))
        texts = self._fitting(canvas, lefts[1] - lefts[0] - 2, tops[1] - tops[0])
        canvas.painter.setPen(canvas.theme.colour("text"))
        for index, value in enumerate(self.values.ravel().tolist()):
            down, across = divmod(index, columns)
            box = QRectF(lefts[across], tops[down], lefts[1] - lefts[0] - 1, tops[1] - tops[0] - 1)
            strength = canvas.theme.map_strength * min(abs(value) / self.full, 1.0)
            canvas.painter.fillRect(box, canvas.theme.colour("band"))
            canvas.painter.fillRect(box, canvas.theme.colour(POSITIVE if value > 0 else NEGATIVE, strength))
            if texts:
                canvas.painter.drawText(box, Qt.AlignmentFlag.AlignCenter, texts[index])

    def _fitting(self, canvas: Canvas, width: float, height: float) -> list[str]:
        values = self.values.ravel().tolist()
        short = list(map(shortest, values))
        forms = ([show(value) for value in values], [show(value, 2) for value in values], short)
        roomy = [(texts, pixels, _GAP) for texts in forms for pixels in _USUAL_TYPE]
        for texts, pixels, gap in [*roomy, *((short, pixels, 0) for pixels in _SMALL_TYPE)]:
            metrics = QFontMetricsF(font := canvas.theme.font(pixels))
            if metrics.horizontalAdvance(max(texts, key=len)) + gap <= width and metrics.height() <= height:
                canvas.painter.setFont(font)
                return texts
        return []


def shortest(value: float) -> str:
    """Only 0 is written as 0: a unit that is nearly silent is not a dead one."""
    if 0 < abs(value) < 0.005:
        return "≈0"
    return show(round(value, 2), 2).replace("0.", ".") if abs(value) < 1 else show(value, 2)


def show_cells(plot: Plot, values: Floats, full: float, row_names: list[str], column_names: list[str]) -> None:
    plot.grid = False
    plot.set_ticks(plot.x_axis, {float(index): name for index, name in enumerate(column_names)})
    plot.set_ticks(plot.y_axis, {float(-index): name for index, name in enumerate(row_names)})
    plot.set_view((-0.5, len(column_names) - 0.5), (0.5 - len(row_names), 0.5))
    plot.describe = lambda: _row_by_row(values, row_names, column_names)
    plot.show_marks([Cells(values, full)])


def _row_by_row(values: Floats, row_names: list[str], column_names: list[str]) -> str:
    rows = (f"Row {name}: {', '.join(map(show, row))}." for name, row in zip(row_names, values.tolist(), strict=False))
    return " ".join([f"The columns are {', '.join(column_names)}.", *rows])
