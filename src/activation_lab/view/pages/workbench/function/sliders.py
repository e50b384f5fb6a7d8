"""The neuron’s sliders: one above another or, when slim, in a row."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.model.experiment import SETTINGS, Experiment, parameter_key
from activation_lab.model.settings import Number
from activation_lab.view.controls import usable
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, label, row, scrolling
from activation_lab.view.widgets.bound import number_for
from activation_lab.view.widgets.messages import Banner
from activation_lab.view.widgets.number_control import NumberControl

_NEURON = ("weight", "bias")
_MOST_EXTRA_SLIDERS_IN_VIEW = 2


class SlidersPanel(Panel):
    def __init__(self, store: Store, selected: SelectedNeuron) -> None:
        super().__init__()
        self._store, self._selected = store, selected
        self.weight, self.bias = map(self._neuron_control, _NEURON)
        self.alpha = number_for(store, parameter_key(LEAKY.name), resets=True, sweeps=True, name="alpha")
        self._extras: dict[str, NumberControl] = {}
        self._extras_layout = column(spacing=6)
        self._extras_area = scrolling(self._extras_layout)
        unlink = Button("Unlink", "Go back to the free curve.", lambda: store.edit({"linked": ()}), "icon", "close")
        unlink.setObjectName("unlink-button")
        self._link_banner = Banner("info", unlink)
        reset = Button("Reset", "Set the weight to 1 and the bias to 0.", self._reset, "link")

        self._heading = boxed(row(label("NEURON", "section"), STRETCH, reset))
        self._sliders = column(self.weight, self.bias, self.alpha, self._extras_area)
        self.set_body(column(self._heading, self._sliders, self._link_banner))
        subscribe(self, store, self._show_functions, self._function_settings)
        subscribe(self, store, self._show_neuron, lambda: selected.neuron, live=True)

    def set_slim(self, slim: bool) -> None:
        direction = QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom
        if direction != self._sliders.direction():
            self._heading.setVisible(not slim)
            self._sliders.setDirection(direction)
            self._sliders.setSpacing(18 if slim else 6)

    def _neuron_control(self, key: str) -> NumberControl:
        setting = SETTINGS[key]
        assert isinstance(setting, Number)
        control = NumberControl(
            self._store,
            setting,
            key,
            lambda value, gesture: self._selected.set({key: value}, gesture),
            Experiment().value(key),
            sweeps=True,
        )
        as_control(control, key)
        return control

    def _reset(self) -> None:
        self.weight.stop_sweep()
        self.bias.stop_sweep()
        if free := [key for key, control in zip(_NEURON, (self.weight, self.bias), strict=True) if usable(control)]:
            self._selected.set({key: Experiment().value(key) for key in free})

    def _function_settings(self) -> object:
        now = self._store.experiment
        return now.activation, now.overlays, now.formulas, now.layer_keys, now.linked

    def _show_neuron(self) -> None:
        neuron = self._selected.neuron
        self.weight.show_value(neuron.weight)
        self.bias.show_value(neuron.bias)

    def _show_functions(self) -> None:
        experiment = self._store.experiment
        in_use = dict.fromkeys((experiment.activation, *experiment.layer_keys, *experiment.overlays))
        for part in self.alpha.findChildren(QWidget):
            part.setEnabled(LEAKY.name in in_use)
        self._show_extra_sliders(
            [key for key in in_use if key != LEAKY.name and experiment.function(key).definition.parameter]
        )
        linked = ".".join(map(str, experiment.linked))
        self._link_banner.say(f"Linked to neuron h{linked}. The sliders edit the live network." if linked else "")

    def _show_extra_sliders(self, keys: list[str]) -> None:
        for key in self._extras.keys() - set(keys):
            gone = self._extras.pop(key)
            gone.hide()
            gone.deleteLater()
        for key in keys:
            if key not in self._extras:
                self._extras[key] = number_for(self._store, parameter_key(key), resets=True, sweeps=True)
                self._extras_layout.addWidget(self._extras[key])
        each_height = self.alpha.sizeHint().height() + self._extras_layout.spacing()
        self._extras_area.setFixedHeight(each_height * min(len(keys), _MOST_EXTRA_SLIDERS_IN_VIEW))
        self._extras_area.setVisible(bool(keys))
