"""Lays out the Network page."""

from PySide6.QtWidgets import QStackedWidget

from activation_lab.view.network.network_panel import NetworkPanel
from activation_lab.view.page import Controllers, Page
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Card, column, row
from activation_lab.view.widgets.bound import segments_for

from .views import build_view
from .views.base import NetworkView


class NetworkPage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.views: dict[str, NetworkView] = {}
        self._stack = QStackedWidget()
        left, right = Card(), Card()
        left.setLayout(column(NetworkPanel(self.store), margins=(12, 8)))
        right.setLayout(column(row(segments_for(self.store, "network.view"), STRETCH), self._stack, margins=(12, 8)))
        layout = row(left, right, spacing=8)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        subscribe(self, self.store, self._show_view, lambda: self.store.experiment.network.view)

    def _show_view(self) -> None:
        key = self.store.experiment.network.view
        if key not in self.views:
            self.views[key] = build_view(key, self.controllers)
            self._stack.addWidget(self.views[key])
        self._stack.setCurrentWidget(self.views[key])


build = NetworkPage
