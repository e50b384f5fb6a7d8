"""Lays out the Workbench's panels."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from activation_lab.model.readings import Readings
from activation_lab.view.page import Controllers, Page
from activation_lab.view.pages.workbench.function.curves import Curves
from activation_lab.view.pages.workbench.function.sliders import SlidersPanel
from activation_lab.view.pages.workbench.training.settings_drawer import SettingsDrawer
from activation_lab.view.pages.workbench.training.training_card import TrainingCard
from activation_lab.view.panels.panel import Panel
from activation_lab.view.widgets.basics import as_control, row
from activation_lab.view.widgets.number_control import NumberControl

from .arrangement import arrange
from .function.functions import FunctionsPanel


class Workbench(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "workbench")
        self.selected = controllers.selected
        self.functions = FunctionsPanel(self.store)
        self.sliders = SlidersPanel(self.store, self.selected)
        self.curves = Curves(self.store, self.selected, self.sliders, self)
        self.training = TrainingCard(self.store, controllers.trainer)
        self.drawer: SettingsDrawer | None = None
        training = Panel(row(self.training))
        as_control(training, "training")
        self.set_panels(
            {"functions": self.functions, "sliders": self.sliders, **self.curves.panels, "train": training}, arrange
        )
        self.board.arranged.connect(self.curves.follow_arrangement)
        self.functions.formula_button.clicked.connect(self.curves.heading.begin_formula)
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
        self.choice.fill("train" if enlarged else "")

    def _show_settings(self, shown: bool) -> None:
        """The drawer lies over the curves, so the map and the loss stay in view while settings change."""
        if self.drawer is None:
            self.drawer = SettingsDrawer(self.store, lambda: self.training.settings_button.setChecked(False))
            self.drawer.setParent(self)
        self.drawer.setGeometry(0, 0, self.drawer.width(), self.height())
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
