"""One of the Network page's views, under the tabs that choose it."""

from PySide6.QtCore import Signal

from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, as_control, column, row
from activation_lab.view.widgets.bound import segments_for

from .views import build_view


class ViewPanel(Panel):
    view_changed = Signal()
    """Another view is on show, or this one has been redrawn."""

    def __init__(self, controllers: Controllers) -> None:
        super().__init__()
        self._controllers = controllers
        self.views: dict[str, NetworkView] = {}
        self.tabs = segments_for(controllers.store, "network.view")
        for key, button in self.tabs.buttons.items():
            button.setObjectName(f"{key.replace('_', '-')}-tab")
            as_control(button, f"{key}_tab")
        heading = row(self.tabs, STRETCH)
        self._layout = column(heading, spacing=4)
        self.set_body(self._layout, heading)
        subscribe(self, controllers.store, self._offer_gate, self._gate_wanted)
        self._offer_gate()

    def _gate_wanted(self) -> bool:
        experiment = self._controllers.store.experiment
        return experiment.gated or experiment.network.view == "gate"

    def _offer_gate(self) -> None:
        self.tabs.buttons["gate"].setVisible(self._gate_wanted())

    def show_view(self, key: str) -> NetworkView:
        for other in self.views.keys() - {key}:
            self.views[other].hide()
        if key not in self.views:
            self.views[key] = build_view(key, self._controllers)
            self.views[key].redrawn.connect(self.view_changed)
            self._layout.addWidget(self.views[key], 1)
        self.views[key].show()
        return self.views[key]
