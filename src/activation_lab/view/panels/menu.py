"""The View menu's choice of panels, for whichever page is on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from .choice import PanelChoice


class PanelMenus:
    def __init__(self, view: QMenu, current: Callable[[], PanelChoice]) -> None:
        self._current = current
        self.panels, self.fill = view.addMenu("Pa&nels"), view.addMenu("&Fill the page with")
        self.panels.aboutToShow.connect(self._offer_panels)
        self.fill.aboutToShow.connect(self._offer_filling)

    def _offer_panels(self) -> None:
        choice = self._current()
        self.panels.clear()
        for name in choice.on_offer:
            shown = name in choice.shown
            action = _tick(self.panels, choice.declared[name].title, shown, partial(choice.tick, name, not shown))
            action.setEnabled(choice.shown != {name})
        self.panels.addSeparator()
        self.panels.addAction("The &usual panels", choice.show_usual)

    def _offer_filling(self) -> None:
        choice = self._current()
        self.fill.clear()
        for name in choice.on_offer:
            if choice.declared[name].driven_by:
                _tick(self.fill, choice.declared[name].title, name == choice.filling, partial(choice.toggle_fill, name))


def _tick(menu: QMenu, text: str, ticked: bool, run: Callable[[], None]) -> QAction:
    action = menu.addAction(text, run)
    action.setCheckable(True)
    action.setChecked(ticked)
    return action
