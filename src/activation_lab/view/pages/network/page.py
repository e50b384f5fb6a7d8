"""The Network page: the diagram, the map and one view of the Workbench's network."""

from collections.abc import Callable, Mapping

from activation_lab.core.text.scaled_inputs import describe_linked_sliders
from activation_lab.model.lessons.readings import Readings
from activation_lab.view.page import Controllers, Page
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.training.panels import TrainingPanels

from .arrangement import arrange
from .controls import FunctionChoice, LinkedSliders
from .view_panel import ViewPanel


class NetworkPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "network")
        store = self.store
        self.training = TrainingPanels(controllers, self.choice)
        self._view_panel = ViewPanel(controllers)
        self.views = self._view_panel.views
        self.view = self._view_panel.show_view(store.experiment.network.view)
        own: dict[str, Panel | Callable[[], Panel]] = {
            "view": self._view_panel,
            "functions": FunctionChoice(store),
            "sliders": lambda: LinkedSliders(store, controllers.selected),
        }
        self.set_panels(self.training.panels | own, arrange)
        self.training.map.row_clicked.connect(self._pass_click)
        self._view_panel.view_changed.connect(self._follow_view)
        self.choice.changed.connect(self._follow_view)
        subscribe(self, store, self._show_view, self._shown_part)

    def readings(self) -> Mapping[str, float]:
        return Readings(self.store.lab, self.store.metrics, self.controllers.selected.neuron, None)

    def reset_view(self) -> None:
        self.view.reset_view()

    def _shown_part(self) -> object:
        now = self.store.experiment
        return now.network.view, now.linked, now.norm, self.store.lab.data

    def _show_view(self) -> None:
        self.view = self._view_panel.show_view(self.store.experiment.network.view)
        self._follow_view()

    def _follow_view(self) -> None:
        linked, in_view = self.store.experiment.linked, "view" in self.choice.shown
        unwanted = {"sliders": not linked, "map": in_view and self.view.shows_map}
        self.choice.leave_out(frozenset(name for name, out in unwanted.items() if out))
        self.training.map_panel.ring(self.view.picked_row if in_view else None)
        words = describe_linked_sliders(self.store.lab.data, self.controllers.selected.on_inputs)
        self.say(words if "sliders" in self.choice.shown else "")

    def _pass_click(self, row: int) -> None:
        if self.view.isVisible():
            self.view.row_clicked(row)
            self._follow_view()


build = NetworkPage
