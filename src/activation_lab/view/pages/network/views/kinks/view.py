"""The Kink lines view: the map, a choice of layer, and the list of neurons."""

from activation_lab.core.analysis.network.kinks import MOST_LINES, KinkMap, Place
from activation_lab.core.text.kinks import describe_kinks, describe_line
from activation_lab.core.text.network import neuron_name
from activation_lab.model.editing import declaration
from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView, Obstacle
from activation_lab.view.widgets.basics import Combo, as_control, column, explain, label, row

from .neuron_list import NeuronList
from .plot import KinkPlot

_REACH_PIXELS = 8


class KinksView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        setting = declaration("network.kink_layer")
        self.plot, self.neurons, self.layers = KinkPlot(), NeuronList(), Combo(setting.label, "Whose lines to draw.")
        explain(
            self.plot,
            "Kink lines",
            "Point at a line to light its neuron, and click to link it. The thick line is the decision boundary.",
        )
        self._left_out = label(kind="small")
        self.plot.setObjectName("kinks-plot")
        self.neurons.setObjectName("kinks-list")
        self.layers.setObjectName("network-kink-layer")
        as_control(self.plot, "kinks_plot")
        as_control(self.neurons, "kinks_list")
        as_control(self.layers, "network.kink_layer")
        self.kinks: KinkMap | None = None
        self.drawn: list[Place] = []
        self._kinks_for = tuple[object, ...]()

        body = row(self.plot, column(self.layers, self.neurons, self._left_out))
        body.setStretch(0, 1)
        self.set_body(body)
        selected = controllers.selected
        self.layers.activated.connect(lambda layer: self.store.edit({"network.kink_layer": layer}))
        self.plot.hovered.connect(lambda point: selected.point_at(self._neuron_at(point)))
        self.plot.clicked.connect(lambda point: self._link(self._neuron_at(point)))
        self.neurons.pointed.connect(selected.point_at)
        self.neurons.chosen.connect(self._link)
        for signal in (selected.pointed_changed, self.store.settled, controllers.trainer.state_changed):
            signal.connect(self.subscription.check)

    def obstacle(self) -> Obstacle | None:
        lab = self.store.lab
        if lab.picture_side:
            reason = "Kink lines lie in a plane of two inputs, and here every pixel is an input."
            return Obstacle(reason, "Use the circle", {"dataset": "circle", "features": ("x1", "x2"), "weights": ()})
        if len(lab.plane.inputs) < 2:
            changes = {"dataset": "circle", "features": ("x1", "x2"), "hidden": lab.experiment.hidden or (4,)}
            reason = "With one input, a neuron’s kink is a point on the curve, as Pieces shows. Lines need two inputs."
            return Obstacle(reason, "Use the circle", changes | {"weights": ()})
        if not lab.experiment.hidden:
            reason = "Each line belongs to a hidden neuron, and this network has none."
            return Obstacle(reason, "Add 4 hidden neurons", {"hidden": (4,), "weights": ()})
        return None

    @property
    def _live(self) -> bool:
        return self.controllers.trainer.running or self.store.in_gesture

    def shown_part(self) -> object:
        lab, experiment = self.store.lab, self.store.experiment
        settings = experiment.linked, experiment.show_test, experiment.hard_map
        return super().shown_part(), lab.plane, settings, self.controllers.selected.pointed, self._live

    def redraw(self) -> str:
        lab, live = self.store.lab, self._live
        architecture, experiment = lab.config.architecture, lab.experiment
        if self.kinks is None or self._kinks_for != (lab.progress, lab.plane, lab.config, live):
            self._kinks_for = lab.progress, lab.plane, lab.config, live
            self.kinks = KinkMap(architecture, lab.progress.parameters, lab.plane, live)
        kinks, layer = self.kinks, min(experiment.network.kink_layer, len(experiment.hidden))
        wanted, every = kinks.neurons(layer), kinks.neurons()
        self.drawn = wanted[:MOST_LINES]
        pointed = self.controllers.selected.pointed
        linked = (experiment.linked[0], experiment.linked[1] - 1) if experiment.linked else None
        lit = next((each for each in (pointed, linked) if each in every), None)

        self.plot.show_kinks(lab, kinks, self.drawn, lit, live)
        self.neurons.offer({each: neuron_name(architecture, lab.data, *each) for each in self.drawn}, lit)
        self.neurons.setVisible(bool(every))
        names = ["All layers", *(f"Layer {number + 1}" for number in range(len(experiment.hidden)))]
        self.layers.offer({name: name for name in names}, names[layer])
        self.layers.setVisible(len(experiment.hidden) > 1 and bool(every))
        self._left_out.setText(f"First {MOST_LINES} of {len(wanted):,}")
        self._left_out.setVisible(len(wanted) > MOST_LINES)
        finding = (
            describe_line(kinks, lit) if lit and lit == pointed and kinks.finite else describe_kinks(kinks, self.drawn)
        )
        self.plot.setAccessibleDescription(finding)
        return finding

    def _neuron_at(self, point: tuple[float, float] | None) -> Place | None:
        if point is None or self.kinks is None or not self.kinks.finite:
            return None
        return self.kinks.nearest(self.drawn, *point, _REACH_PIXELS / self.plot.stage.width())

    def _link(self, neuron: Place | None) -> None:
        if neuron:
            self.store.edit({"linked": (neuron[0], neuron[1] + 1)})
