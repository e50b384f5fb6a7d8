"""Lays out the By hand view."""

from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.widgets.basics import column

from .tables import ByHand


class ByHandView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.tables = ByHand(self.store)
        self.set_body(column(self.tables))

    def redraw(self) -> str:
        return ""
