"""The list of unsaved work that is kept on disk, to open or to delete."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import PureWindowsPath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from activation_lab.controller.documents.kept_work import Kept, delete, recoverable
from activation_lab.core.text.grammar import counted
from activation_lab.view.widgets.basics import STRETCH, Button, Card, column, explain, label, plain_tooltip, row
from activation_lab.view.widgets.messages import Banner, ErrorLine


def _entry(kept: Kept) -> str:
    about = kept.about
    # The path may be another system's, and this kind splits at either slash.
    name = f"{PureWindowsPath(about.path).name}: " if about.path else ""
    where = f" (on {kept.computer}; opens as a copy)" if kept.computer else ""
    return f"{datetime.fromtimestamp(about.time):%d %b %H:%M}    {name}{about.description}{where}"


class RecoverDialog(QDialog):
    def __init__(self, parent: QWidget, recover: Callable[[Kept], object]) -> None:
        super().__init__(parent)
        self._recover = recover
        self.setObjectName("recover-dialog")
        self.setWindowTitle("Recover unsaved work")
        self._words, self._error = label(wrap=True), ErrorLine()
        self._list = QListWidget()
        self._list.setSpacing(2)
        card = Card()
        card.setLayout(column(self._list, margins=(6, 6)))
        self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        explain(self._list, "Unsaved work", "Newest first. Shift or Ctrl selects several, to delete.")
        self._open = Button("Open", "Open it. Unsaved work on screen joins this list.", self._open_selected, "primary")
        self._open.setDefault(True)
        self._delete = Button("Delete…", "Delete the selected work.", self._ask_to_delete)
        confirm = Button("Delete", "This cannot be undone.", self._delete_selected, "link")
        self._question = Banner("warning", confirm, Button("Keep", "Delete nothing.", self._follow_selection, "link"))
        close = Button("Close", "Close this list (Esc).", self.reject)
        self._list.setObjectName("recover-list")
        for name, button in {"open": self._open, "delete": self._delete, "confirm": confirm, "close": close}.items():
            button.setObjectName(f"recover-{name}-button")
        buttons = row(self._delete, STRETCH, close, self._open)
        self.setLayout(column(self._words, card, self._question, self._error, buttons, spacing=8, margins=(14, 12)))
        self._list.itemSelectionChanged.connect(self._follow_selection)
        self._list.itemDoubleClicked.connect(self._open_selected)
        self.finished.connect(self.deleteLater)
        line = self.fontMetrics().height()
        self.resize(min(42 * line, parent.width()), min(22 * line, parent.height()))
        self._fill()

    def _fill(self) -> None:
        self._list.clear()
        self._kept = recoverable()
        for place, text in enumerate(map(_entry, self._kept)):
            self._list.addItem(text)
            self._list.item(place).setToolTip(plain_tooltip(text))
        self._list.setCurrentRow(0)
        listed = "Work that earlier windows left unsaved, and data or long training that a change replaced."
        self._words.setText(listed if self._kept else "There is no unsaved work to recover.")
        self._list.setFocus()
        self._follow_selection()

    def _selected(self) -> list[Kept]:
        return [self._kept[index.row()] for index in self._list.selectedIndexes()]

    def _follow_selection(self) -> None:
        count = len(self._list.selectedIndexes())
        self._open.setEnabled(count == 1)
        self._delete.setEnabled(count > 0)
        self._question.say("")

    def _open_selected(self) -> None:
        for kept in self._selected()[:1]:
            self.accept()
            self._recover(kept)

    def _ask_to_delete(self) -> None:
        self._question.say(f"Delete {counted(len(self._selected()), 'entry', 'entries')}? This cannot be undone.")

    def _delete_selected(self) -> None:
        for kept in self._selected():
            if not self._error.attempt(partial(delete, kept)):
                break
        self._fill()
