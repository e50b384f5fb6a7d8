"""The ranges of the function's and the derivative's axes: fitted to the curves, or as the user has set them."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from activation_lab.controller.store import Store
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.axis_limits import HOME_REACH, home_decades, home_range, round_up
from activation_lab.core.analysis.curves.curve_sampling import Quantity
from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.view.look import look
from activation_lab.view.plots.axis import Range

from .curve_plot import CurvePlot

RANGE_SETTINGS = ("x_range", "y_range", "slope_range")
WIDEST_HOME = 1e9
_LEAST_AXIS_WIDTH, _ZOOM_PAUSE_MS = 56, 600
_LOWEST_EXPONENT, _HIGHEST_EXPONENT = -300, 12


def _tidied(span: Range) -> Range:
    """Without the digits that are too fine to see."""
    decimals = 4 - math.floor(math.log10(span[1] - span[0]))
    return round(span[0], decimals), round(span[1], decimals)


def _pair(ends: tuple[float, ...]) -> Range | None:
    return (ends[0], ends[1]) if ends else None


class Axes(QObject):
    moved = Signal()
    """By something other than `fit`."""

    def __init__(self, store: Store, function: CurvePlot, derivative: CurvePlot, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._function, self._derivative = store, function, derivative
        self._fitting = False
        self._fitted_for: object = None
        self._zoom_pause = QTimer(self, singleShot=True, interval=_ZOOM_PAUSE_MS)
        self._zoom_pause.timeout.connect(self._end_zoom)
        for plot in (function, derivative):
            plot.view_changed.connect(lambda plot=plot: self._follow(plot))
            plot.moved_by_hand.connect(lambda plot=plot: self._keep(plot))

    @property
    def chosen(self) -> tuple[tuple[float, ...], ...]:
        """The ranges that the user has set."""
        return tuple(map(self._store.experiment.value, RANGE_SETTINGS))

    def forget(self) -> None:
        """So that the next `fit` starts afresh."""
        self._fitted_for = None

    def clear(self) -> None:
        self._end_zoom()
        self._store.edit(dict.fromkeys(RANGE_SETTINGS, ()), text="reset the view")

    def fit(self, neurons: list[Neuron], slope: Quantity, sweep: Range | None, inputs: Floats | None) -> None:
        """Except during a drag: the curve's movement is the lesson. `inputs` are those of a linked neuron."""
        now, neuron = self._store.experiment, neurons[0]
        subject = neuron.activation.name, now.overlays, slope, now.log_derivative, now.linked, sweep, self.chosen
        changed, self._fitted_for = subject != self._fitted_for, subject
        if not changed and self._store.in_gesture:
            return
        x_range, y_range, slopes = map(_pair, self.chosen)
        reach = HOME_REACH if inputs is None else _reach(inputs)
        if x_range is None and (changed or inputs is None or reach > self._function.x_range[1]):
            x_range = -reach, reach
        if slopes is None:
            slopes = home_range(neurons, slope, sweep or [min(max(neuron.weight, -WIDEST_HOME), WIDEST_HOME)])
            slopes = home_decades(slopes) if now.log_derivative else slopes
        elif now.log_derivative:
            slopes = math.log10(slopes[0]), math.log10(slopes[1])
        self._fitting = True
        self._function.set_view(x_range, y_range or home_range(neurons, "a", [1.0]))
        self._derivative.set_view(x_range, slopes, now.log_derivative)
        self._fitting = False

    def line_up(self) -> None:
        """Give both y axes one width, so that the plots' x axes agree."""
        theme, plots = look().theme, (self._function, self._derivative)
        needs = [
            replace(plot.y_axis, least_width=_LEAST_AXIS_WIDTH).thickness(plot.y_range, plot.stage.height(), theme)
            for plot in plots
        ]
        for plot in plots:
            if plot.y_axis.least_width != (width := max(needs) / theme.scale):
                plot.y_axis.least_width = width
                plot.fit_axes()

    def _follow(self, source: CurvePlot) -> None:
        if not self._fitting:
            self._fitting = True
            for plot in (self._function, self._derivative):
                plot.set_view(source.x_range)
            self._fitting = False
            self.moved.emit()

    def _keep(self, plot: CurvePlot) -> None:
        heights = list(_tidied(plot.y_range))
        if plot.y_axis.powers:
            heights = [float(f"{10 ** min(max(end, _LOWEST_EXPONENT), _HIGHEST_EXPONENT):.5g}") for end in heights]
        changes = {"x_range": _tidied(plot.x_range), "y_range" if plot is self._function else "slope_range": heights}
        # A zoom past what a setting can hold is shown, and the last one within it is kept.
        with suppress(InputError):
            self._store.edit(changes, self, "zoom")
        self._zoom_pause.start()

    def _end_zoom(self) -> None:
        self._store.release(self)


def _reach(inputs: Floats) -> float:
    farthest = float(np.fmax.reduce(np.abs(inputs), initial=1.0))
    return round_up(min(1.05 * farthest, WIDEST_HOME), (1, 2, 3, 4, 6, 8, 10))
