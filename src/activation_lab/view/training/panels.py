"""One page's set of training panels."""

from collections.abc import Callable

from activation_lab.view.network.network_panel import NetworkPanel
from activation_lab.view.page import Controllers
from activation_lab.view.panels.choice import PanelChoice
from activation_lab.view.panels.panel import Panel
from activation_lab.view.widgets.basics import as_control

from .data_panel import DataPanel
from .loss_panel import LossPanel
from .map_panel import MapPanel
from .settings_panel import SettingsPanel
from .train_panel import TrainPanel


class TrainingPanels:
    def __init__(self, controllers: Controllers, choice: PanelChoice) -> None:
        self._store, self._choice = controllers.store, choice
        self.train = TrainPanel(self._store, controllers.trainer, choice)
        self.map_panel = MapPanel(controllers)
        self.map = self.map_panel.map
        self.data_panel = DataPanel(self._store, controllers.trainer, self.map)
        self.network = NetworkPanel(self._store, controllers.selected)
        built = {"train": self.train, "map": self.map_panel, "metrics": self.data_panel, "network": self.network}
        for panel in built.values():
            as_control(panel, "training")
        self.panels: dict[str, Panel | Callable[[], Panel]] = {**built, "loss": self._loss, "settings": self._settings}

    def _loss(self) -> Panel:
        panel = LossPanel(self._store)
        as_control(panel, "training")
        return panel

    def _settings(self) -> Panel:
        return SettingsPanel(self._store, self._choice, self.train.settings_button)
