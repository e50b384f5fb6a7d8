"""A gated unit's output over both its inputs, with the training points on it."""

from functools import partial

from activation_lab.core.analysis.network.gate import gated_unit
from activation_lab.core.analysis.network.inspection import training_sample
from activation_lab.core.text.gate import describe_gate
from activation_lab.core.text.layer_parts import gated_name
from activation_lab.core.text.network import neuron_name
from activation_lab.core.text.numbers import show
from activation_lab.model.experiment import Experiment
from activation_lab.view.page import Controllers
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.heatmap import signed_image
from activation_lab.view.plots.labels import Legend
from activation_lab.view.plots.marks import Picture, Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import NEGATIVE, POSITIVE
from activation_lab.view.widgets.basics import as_control, column

from .base import NetworkView, Obstacle

_SIDE, _STRENGTH = 96, 0.8


class GateView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.plot = Plot(
            "Gated unit",
            "The colour is the unit’s output, f(z) × g, for every z and g. Each dot is a training point. "
            "Click another hidden neuron to see its gate.",
            "z, which enters the function",
            "g = Vx + c",
        )
        self.plot.setObjectName("gate-plot")
        self.plot.describe = self.caption
        as_control(self.plot, "gate_plot")
        self.set_body(column(self.plot))
        controllers.selected.pointed_changed.connect(self.subscription.check)

    def obstacle(self) -> Obstacle | None:
        experiment = self.store.experiment
        if not experiment.hidden:
            changes = {"hidden": Experiment().hidden, "gated": True}
            return Obstacle("Only hidden units have gates.", "Add a layer of gated units", changes)
        if experiment.gated:
            return None
        reason = "A gated unit multiplies f(z) by a second weighted sum, g. These units have no gates."
        return Obstacle(reason, "Use gated units", {"gated": True})

    def shown_part(self) -> object:
        return super().shown_part(), self._chosen()

    def _chosen(self) -> tuple[int, int]:
        """The layer and unit, from 0: the hidden neuron under the pointer, else the linked one, else the first."""
        experiment, pointed = self.store.experiment, self.controllers.selected.pointed
        if pointed and 0 < pointed[0] <= len(experiment.hidden) and pointed[1] < experiment.hidden[pointed[0] - 1]:
            return pointed[0] - 1, pointed[1]
        layer, index = experiment.linked or (1, 1)
        return layer - 1, index - 1

    def redraw(self) -> str:
        lab, (layer, index) = self.store.lab, self._chosen()
        architecture = lab.config.architecture
        unit = gated_unit(architecture, lab.progress.parameters, training_sample(lab.data), layer, index)
        name, (z, g), full = neuron_name(architecture, lab.data, layer + 1, index), unit.reach, unit.largest or 1.0
        surface = unit.surface(_SIDE).clip(-full, full) / full
        points = Dots(unit.z, unit.g, "text", 2.4, name="training points")
        keys = [
            Dots(0, 0, POSITIVE, 4, shape=3, name=f"output {show(full, 2)} or more"),
            Dots(0, 0, NEGATIVE, 4, shape=3, name=f"{show(-full, 2)} or less"),
        ]
        self.plot.title = f"{gated_name(unit.activation)}: {name}"
        self.plot.set_view((-z, z), (-g, g))
        picture = Picture(partial(signed_image, surface, strength=_STRENGTH), (-z, z), (-g, g))
        self.plot.show_marks([picture, Rule(x=0.0), Rule(y=0.0), points, Legend([*keys, points])])
        return describe_gate(unit, name)


build = GateView
