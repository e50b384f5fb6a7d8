"""The window's side of keeping work between launches: restoring it, and offering what earlier windows left."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu

from activation_lab.controller.documents.session import Autosave, Restored, earlier_sessions, restore
from activation_lab.core.errors import InputError
from activation_lab.view.menus import add_action
from activation_lab.view.pages import PAGES
from activation_lab.view.widgets.menu_text import as_menu_text
from activation_lab.view.window import MainWindow

from . import questions
from .commands import FileCommands

_MOST_OFFERED = 20


class AutosaveCommands(QObject):
    def __init__(self, window: MainWindow, commands: FileCommands) -> None:
        super().__init__(window)
        self._window, self._commands, self._document = window, commands, commands.document
        self._may_lose = False
        self.autosave = Autosave(self._document, lambda: window.page_key, self)
        self.autosave.failed.connect(commands.notice.warn)
        self.earlier = QMenu("Recover &unsaved work", window.menus.file)
        self.earlier.aboutToShow.connect(self._list_earlier)
        window.menus.file.insertMenu(commands.after_recent, self.earlier)
        window.closing.connect(self.autosave.close)
        window.installEventFilter(self)

    def resume(self, restored: Restored) -> None:
        """For a window that was built with this session's lab."""
        self._document.adopt(restored.origin)
        self._settle_in(restored)
        more = any(about.at_risk for _, about in earlier_sessions())
        if restored.about.modified or restored.about.path or more:
            text = "This is where you left off." + " There is more under File, Recover unsaved work." * more
            self._commands.notice.tell(text, ("Start afresh", "Start a new experiment (Ctrl+N).", self._commands.new))

    def _settle_in(self, restored: Restored) -> None:
        self.autosave.take_over(restored)
        if restored.about.page in PAGES:
            self._window.show_page(restored.about.page)

    def _list_earlier(self) -> None:
        self.earlier.clear()
        for folder, about in [each for each in earlier_sessions() if each[1].modified][:_MOST_OFFERED]:
            text = f"{datetime.fromtimestamp(about.time):%d %b %H:%M}: {about.description}"
            add_action(self.earlier, as_menu_text(text), partial(self._recover, folder))
        if self.earlier.isEmpty():
            self.earlier.addAction("None").setEnabled(False)

    def _recover(self, folder: Path) -> None:
        """Nothing needs asking: the work on screen takes its place in the same list."""
        self._commands.lessons.player.leave()
        self._window.trainer.pause()
        try:
            if self._document.unsaved and not self.autosave.flush():
                raise InputError("The work on screen could not be put aside. Save it first.")
            restored = restore(folder)
        except InputError as error:
            self._commands.notice.warn(str(error))
            return
        self._document.replace(restored.lab, restored.origin, "recover work")
        self._settle_in(restored)

    def _close_anyway(self) -> None:
        self._may_lose = True
        self._window.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Closing asks only if the work cannot be kept, as on a full disk."""
        if event.type() != QEvent.Type.Close or self._may_lose:
            return False
        self._window.trainer.pause()
        if not self._document.unsaved or self.autosave.flush():
            return False
        event.ignore()
        self._commands.lessons.player.leave()
        save = partial(self._commands.save, self._close_anyway)
        questions.save_or_discard(self._window, self._document, save, self._close_anyway)
        return True
