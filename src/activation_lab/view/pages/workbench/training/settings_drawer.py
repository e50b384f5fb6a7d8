"""The training settings, folded away until wanted."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import set_layer_activation
from activation_lab.core.data.features import FEATURES
from activation_lab.model.experiment import MOST_LAYERS, OWN_DATA, SAME, settings_in
from activation_lab.model.settings import Group
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import (
    STRETCH,
    Button,
    Card,
    Combo,
    as_control,
    boxed,
    column,
    frame,
    label,
    row,
    scrolling,
)
from activation_lab.view.widgets.bound import control_for, labelled, object_name

_LAYERS = "layer_activations"
_GROUPS = (Group.LEARNING, Group.NETWORK, Group.DATA, Group.MAP)
_ON_THE_PAGE = ("activation", "dataset")


class _LayerActivations(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._combos = store, list[Combo]()
        self._rows: list[QWidget] = []
        self._layout = column(spacing=4)
        self.setLayout(self._layout)
        as_control(self, _LAYERS)
        subscribe(
            self,
            store,
            self._redraw,
            lambda: (store.experiment.layer_keys, store.experiment.layer_activations, store.experiment.formulas),
        )

    def _add_row(self) -> None:
        layer = len(self._combos)
        combo = Combo(f"Layer {layer + 1} activation", "Give this hidden layer a function of its own.")
        combo.setObjectName(f"layer-{layer + 1}-choice")
        combo.currentIndexChanged.connect(lambda: set_layer_activation(self._store, layer, combo.currentData()))
        self._combos.append(combo)
        self._rows.append(boxed(labelled(f"Layer {layer + 1} uses", combo)))
        self._layout.addWidget(self._rows[-1])

    def _redraw(self) -> None:
        experiment = self._store.experiment
        while len(self._combos) < len(experiment.hidden):
            self._add_row()
        options = {SAME: "Chosen function"} | {key: experiment.function(key).label for key in experiment.function_keys}
        chosen = experiment.layer_activations + (SAME,) * MOST_LAYERS
        for layer, (combo, holder) in enumerate(zip(self._combos, self._rows, strict=True)):
            combo.offer(options, chosen[layer])
            holder.setVisible(layer < len(experiment.hidden))


class SettingsDrawer(Card):
    def __init__(self, store: Store, close: Callable[[], None]) -> None:
        super().__init__(width=318, kind="drawer")
        self._store = store
        self._holders: dict[str, QWidget] = {}
        body = column(spacing=5, margins=(12, 4))
        for group in _GROUPS:
            effect = "starts again" if group.restarts else "applies as it runs"
            body.addWidget(frame("rule"))
            body.addLayout(row(label(group.value.upper(), "section"), STRETCH, label(effect, "hint")))
            for key in [each for each in settings_in(group) if each not in _ON_THE_PAGE]:
                self._holders[key] = boxed(
                    column(_LayerActivations(store) if key == _LAYERS else control_for(store, key))
                )
                body.addWidget(self._holders[key])
        body.addStretch()
        self._close_button = Button("Close settings", "Fold the settings away (Esc).", close, "icon", "close")
        header = row(label("Training settings", "title"), STRETCH, self._close_button, margins=(12, 2))
        self.setLayout(column(header, scrolling(body), spacing=0, margins=(0, 5)))
        subscribe(self, store, self._hide_what_has_no_effect, lambda: store.lab.data)

    def take_focus(self) -> None:
        self._close_button.setFocus(Qt.FocusReason.TabFocusReason)

    def _hide_what_has_no_effect(self) -> None:
        lab = self._store.lab
        for key in ("noise", "samples"):
            self._holders[key].setVisible(lab.experiment.dataset != OWN_DATA)
        self._holders["features"].setVisible(len(lab.data.table.input_names) <= 2)
        for name, feature in FEATURES.items():
            if box := self.findChild(QWidget, object_name(f"features.{name}")):
                box.setEnabled(feature.inputs_needed <= len(lab.data.table.input_names))
