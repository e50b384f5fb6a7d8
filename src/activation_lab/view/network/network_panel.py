"""The network diagram under its heading."""

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import add_layer, remove_layer
from activation_lab.core.text.grammar import counted
from activation_lab.model.experiment import MOST_LAYERS
from activation_lab.view.controls import usable
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, as_control, boxed, column, label, row, unsized
from activation_lab.view.widgets.messages import ElidedLine, ErrorLine

from .diagram import Diagram


class NetworkPanel(Panel):
    def __init__(self, store: Store, selected: SelectedNeuron) -> None:
        super().__init__()
        self._store = store
        error = ErrorLine()
        self.diagram = Diagram(store, selected, error)
        self._count, self._hint = label(kind="muted"), ElidedLine("hint")
        unsized(self._hint)
        self._fewer = Button(
            "Remove a layer", "Remove the last hidden layer.", lambda: remove_layer(store), "icon", "minus"
        )
        self._more = Button(
            "Add a layer", "Add a hidden layer.", lambda: error.attempt(lambda: add_layer(store)), "icon", "plus"
        )
        self._fewer.setObjectName("remove-layer-button")
        self._more.setObjectName("add-layer-button")
        layers = boxed(row(self._fewer, self._count, self._more, spacing=1))
        as_control(layers, "hidden")
        self.diagram.may_resize = lambda: usable(layers)
        heading = row(label("Network", "title"), self._hint, layers, spacing=8)
        heading.setStretch(1, 1)
        layout = column(heading, error, self.diagram, spacing=0)
        layout.setStretch(2, 1)
        self.set_body(layout, heading)
        subscribe(self, store, self._redraw, lambda: len(store.experiment.hidden))

    def _redraw(self) -> None:
        count = len(self._store.experiment.hidden)
        self._count.setText(counted(count, "layer"))
        self._hint.say("click a neuron" if count else "no hidden layer")
        self._fewer.setEnabled(count > 0)
        self._more.setEnabled(count < MOST_LAYERS)
