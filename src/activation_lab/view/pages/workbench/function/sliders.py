"""The neuron’s sliders: one above another or, when slim, in a row."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QBoxLayout

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import Experiment, parameter_key
from activation_lab.model.function_parameters import shown_function
from activation_lab.model.settings import Number
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import as_control, column, scrolling
from activation_lab.view.widgets.bound import object_name
from activation_lab.view.widgets.number_control import NumberControl

from .link_line import LinkLine

_MOST_EXTRA_SLIDERS_IN_VIEW = 2
_LEARNT_ALPHA_RANGE = (-2.0, 2.0)


class SlidersPanel(Panel):
    leak_overlaid = Signal()
    """α was moved while no curve used it, so Leaky ReLU has been overlaid."""

    def __init__(self, store: Store, selected: SelectedNeuron) -> None:
        super().__init__()
        self._store, self._selected, self._slim = store, selected, False
        self.weight, self.bias = (self._control(key, partial(self._set_neuron, key)) for key in ("weight", "bias"))
        self.alpha = self._control(parameter_key(LEAKY.name), self._set_alpha, "alpha")
        self._extras: dict[str, NumberControl] = {}
        self._extras_layout = column(spacing=6)
        self._extras_area = scrolling(self._extras_layout)
        self._extras_area.hide()
        if sheet := self._extras_area.widget():
            sheet.installEventFilter(self)
        self._link_line = LinkLine(store)
        self._sliders = column(self.weight, self.bias, self.alpha, self._extras_area)
        self.set_body(column(self._link_line, self._sliders, spacing=3))
        subscribe(self, store, self._show_extra_sliders, self._keys_with_sliders)
        subscribe(self, store, self._fit_alpha_range, lambda: store.experiment.learn_parameter)
        subscribe(self, store, self._show_values, self._values, live=True)

    def set_slim(self, slim: bool) -> None:
        self._link_line.set_slim(slim)
        if slim != self._slim:
            self._slim = slim
            self._sliders.setDirection(QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom)
            self._sliders.setSpacing(18 if slim else 6)
            for index, control in enumerate((self.weight, self.bias, self.alpha, self._extras_area)):
                self._sliders.setStretch(index, int(slim))
                self._sliders.setAlignment(control, Qt.AlignmentFlag.AlignBottom if slim else Qt.AlignmentFlag(0))
            self._fit_extras()

    def _control(self, key: str, commit: Callable[[float, object], None], name: str = "") -> NumberControl:
        setting, default = declaration(key), Experiment().value(key)
        assert isinstance(setting, Number)
        control = NumberControl(self._store, setting, name or object_name(key), commit, default, sweeps=True)
        as_control(control, name or key)
        return control

    def _set_neuron(self, key: str, value: float, gesture: object) -> None:
        self._selected.set({key: value}, gesture)

    def _set_alpha(self, value: float, gesture: object) -> None:
        overlays = self._store.experiment.overlays
        if LEAKY.name in (self._selected.neuron.activation.name, *overlays):
            self._selected.set_parameter(LEAKY.name, value, gesture)
            return
        one_step = gesture or self
        try:
            self._selected.set_parameter(LEAKY.name, value, one_step)
            self._store.edit({"overlays": [*overlays, LEAKY.name]}, one_step)
        finally:
            self._store.release(self)
        self.leak_overlaid.emit()

    def _fit_alpha_range(self) -> None:
        """A learnt α often goes below 0, and the handle must be able to follow it."""
        setting = declaration(parameter_key(LEAKY.name))
        assert isinstance(setting, Number)
        learnt = self._store.experiment.learn_parameter
        self.alpha.slider.set_stops(replace(setting, slider=_LEARNT_ALPHA_RANGE) if learnt else setting)

    def _keys_with_sliders(self) -> list[str]:
        """Those of the functions in use that have a parameter, other than Leaky ReLU."""
        now = self._store.experiment
        in_use = dict.fromkeys((now.activation, *now.layer_keys, *now.overlays))
        return [key for key in in_use if key != LEAKY.name and now.function(key).definition.parameter]

    def _values(self) -> dict[NumberControl, float]:
        neuron, parameters = self._selected.neuron, {LEAKY.name: self.alpha} | self._extras
        values = {control: shown_function(self._store.lab, key).parameter for key, control in parameters.items()}
        return values | {self.weight: neuron.weight, self.bias: neuron.bias}

    def _show_values(self) -> None:
        for control, value in self._values().items():
            control.show_value(value)

    def _show_extra_sliders(self) -> None:
        keys = self._keys_with_sliders()
        for key in self._extras.keys() - set(keys):
            gone = self._extras.pop(key)
            gone.hide()
            gone.deleteLater()
        for key in keys:
            if key not in self._extras:
                self._extras[key] = self._control(parameter_key(key), partial(self._selected.set_parameter, key))
                self._extras_layout.addWidget(self._extras[key])
        self._show_values()
        self._fit_extras()
        self._extras_area.setVisible(bool(keys))

    def _fit_extras(self) -> None:
        in_view = list(self._extras.values())[: 1 if self._slim else _MOST_EXTRA_SLIDERS_IN_VIEW]
        spacing = self._extras_layout.spacing()
        self._extras_area.setFixedHeight(max(sum(each.sizeHint().height() + spacing for each in in_view) - spacing, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A slider grows when its label takes a line of its own, or when it shows an error.
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit_extras()
        return False
