"""Each function's median curve with the middle half of its runs around it, and a crosshair."""

from dataclasses import replace

import numpy as np

from activation_lab.controller.compare.race import Race
from activation_lab.core.nn.progress import HISTORY_COLUMNS, TEST_ACCURACY, TEST_LOSS, TRAIN_LOSS
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import percent, show
from activation_lab.core.text.race import scored_rows
from activation_lab.core.text.rates import name_with_rate
from activation_lab.model.compare_settings import CompareSettings
from activation_lab.view.plots.canvas import DASHED, DOTTED, Mark
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Label, Legend, Note
from activation_lab.view.plots.loss_plot import decade_range
from activation_lab.view.plots.marks import Area, Line, Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import series_line
from activation_lab.view.theme import function_series

_MOST_DECADES = 8
_CORNERS = (BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, TOP_LEFT)


def _level(y: float, name: str, last_epoch: int, dash: tuple[float, ...], above: bool) -> list[Mark]:
    side = (-1, -1 if above else 1)
    return [Rule(y=y, colour="muted", dash=dash), Label(last_epoch, y, name, "muted", [side], False, pixels=11, gap=3)]


class LearningCurves(Plot):
    def __init__(self) -> None:
        super().__init__(
            "Curves",
            "Each line is the median over the seeds, and its band is the middle half of the runs. "
            "Point at an epoch to read the medians.",
        )
        self.x_axis.whole = True
        self._lines: list[Line] = []
        self._fixed: list[Mark] = []
        self._accuracy = False
        self._pointer: tuple[float, float] | None = None
        self.hovered.connect(self._point)

    def show_race(self, race: Race, settings: CompareSettings) -> None:
        target, column = race.target, HISTORY_COLUMNS.index(settings.curve)
        column = TEST_LOSS if column == TEST_ACCURACY and not target.by_accuracy else column
        self._accuracy = column == TEST_ACCURACY
        data = race.labs[0].data.table.name if race.labs else ""
        self.remark = f"{data}: median and middle half of {counted(settings.seeds, 'seed')}"
        if race.over_rates:
            self.remark += f", at rate {show(race.shown_rate, 4)}" if race.shown_rate else ", each at its best rate"
        nothing = (np.empty(0),) * 4
        curves = [each.curve(column) if each.results else nothing for each in race.statistics]
        series = function_series([lab.experiment.activation for lab in race.labs])
        self._lines = [
            series_line(index, epochs, median, name_with_rate(runs, race.over_rates))
            for index, runs, (epochs, median, _, _) in zip(series, race.statistics, curves, strict=True)
        ]
        self._fixed = [
            Area(epochs, low, high, line.colour)
            for line, (epochs, _, low, high) in zip(self._lines, curves, strict=True)
        ]
        self._fixed += self._lines
        # With no test rows, both loss columns hold the training loss.
        if self._accuracy == target.by_accuracy and (column != TRAIN_LOSS or not target.on_test):
            self._fixed += _level(target.value, "target", settings.epochs, DASHED, above=target.raised)
        if self._accuracy and target.baseline is not None:
            self._fixed += _level(target.baseline, "baseline", settings.epochs, DOTTED, above=False)
        if not race.has_results:
            self._fixed.append(Note("Racing…" if race.running else "Press Race", corners=[(0, 0)], pixels=13))
        values = np.concatenate([np.empty(0), *(part for curve in curves for part in curve[1:])])
        if self._accuracy:
            lowest = np.floor(10 * np.fmin.reduce(values, initial=min(0.5, target.baseline or 0.5))) / 10
            self.set_view((0, settings.epochs), (lowest - 0.03, 1.03), log_y=False)
        else:
            bottom, top = decade_range(values, _MOST_DECADES)
            # Losses often start just above 1, and a whole decade for that would be mostly empty.
            spare = len(values) and np.fmax.reduce(values) < 2 * 10 ** (top - 1) and top - bottom > 2
            self.set_view((0, settings.epochs), (bottom, top - 0.68 if spare else top), log_y=True)
        rows = "train" if column == TRAIN_LOSS else scored_rows(target)
        self.set_labels("epoch", f"{rows} accuracy" if self._accuracy else f"{rows} loss")
        self._draw()

    def _point(self, pointer: tuple[float, float] | None) -> None:
        self._pointer = pointer
        self._draw()

    def _draw(self) -> None:
        epochs = max((line.x for line in self._lines), key=lambda x: x.max(initial=-1), default=np.empty(0))
        if self._pointer is None or not len(epochs):
            self.show_marks([*self._fixed, Legend(self._lines, _CORNERS, most_rows=4)])
            return
        epoch = float(epochs[np.abs(epochs - self._pointer[0]).argmin()])
        dots, keys = [], []
        for line in self._lines:
            place = int(np.searchsorted(line.x, epoch))
            value = float(line.y[place]) if place < len(line.y) else np.nan
            reading = "diverged" if np.isnan(value) else percent(value) if self._accuracy else show(value)
            dots.append(Dots(epoch, value, line.colour))
            keys.append(replace(line, name=f"{reading}  {line.name}"))
        far_side = 1 if epoch < self.x_range[1] / 2 else -1
        legend = Legend(keys, [(far_side, 1), (far_side, -1)], most_rows=8)
        top = self.y_range[1] if self._accuracy else 10 ** self.y_range[1]
        note = Label(epoch, top, f"epoch {epoch:.0f}", "text", [(far_side, 1)], gap=4)
        self.show_marks([*self._fixed, Rule(x=epoch, colour="text", dash=DOTTED), *dots, legend, note])
