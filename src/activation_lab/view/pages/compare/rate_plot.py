"""Each function's result against the learning rate, with its best rate and the rates that work."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from activation_lab.controller.compare.race import Race
from activation_lab.core.analysis.race.rate_scale import RateScale
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.text.functions import function_name
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.rates import (
    describe_sweeps,
    measure_name,
    median_of,
    rate_ticks,
    scale_ticks,
    show_rate,
    width_of,
)
from activation_lab.view.look import look
from activation_lab.view.plots.canvas import DOTTED, Mark
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import Label, Legend, Note
from activation_lab.view.plots.marks import Area, Line, Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import series_line
from activation_lab.view.theme import function_series

_ROW_PIXELS, _LEAST_ROW_PIXELS, _AXIS_PIXELS = 14, 11, 42
_MOST_FOR_BARS, _LONGEST_NAME = 0.36, 11


class RatePlot(Plot):
    picked = Signal(float)
    """A rate to show every function at, or 0 for each at its best."""

    def __init__(self, race: Race) -> None:
        super().__init__(
            "Learning rates",
            "Each line is the median over the seeds, its band is the middle half of the runs, and its dot is the best "
            "rate. The bars span the rates at which most runs reach the target. Click a rate, or press ← or →, to show "
            "every function at that rate; click it again, or press Home, for the best rates.",
        )
        self._race = race
        self._fixed: list[Mark] = []
        self._lines: list[Line] = []
        self._top, self._bars_named = 1.0, False
        self._pointed: float | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hovered.connect(self._point)
        look().changed.connect(self.redraw)

    def redraw(self) -> None:
        race = self._race
        if not race.over_rates:
            return
        swept = [each for each in race.sweeps if each]
        scale = RateScale.fitted(swept, race.measure, race.target, race.epochs)
        x = np.log10(race.rates)
        series = function_series([lab.experiment.activation for lab in race.labs])
        self._lines, bands, dots = [], list[Mark](), list[Mark]()
        for index, lab, sweep in zip(series, race.labs, race.sweeps, strict=True):
            median, low, high = scale.heights(sweep, race.rates)
            line = series_line(index, x, median, function_name(lab.experiment.function()))
            self._lines.append(line)
            bands.append(Area(x, low, high, line.colour))
            if sweep and (sweep.working_range or race.measure == "final"):
                best = race.rates.index(sweep.best_rate(race.measure))
                dots.append(Dots(x[best], median[best], line.colour, 5.5, name=f"{line.name}, best rate"))

        # The curves' heights run from 0 to 1. Above and below is a row of text, and then a row for each bar.
        rows = 0 if race.none_arrives else len(race.labs) + 1
        room = max(self.height() / look().theme.scale - _AXIS_PIXELS, 4 * _ROW_PIXELS)
        row_pixels = min(_ROW_PIXELS, _MOST_FOR_BARS * room / max(rows, 1))
        curve_pixels = room - (rows + 0.6) * row_pixels - 1.6 * _ROW_PIXELS
        step, self._top = row_pixels / curve_pixels, 1 + 1.6 * _ROW_PIXELS / curve_pixels
        self._bars_named = bool(rows) and row_pixels >= _LEAST_ROW_PIXELS
        heights = [-step * (row + 1.8) for row in range(rows - 1)]
        self._fixed = [*bands, *self._lines, *dots, *self._bars(heights), *self._rules()]
        if rows:
            self._fixed.append(Label(x[-1], -0.8 * step, "rates that work", "muted", [(-1, 0)], False, 10, 0))
        if not swept:
            self._fixed.append(
                Note("Racing…" if race.running else "Press Race to try each rate", "muted", [(0, 0)], 13)
            )

        span = x[-1] - x[0]
        self.set_view((x[0] - 0.03 * span, x[-1] + 0.16 * span), (-step * (rows + 0.6), self._top))
        names = {y: _brief(line.name) for y, line in zip(heights, self._lines, strict=False)}
        ticks = scale_ticks(scale, _ROW_PIXELS / curve_pixels)
        self.set_ticks(self.y_axis, ticks | names if self._bars_named else ticks)
        self.set_ticks(self.x_axis, rate_ticks(race.rates))
        self.set_labels("learning rate", measure_name(race.target, race.measure))
        self.remark = f"median and middle half of {counted(race.seeds, 'seed')}"
        self.setAccessibleDescription(describe_sweeps(race.whole_sweeps, race.measure) or self.toolTip())
        self._draw()

    def _bars(self, heights: Sequence[float]) -> Iterator[Mark]:
        """They are also the legend: each lies beside its function's name."""
        race = self._race
        for y, line, sweep in zip(heights, self._lines, race.sweeps, strict=False):
            level, working = np.full(2, y), sweep and sweep.working_range
            if working:
                ends, words = np.log10([working.low, working.high]), width_of(working)
                yield Line(ends, level, line.colour, 4)
                yield Dots(ends, level, line.colour, 2.5, outline=line.colour)
            else:
                ends, words = line.x[[0, 0]], "none"
            if self._bars_named and sweep in race.whole_sweeps:
                yield Label(ends[1], y, words, line.colour, [(1, 0)], False, pixels=10, gap=4)

    def _rules(self) -> Iterator[Mark]:
        usual, shown = math.log10(self._race.workbench_rate), self._race.shown_rate
        yield Rule(x=usual, colour="text", dash=DOTTED)
        if shown:
            yield Rule(x=math.log10(shown), colour="accent")
            yield Label(math.log10(shown), 0.9, show_rate(shown), "accent", [(1, 0), (-1, 0)], gap=3)
        side = -1 if shown and math.log10(shown) > usual else 1
        yield Label(usual, self._top, "Workbench", "muted", [(side, 1), (-side, 1)], False, pixels=11, gap=2)

    def _draw(self) -> None:
        race, rate = self._race, self._pointed
        if rate is None or rate not in race.rates or not race.has_results:
            legend = [Legend(self._lines, most_rows=4)] if race.none_arrives else []
            self.show_marks([*self._fixed, *legend])
            return
        at = math.log10(rate)
        side = 1 if at < sum(self.x_range) / 2 else -1
        keys = [_read(line, sweep, rate, race) for line, sweep in zip(self._lines, race.sweeps, strict=True)]
        note = Label(at, 0, f"rate {show_rate(rate)}", "text", [(-side, -1), (side, -1)], gap=3)
        self.show_marks([*self._fixed, Rule(x=at, colour="muted"), Legend(keys, [(side, -1)], most_rows=8), note])

    def _nearest(self, x: float) -> float:
        return min(self._race.rates, key=lambda rate: abs(math.log10(rate) - x))

    def _point(self, pointer: tuple[float, float] | None) -> None:
        pointed = pointer and self._nearest(pointer[0])
        if pointed != self._pointed:
            self._pointed = pointed
            self._draw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            rate = self._nearest(self.data_at(event.position())[0])
            self.picked.emit(0.0 if rate == self._race.shown_rate else rate)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rates, shown = self._race.rates, self._race.shown_rate
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if step and shown:
            self.picked.emit(rates[min(max(rates.index(shown) + step, 0), len(rates) - 1)])
        elif step:
            self.picked.emit(self._nearest(math.log10(self._race.workbench_rate)))
        elif event.key() == Qt.Key.Key_Home:
            self.picked.emit(0.0)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.isVisible():
            self.redraw()


def _brief(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _read(line: Line, sweep: RateSweep | None, rate: float, race: Race) -> Line:
    value = median_of(sweep.by_rate[rate], race.measure) if sweep and rate in sweep.by_rate else "…"
    return replace(line, name=f"{value}  {line.name}")
