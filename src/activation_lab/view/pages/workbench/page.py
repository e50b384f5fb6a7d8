"""Lays out the Workbench's panels."""

from collections.abc import Mapping

from activation_lab.model.lessons.readings import Readings
from activation_lab.view.page import Controllers, Page
from activation_lab.view.pages.workbench.function.curves import Curves
from activation_lab.view.pages.workbench.function.functions import FunctionsPanel
from activation_lab.view.pages.workbench.function.sliders import SlidersPanel
from activation_lab.view.subscription import subscribe
from activation_lab.view.training.panels import TrainingPanels
from activation_lab.view.widgets.basics import as_control
from activation_lab.view.widgets.number_control import NumberControl

from .arrangement import arrange


class Workbench(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "workbench")
        self.selected = controllers.selected
        self.functions = FunctionsPanel(self.store)
        self.sliders = SlidersPanel(self.store, self.selected)
        self.curves = Curves(self.store, self.selected, self.sliders, self)
        self.training = TrainingPanels(controllers, self.choice)
        self._description = ""
        own = {"functions": self.functions, "sliders": self.sliders, **self.curves.panels}
        self.set_panels(self.training.panels | own, lambda room: arrange(room, self._keeps_sliders()))
        subscribe(self, self.store, self.board.arrange, self._keeps_sliders)
        as_control(self.board.buttons["network"], "enlarge")
        self.board.arranged.connect(self.curves.follow_arrangement)
        self.functions.advising_changed.connect(self.curves.heading.set_advised_elsewhere)
        self.functions.formula_button.clicked.connect(self.curves.heading.begin_formula)
        self.curves.described.connect(self._describe)
        for signal in (self.choice.changed, self.board.arranged):
            signal.connect(lambda: self._describe(self._description))
        self.choice.changed.connect(lambda: self.functions.allow_advice(self.choice.advises))
        self.curves.probe_moved.connect(self.readings_changed)

    def reset_view(self) -> None:
        self.curves.reset_view()

    def tidy(self) -> None:
        for control in self.findChildren(NumberControl):
            control.stop_sweep()
        self.choice.fill("")
        self.choice.tick("settings", False)
        self.training.data_panel.stop_painting()
        self.curves.set_probe(None)
        self.curves.refit()

    def set_probe(self, x: float) -> None:
        self.curves.set_probe(x)

    def readings(self) -> Mapping[str, float]:
        return Readings(self.store.lab, self.store.metrics, self.selected.neuron, self.curves.function_plot.probe)

    def _keeps_sliders(self) -> bool:
        """A linked neuron's show their effect on the map, and a lesson may be about them."""
        return bool(self.store.experiment.linked) or self.store.in_lesson

    def _describe(self, description: str) -> None:
        """It speaks of the curve and its sliders, so it is left unsaid while they are away."""
        self._description = description
        in_view = not (self.curves.panels["function"].isHidden() or self.sliders.isHidden())
        hidden = self.choice.hidden_controls
        self.say(description if in_view and self.choice.advises and not hidden >= {"weight", "bias"} else "")


build = Workbench
