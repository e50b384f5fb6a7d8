"""The training settings. The advanced ones are folded away."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import set_layer_activation
from activation_lab.core.data.features import FEATURES
from activation_lab.model.experiment import MOST_LAYERS, OWN_DATA, SAME, SETTINGS, Experiment, settings_in
from activation_lab.model.settings import Group
from activation_lab.view.panels.choice import PanelChoice
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import (
    STRETCH,
    Button,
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
_ON_THE_PAGE = ("activation", "dataset", "learning_rate")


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
        options = {SAME: "As chosen"} | {key: experiment.function(key).label for key in experiment.function_keys}
        chosen = experiment.layer_activations + (SAME,) * MOST_LAYERS
        for layer, (combo, holder) in enumerate(zip(self._combos, self._rows, strict=True)):
            combo.offer(options, chosen[layer])
            holder.setVisible(layer < len(experiment.hidden))


class SettingsPanel(Panel):
    def __init__(self, store: Store, choice: PanelChoice, opener: QAbstractButton) -> None:
        super().__init__()
        self._store, self._choice, self._opener = store, choice, opener
        self._holders: dict[str, QWidget] = {}
        keys = [key for key in settings_in(*_GROUPS) if key not in _ON_THE_PAGE]
        self._advanced_keys = [key for key in keys if SETTINGS[key].advanced]
        self._advanced = boxed(self._sections(self._advanced_keys))
        self._advanced.hide()
        self.more = Button("Advanced", "Show or hide the settings that are less often needed.", kind="link")
        self.more.setObjectName("advanced-button")
        self.more.setCheckable(True)
        self.more.toggled.connect(self._advanced.setVisible)
        as_control(self.more, "advanced")
        usual = self._sections([key for key in keys if key not in self._advanced_keys])
        body = column(usual, frame("rule"), row(self.more, STRETCH), self._advanced, STRETCH, spacing=5)
        body.setContentsMargins(0, 0, 4, 0)
        self._close_button = Button("Close settings", "Fold the settings away (Esc).", self._close, "icon", "close")
        header = row(label("Training settings", "title"), STRETCH, self._close_button)
        self.set_body(column(header, scrolling(body), spacing=2))
        subscribe(self, store, self._hide_what_has_no_effect, lambda: (store.lab.data, store.lab.picture_side))
        subscribe(self, store, self._unfold_if_in_use, self._advanced_in_use)

    def _sections(self, keys: list[str]) -> QLayout:
        body = column(spacing=5)
        for group in _GROUPS:
            if members := [key for key in keys if SETTINGS[key].group is group]:
                effect = "starts again" if group.restarts else "applies as it runs"
                body.addWidget(frame("rule"))
                body.addLayout(row(label(group.value.upper(), "section"), STRETCH, label(effect, "hint")))
            for key in members:
                control = _LayerActivations(self._store) if key == _LAYERS else control_for(self._store, key)
                self._holders[key] = boxed(column(control))
                body.addWidget(self._holders[key])
        return body

    def _advanced_in_use(self) -> bool:
        return any(self._store.experiment.value(key) != Experiment().value(key) for key in self._advanced_keys)

    def _unfold_if_in_use(self) -> None:
        """A setting that shapes the result is never out of sight."""
        if self._advanced_in_use():
            self.more.setChecked(True)

    def _close(self) -> None:
        self._choice.tick("settings", False)
        self._opener.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        # A lesson that opens the settings leaves the focus on its own buttons.
        if self._opener.hasFocus():
            self._close_button.setFocus(Qt.FocusReason.TabFocusReason)

    def _hide_what_has_no_effect(self) -> None:
        lab = self._store.lab
        for key in ("noise", "samples"):
            self._holders[key].setVisible(lab.experiment.dataset != OWN_DATA)
        for key in ("show_test", "hard_map"):
            self._holders[key].setVisible(not lab.picture_side)
        self._holders["features"].setVisible(len(lab.data.table.input_names) <= 2)
        for name, feature in FEATURES.items():
            if box := self.findChild(QWidget, object_name(f"features.{name}")):
                box.setEnabled(feature.inputs_needed <= len(lab.data.table.input_names))
