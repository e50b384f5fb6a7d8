"""The Network page's own controls: the function, and the linked neuron's sliders."""

from functools import partial

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.text.scaled_inputs import scaled, scaling_word
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.settings import Number
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, column, label, row
from activation_lab.view.widgets.number_control import NumberControl


class FunctionChoice(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.combo = Combo("Activation", "The function that the hidden layers use.")
        self.combo.setObjectName("activation-choice")
        self.combo.currentIndexChanged.connect(lambda: store.edit({"activation": self.combo.currentData()}))
        as_control(self.combo, "activation")
        self.set_body(column(self.combo))
        subscribe(self, store, self._redraw, lambda: (store.experiment.activation, store.experiment.formulas))

    def _redraw(self) -> None:
        now = self._store.experiment
        self.combo.offer({key: now.function(key).label for key in now.function_keys}, now.activation)


class LinkedSliders(Panel):
    def __init__(self, store: Store, selected: SelectedNeuron) -> None:
        super().__init__()
        self._store, self._selected = store, selected
        self._name, self._units = label(kind="title"), label(kind="hint")
        self._units.setObjectName("linked-units-label")
        self.weight, self.bias = map(self._control, ("weight", "bias"))
        unlink = Button("Unlink", "Stop editing this neuron.", lambda: store.edit({"linked": ()}), "icon", "close")
        unlink.setObjectName("unlink-button")
        layout = row(
            column(STRETCH, self._name, self._units, STRETCH, spacing=0), self.weight, self.bias, unlink, spacing=16
        )
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.set_body(layout)
        subscribe(
            self, store, self._redraw, lambda: (selected.neuron, store.experiment.linked, store.lab.data), live=True
        )

    def _control(self, key: str) -> NumberControl:
        setting = SETTINGS[key]
        assert isinstance(setting, Number)
        control = NumberControl(self._store, setting, key, partial(self._set, key), sweeps=True)
        as_control(control, key)
        return control

    def _set(self, key: str, value: float, gesture: object) -> None:
        self._selected.set({key: value}, gesture)

    def _redraw(self) -> None:
        self._name.setText("h" + ".".join(map(str, self._store.experiment.linked)))
        data = self._store.lab.data
        self._units.setText(f"on {scaled(data, 'inputs')}")
        self._units.setVisible(self._selected.on_inputs and bool(scaling_word(data)))
        self.weight.show_value(self._selected.neuron.weight)
        self.bias.show_value(self._selected.neuron.bias)
