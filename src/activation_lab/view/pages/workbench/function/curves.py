"""The equation, the function and its derivative: three panels that share one view of the neuron."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.activations.piecewise import times
from activation_lab.core.analysis.axis_limits import HOME_REACH, home_decades, home_range, round_up
from activation_lab.core.analysis.curve_sampling import QUANTITY_NAMES, Quantity
from activation_lab.core.analysis.inspection import signals, training_sample
from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.core.text.network import neuron_name
from activation_lab.core.text.neuron import describe, weighted_sum
from activation_lab.core.text.numbers import show
from activation_lab.view.controls import usable
from activation_lab.view.look import look
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, as_control, boxed, column, label, row
from activation_lab.view.widgets.bound import segments_for, switch_for
from activation_lab.view.widgets.maths import Maths

from .curve_heading import CurveHeading
from .curve_marks import CurveMarks
from .curve_plot import CurvePlot
from .sliders import SlidersPanel

_WIDEST_HOME, _LEAST_AXIS_WIDTH = 1e9, 56


class Curves(QObject):
    described = Signal(str)
    probe_moved = Signal()

    def __init__(self, store: Store, selected: SelectedNeuron, sliders: SlidersPanel, page: QWidget) -> None:
        super().__init__(page)
        self._page, self._stacked = page, True
        self._store, self._selected, self._sliders = store, selected, sliders
        self.function_plot = CurvePlot("Function", "", "output a")
        self.derivative_plot = CurvePlot("Derivative", "input x", "da/dx")
        self.plots = (self.function_plot, self.derivative_plot)
        self._drawn: list[tuple[CurveMarks, list[Mark], list[Mark]]] = []
        self._moved_by_hand = self._arranging = False
        self._framed_for: object = None
        self._inputs: Floats | None = None
        self.heading = CurveHeading(store)
        self.formula, self.slope_formula = Maths(), Maths()
        self._inputs_offer = boxed(row(switch_for(store, "show_inputs", as_button=True)))
        self._reset = Button(
            "Reset view", "Undo zooming and panning (Ctrl+0, or double-click a plot).", self.reset_view, "link"
        )
        self._reset.setObjectName("reset-view-button")
        slope_choices = row(segments_for(store, "derivative"), switch_for(store, "log_derivative", as_button=True))
        function = row(label("Function", "title"), self.formula, self._reset, self._inputs_offer, spacing=10)
        derivative = row(label("Derivative", "title"), self.slope_formula, slope_choices, spacing=10)
        self.panels = {
            "equation": Panel(column(self.heading)),
            "function": Panel(column(function, self.function_plot, spacing=1), function),
            "derivative": Panel(column(derivative, self.derivative_plot, spacing=1), derivative),
        }
        for panel in self.panels.values():
            as_control(panel, "curves")

        for plot, name in zip(self.plots, ("function", "derivative"), strict=True):
            plot.setObjectName(f"{name}-plot")
            as_control(plot, f"{name}_plot")
            plot.view_changed.connect(lambda plot=plot: self._follow_view(plot))
            plot.moved_by_hand.connect(self._note_moved)
            plot.reset_wanted.connect(self.reset_view)
            plot.probed.connect(self.set_probe)
        self.function_plot.dragged.connect(self._drag_centre)
        self.function_plot.dropped.connect(lambda: store.release(self))
        store.settled.connect(self._reframe)
        look().changed.connect(subscribe(page, store, self._redraw, self._shown_part, live=True).check)

    def reset_view(self) -> None:
        self._moved_by_hand, self._framed_for = False, None
        self._redraw()

    def follow_arrangement(self) -> None:
        """The function's x axis needs a caption of its own, unless the derivative's is right beneath it."""
        function, derivative = self.panels["function"], self.panels["derivative"]
        stacked = not derivative.isHidden() and function.x() == derivative.x()
        if stacked != self._stacked:
            self._stacked = stacked
            self._write_words()

    def set_probe(self, x: float | None) -> None:
        if x != self.function_plot.probe:
            for plot in self.plots:
                plot.probe = x
            self._show_marks()
            self.probe_moved.emit()

    def _shown_part(self) -> object:
        lab, now = self._store.lab, self._store.experiment
        network = (lab.progress, lab.data, lab.config) if now.linked or now.show_inputs else None
        plots = (now.overlays, now.parameters, now.derivative, now.log_derivative, now.linked, now.show_inputs)
        return self._selected.neuron, plots, network, look().theme.scale

    @property
    def _slope_quantity(self) -> Quantity:
        return "da/dx" if self._store.experiment.derivative == "x" else "da/dz"

    def _redraw(self) -> None:
        self._inputs = self._real_inputs()
        self._write_words()
        self._frame()
        self._trace()

    def _reframe(self) -> None:
        if self._page.isVisible():
            self._redraw()

    def _real_inputs(self) -> Floats | None:
        """As values of x on this plot: the linked unit's own, or those that give the hidden units' z."""
        lab, unit = self._store.lab, self._selected.unit
        if unit:
            return unit.inputs(training_sample(lab.data))
        if lab.experiment.show_inputs and lab.experiment.hidden:
            seen = signals(lab.config.architecture, lab.progress.parameters, training_sample(lab.data)[:256])
            return self._selected.neuron.x_at(np.concatenate(seen.z[:-1]).ravel())
        return None

    def _write_words(self) -> None:
        neuron, experiment, unit = self._selected.neuron, self._store.experiment, self._selected.unit
        definition = neuron.activation.definition
        self.heading.show_neuron(neuron)
        given = [f"z = {weighted_sum(neuron)}"]
        if definition.parameter:
            given.append(f"{definition.parameter.symbol} = {show(neuron.activation.parameter, 6)}")
        self.function_plot.remark = ", ".join([definition.label, *given])
        self.derivative_plot.remark = ", ".join(
            [*given, f"w = {show(neuron.weight)}"] if experiment.derivative == "x" else given
        )
        self.function_plot.formula = f"a = f(z) = {definition.latex}"
        if self._slope_quantity == "da/dx":
            self.derivative_plot.formula = f"da/dx = {times('w', definition.slope_latex)}"
        else:
            self.derivative_plot.formula = f"f'(z) = {definition.slope_latex}"
        self.formula.set_latex(self.function_plot.formula)
        self.slope_formula.set_latex(self.derivative_plot.formula)
        self._inputs_offer.setVisible(unit is None and bool(experiment.hidden))
        quantity = QUANTITY_NAMES[self._slope_quantity]
        self.derivative_plot.set_labels(self._x_caption(), f"|{quantity}|" if experiment.log_derivative else quantity)
        self.function_plot.set_labels("" if self._stacked else self._x_caption(), "output a")
        self.described.emit(describe(neuron))

    def _x_caption(self) -> str:
        lab, unit = self._store.lab, self._selected.unit
        if unit is None:
            return "input x"
        scaled = "standardised " * (lab.data.standardised and unit.layer == 0)
        if len(unit.direction) > 1:
            return f"x: the neuron’s {scaled}inputs, along its weight direction"
        source = neuron_name(unit.architecture, lab.data, unit.layer, 0)
        if unit.layer:
            return f"x: the output of {source}"
        return f"x: the {scaled}input" if source == "x" else f"x: the {scaled}input {source}"

    def _frame(self) -> None:
        """Fit the axes to the curves, except during a drag: the curve's movement is the lesson."""
        experiment, neuron, sweep = self._store.experiment, self._selected.neuron, self._sliders.weight.sweep_span
        subject = (
            neuron.activation.name,
            experiment.overlays,
            experiment.derivative,
            experiment.log_derivative,
            experiment.linked,
        )
        changed = (subject, sweep) != self._framed_for
        if not changed and (self._moved_by_hand or self._store.in_gesture):
            return
        if self._framed_for is None or not self._moved_by_hand:
            reach = self._reach()
            x_range = (
                (-reach, reach) if changed or not experiment.linked or reach > self.function_plot.x_range[1] else None
            )
        else:
            x_range = None
        self._framed_for = (subject, sweep)
        neurons = [neuron, *(replace(neuron, activation=experiment.function(key)) for key in experiment.overlays)]
        slopes = home_range(
            neurons, self._slope_quantity, sweep or [min(max(neuron.weight, -_WIDEST_HOME), _WIDEST_HOME)]
        )
        log = experiment.log_derivative
        self._arranging = True
        self.function_plot.set_view(x_range, home_range(neurons, "a", [1.0]))
        self.derivative_plot.set_view(x_range, home_decades(slopes) if log else slopes, log)
        self._arranging = False

    def _reach(self) -> float:
        if self._selected.unit is None or self._inputs is None:
            return HOME_REACH
        farthest = float(np.fmax.reduce(np.abs(self._inputs), initial=1.0))
        return round_up(min(1.05 * farthest, _WIDEST_HOME), (1, 2, 3, 4, 6, 8, 10))

    def _trace(self) -> None:
        experiment, neuron, x_range = self._store.experiment, self._selected.neuron, self.function_plot.x_range
        name = "this neuron’s inputs" if experiment.linked else "where the hidden units’ z falls"
        function = CurveMarks(experiment, neuron, "a", x_range)
        derivative = CurveMarks(experiment, neuron, self._slope_quantity, x_range, experiment.log_derivative)
        self._drawn = [
            (function, *function.marks(self._inputs, name)),
            (derivative, *derivative.marks(self._inputs, name)),
        ]
        centre, height = neuron.centre, float(neuron.activation(0.0))
        self.function_plot.handle = (
            (centre, height) if centre is not None and math.isfinite(height) and abs(centre) < _WIDEST_HOME else None
        )
        self._reset.setVisible(self._moved_by_hand)
        self._line_up()
        self._show_marks()

    def _line_up(self) -> None:
        theme = look().theme
        needs = [
            replace(plot.y_axis, least_width=_LEAST_AXIS_WIDTH).thickness(plot.y_range, plot.stage.height(), theme)
            for plot in self.plots
        ]
        for plot in self.plots:
            if plot.y_axis.least_width != (width := max(needs) / theme.scale):
                plot.y_axis.least_width = width
                plot.fit_axes()

    def _show_marks(self) -> None:
        for plot, (curves, lines, words) in zip(self.plots, self._drawn, strict=False):
            plot.show_marks([*lines, *words, *([] if plot.probe is None else curves.probe(plot.probe))])

    def _follow_view(self, source: CurvePlot) -> None:
        if not self._arranging:
            self._arranging = True
            for plot in self.plots:
                plot.set_view(source.x_range)
            self._arranging = False
            self._trace()

    def _note_moved(self) -> None:
        self._moved_by_hand = True
        self._reset.show()

    def _drag_centre(self, x: float) -> None:
        if not usable(self._sliders.bias):
            return
        # Dragged past the largest bias, the handle simply stops following.
        with suppress(InputError):
            self._selected.set({"bias": float(f"{self._selected.neuron.bias_for_centre(x):.12g}")}, gesture=self)
