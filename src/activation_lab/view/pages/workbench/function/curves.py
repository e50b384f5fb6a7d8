"""The equation, the function and its derivative: three panels that share one view of the neuron."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.activations.piecewise import times
from activation_lab.core.analysis.curves.curve_sampling import QUANTITY_NAMES, Quantity
from activation_lab.core.analysis.network.inspection import awaits_statistics, hidden_z, training_sample
from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.core.text.network import neuron_name
from activation_lab.core.text.neuron import curve_sentence, describe, weighted_sum
from activation_lab.core.text.neuron_steps import neuron_steps
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import input_name, scaled
from activation_lab.model.function_parameters import shown_function
from activation_lab.view.controls import usable
from activation_lab.view.look import look
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.marks import Rule
from activation_lab.view.plots.sentence import written_words
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, as_control, column, label, row
from activation_lab.view.widgets.bound import segments_for, switch_for
from activation_lab.view.widgets.maths import Maths

from .axes import WIDEST_HOME, Axes
from .curve_heading import CurveHeading
from .curve_marks import CurveMarks
from .curve_plot import CurvePlot
from .plot_options import PlotOptions
from .sliders import SlidersPanel

_EXAMPLE_X = 2.0
_LEAK_OVERLAID = "No plotted curve used α, so Leaky ReLU is now overlaid. α is its slope for z < 0."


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
        self._axes = Axes(store, *self.plots, self)
        self._leak_overlaid_on: tuple[Neuron, tuple[str, ...]] | None = None
        self._inputs: Floats | None = None
        self.heading = CurveHeading(store)
        self.formula, self.slope_formula = Maths(), Maths()
        self._reset = Button(
            "Reset view", "Undo zooming and panning (Ctrl+0, or double-click a plot).", self.reset_view, "icon", "reset"
        )
        self._reset.setObjectName("reset-view-button")
        # Its place is kept, so that the formula does not wrap and move the plot in the middle of a zoom.
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._reset.setSizePolicy(policy)
        slope_choices = row(segments_for(store, "derivative"), switch_for(store, "log_derivative", as_button=True))
        options = row(self._reset, PlotOptions(store), spacing=0)
        function = row(label("Function", "title"), self.formula, options, spacing=10)
        derivative = row(label("Derivative", "title"), self.slope_formula, slope_choices, spacing=10)
        self.panels = {
            "equation": Panel(column(self.heading)),
            "function": Panel(column(function, self.function_plot, spacing=1), function),
            "derivative": Panel(column(derivative, self.derivative_plot, spacing=1), derivative),
        }
        for panel in self.panels.values():
            as_control(panel, "curves")

        for index, (plot, name) in enumerate(zip(self.plots, ("function", "derivative"), strict=True)):
            plot.setObjectName(f"{name}-plot")
            as_control(plot, f"{name}_plot")
            plot.describe = partial(self._sentence, index)
            plot.reset_wanted.connect(self.reset_view)
            plot.probed.connect(self.set_probe)
        self.function_plot.dragged.connect(self._drag_centre)
        self.function_plot.dropped.connect(lambda: store.release(self))
        self._axes.moved.connect(self._trace)
        sliders.leak_overlaid.connect(self._say_leak_overlaid)
        store.settled.connect(self._reframe)
        look().changed.connect(subscribe(page, store, self._redraw, self._shown_part, live=True).check)

    def reset_view(self) -> None:
        self._axes.clear()
        self.refit()

    def refit(self) -> None:
        """Fit afresh each axis whose range the user has not set."""
        self._axes.forget()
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
        plots = (self._overlaid(), self._axes.chosen, now.derivative, now.log_derivative, now.linked, now.show_inputs)
        return self._selected.neuron, plots, network, look().theme.scale

    def _overlaid(self) -> dict[str, Neuron]:
        lab, neuron = self._store.lab, self._selected.neuron
        return {key: replace(neuron, activation=shown_function(lab, key)) for key in lab.experiment.overlays}

    @property
    def _slope_quantity(self) -> Quantity:
        return "da/dx" if self._store.experiment.derivative == "x" else "da/dz"

    def _redraw(self) -> None:
        self._inputs = self._real_inputs()
        self._write_words()
        neurons, own_inputs = [self._selected.neuron, *self._overlaid().values()], self._selected.unit is not None
        sweep = self._sliders.weight.sweep_span
        self._axes.fit(neurons, self._slope_quantity, sweep, self._inputs if own_inputs else None)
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
            z = hidden_z(lab.config.architecture, lab.progress.parameters, training_sample(lab.data)[:256])
            return self._selected.neuron.x_at(z)
        return None

    def _write_words(self) -> None:
        neuron, experiment, unit = self._selected.neuron, self._store.experiment, self._selected.unit
        definition = neuron.activation.definition
        self.heading.show_neuron(neuron, unit)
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
        quantity = QUANTITY_NAMES[self._slope_quantity]
        self.derivative_plot.set_labels(self._x_caption(), f"|{quantity}|" if experiment.log_derivative else quantity)
        self.function_plot.set_labels("" if self._stacked else self._x_caption(), "output a")
        if self._leak_overlaid_on != (neuron, experiment.overlays):
            self._leak_overlaid_on = None
        words = describe(neuron, normalised=unit is not None and unit.normalised)
        self.described.emit(_LEAK_OVERLAID if self._leak_overlaid_on else words)

    def _say_leak_overlaid(self) -> None:
        self._leak_overlaid_on = self._selected.neuron, self._store.experiment.overlays
        self._write_words()

    def _sentence(self, index: int) -> str:
        (curves, _, words), plot = self._drawn[index], self.plots[index]
        sentence = curve_sentence(curves.neuron, curves.quantity, *plot.x_range, plot.probe)
        if plot.probe is not None:
            return sentence
        overlays = [f"{each.activation.label} is overlaid." for each in curves.overlaid.values()]
        return " ".join([sentence, *written_words(words), *overlays])

    def _x_caption(self) -> str:
        lab, unit = self._store.lab, self._selected.unit
        if unit is None:
            return "input x"
        if unit.normalised:
            return "x: the neuron’s weighted sum, normalised"
        inputs = "inputs" if unit.layer else scaled(lab.data, "inputs")
        if len(unit.direction) > 1:
            return f"x: the neuron’s {inputs}, along its weight direction"
        if unit.layer:
            return f"x: the output of {neuron_name(unit.architecture, lab.data, unit.layer, 0)}"
        if lab.data.feature_labels == ("x",):
            return f"x: the {scaled(lab.data, 'input')}"
        return f"x: the input, {input_name(lab.data, 0)}"

    def _trace(self) -> None:
        experiment, neuron, x_range = self._store.experiment, self._selected.neuron, self.function_plot.x_range
        name = "this neuron’s inputs" if experiment.linked else "where the hidden units’ z falls"
        if awaits_statistics(self._store.lab.config.architecture, self._store.lab.progress.parameters):
            name += ", once training starts"
        curves = partial(CurveMarks, experiment, neuron, self._overlaid())
        function, derivative = curves("a", x_range), curves(self._slope_quantity, x_range, experiment.log_derivative)
        self._drawn = [
            (function, *function.marks(self._inputs, name)),
            (derivative, *derivative.marks(self._inputs, name)),
        ]
        centre, height = neuron.centre, float(neuron.activation(0.0))
        self.function_plot.handle = (
            (centre, height) if centre is not None and math.isfinite(height) and abs(centre) < WIDEST_HOME else None
        )
        landmarks = [] if centre is None else neuron.x_at([0.0, *neuron.properties.without_slope]).tolist()
        # Adding 0 turns −0 into 0.
        self.function_plot.snaps = self.derivative_plot.snaps = [each + 0.0 for each in landmarks]
        self._reset.setVisible(any(self._axes.chosen))
        self._axes.line_up()
        self._show_marks()

    def _show_marks(self) -> None:
        (low, high), x = self.function_plot.x_range, self.function_plot.probe
        if x is None:
            x = _EXAMPLE_X if low <= _EXAMPLE_X <= high else float(f"{(low + high) / 2:.4g}")
        self.heading.strip.show_steps(neuron_steps(self._selected.neuron, x))
        for plot, (curves, lines, words) in zip(self.plots, self._drawn, strict=False):
            if plot.probe is None:
                plot.show_marks([*lines, *words])
            else:
                plot.show_marks([*lines, Rule(x=plot.probe, colour="muted"), *words, *curves.probe(plot.probe)])

    def _drag_centre(self, x: float) -> None:
        if not usable(self._sliders.bias):
            return
        # Dragged past the largest bias, the handle simply stops following.
        with suppress(InputError):
            self._selected.set({"bias": float(f"{self._selected.neuron.bias_for_centre(x):.12g}")}, gesture=self)
