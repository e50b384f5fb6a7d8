"""Lays out the Workbench's cards."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from activation_lab.model.readings import Readings
from activation_lab.view.page import Controllers, Page
from activation_lab.view.pages.workbench.function.curves_card import CurvesCard
from activation_lab.view.pages.workbench.function.neuron_card import NeuronCard
from activation_lab.view.pages.workbench.training.settings_drawer import SettingsDrawer
from activation_lab.view.pages.workbench.training.training_card import TrainingCard
from activation_lab.view.widgets.basics import as_control
from activation_lab.view.widgets.number_control import NumberControl


class Workbench(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.selected = controllers.selected
        self.neuron_card = NeuronCard(self.store, self.selected)
        self.curves = CurvesCard(self.store, self.selected, self.neuron_card)
        self.training = TrainingCard(self.store, controllers.trainer)
        self.drawer: SettingsDrawer | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        for place, card in enumerate((self.neuron_card, self.curves, self.training)):
            self._grid.addWidget(card, 0, place)
        # Unlike a column's stretch, a card's own lapses while the card is hidden.
        for card, name, share in ((self.curves, "curves", 59), (self.training, "training", 41)):
            policy = card.sizePolicy()
            policy.setHorizontalStretch(share)
            card.setSizePolicy(policy)
            as_control(card, name)
        self.neuron_card.formula_button.clicked.connect(self.curves.heading.begin_formula)
        self.curves.described.connect(self.say)
        self.curves.probe_moved.connect(self.readings_changed)
        self.training.settings_button.toggled.connect(self._show_settings)
        self.training.enlarge_button.toggled.connect(self._enlarge)

    def reset_view(self) -> None:
        self.curves.reset_view()

    def tidy(self) -> None:
        for control in self.findChildren(NumberControl):
            control.stop_sweep()
        self.training.settings_button.setChecked(False)
        self.training.enlarge_button.setChecked(False)
        self.training.details.show_tab("loss")
        self.training.data_panel.stop_painting()
        self.curves.set_probe(None)
        self.reset_view()

    def set_probe(self, x: float) -> None:
        self.curves.set_probe(x)

    def readings(self) -> Mapping[str, float]:
        return Readings(self.store.lab, self.store.metrics, self.selected.neuron, self.curves.function_plot.probe)

    def _enlarge(self, enlarged: bool) -> None:
        self.neuron_card.setVisible(not enlarged)
        self.curves.setVisible(not enlarged)

    def _show_settings(self, shown: bool) -> None:
        """The drawer lies over the curves, so the map and the loss stay in view while settings change."""
        if self.drawer is None:
            self.drawer = SettingsDrawer(self.store, lambda: self.training.settings_button.setChecked(False))
            self._grid.addWidget(self.drawer, 0, 1, Qt.AlignmentFlag.AlignRight)
        had_focus = self.drawer.isAncestorOf(self.focusWidget() or self)
        self.drawer.setVisible(shown)
        self.drawer.raise_()
        button = self.training.settings_button
        # A lesson that opens the drawer leaves the focus on its own buttons.
        if shown and (button.hasFocus() or button.underMouse()):
            self.drawer.take_focus()
        elif had_focus and not shown:
            button.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.training.settings_button.isChecked():
            self.training.settings_button.setChecked(False)
        else:
            super().keyPressEvent(event)


build = Workbench
