"""The Edit menu's ways into the Workbench: typing a formula, and painting points."""

from functools import partial

from PySide6.QtCore import QObject

from activation_lab.model.painting import can_paint_on
from activation_lab.view.documents import questions
from activation_lab.view.documents.commands import FileCommands
from activation_lab.view.menus import add_action
from activation_lab.view.window import MainWindow

from .page import Workbench


class WorkbenchCommands(QObject):
    def __init__(self, window: MainWindow, files: FileCommands) -> None:
        super().__init__(window)
        self._window, self._files = window, files
        formula = add_action(window.menus.edit, "Type a &formula", self._type_formula, "Ctrl+F")
        formula.setProperty("control", "formulas")
        paint = add_action(window.menus.edit, "P&aint points", self._ask_to_paint)
        paint.setProperty("control", "dataset")
        paint.setObjectName("paint-action")

    def _show_workbench(self) -> Workbench:
        self._window.show_page("workbench")
        page = self._window.page
        assert isinstance(page, Workbench)
        return page

    def _type_formula(self) -> None:
        page = self._show_workbench()
        page.tidy()
        for name in ("functions", "equation"):
            page.choice.tick(name)
        self._window.controls.press("formulas")

    def _ask_to_paint(self) -> None:
        """There is room for one table, so painting on anything else replaces it."""
        store, files = self._window.store, self._files
        if store.in_lesson:
            self._paint()
        elif "table" in files.document.worth_saving and not can_paint_on(store.lab.data):
            questions.save_or_discard(self._window, files.document, partial(files.save, self._paint), self._paint)
        else:
            if note := files.unused_table_note():
                # A notice that went away by itself would move the map in the middle of a stroke.
                files.notice.warn(f"There is room for one table. {note}")
            self._paint()

    def _paint(self) -> None:
        page = self._show_workbench()
        for name in ("map", "metrics"):
            page.choice.tick(name)
        page.training.data_panel.start_painting()
