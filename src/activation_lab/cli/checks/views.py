"""Checks every view of every page. Many are modules that are imported by name."""

from PySide6.QtWidgets import QAbstractButton

from activation_lab.model.figures.choice import VIEWS
from activation_lab.view.export.capture import figure_of
from activation_lab.view.export.figure import exportable_in
from activation_lab.view.export.formats import svg
from activation_lab.view.theme import LIGHT
from activation_lab.view.window import MainWindow

from .harness import let_events_run, open_window, require, require_drawn, wait_until


def views_draw() -> None:
    with open_window() as window:
        for page, setting in VIEWS.items():
            window.show_page(page)
            for view in setting.options:
                window.store.edit({f"{page}.view": view})
                _set_up(window)
                wait_until(lambda: not window.controllers.background.busy, f"the {view} view never finished its work")
                require_drawn(window.page, f"the {view} view")
                if plots := exportable_in(window.page):
                    require(b"</text>" in svg(figure_of(plots), LIGHT), f"the figure of the {view} view is blank")


def _set_up(window: MainWindow) -> None:
    """A view that does not suit the network offers one that it does suit."""
    let_events_run()
    for button in window.page.findChildren(QAbstractButton, "view-set-up-button"):
        if button.isVisible():
            button.click()
            let_events_run()
            require(not button.isVisible(), f"“{button.text()}” did not set the view up")
