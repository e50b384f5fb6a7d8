"""The window's side of keeping work between launches: restoring it, and offering what earlier windows left."""

from functools import partial

from PySide6.QtCore import QEvent, QObject

from activation_lab.controller.documents.backups import Backups
from activation_lab.controller.documents.file_work import FileTask
from activation_lab.controller.documents.kept_work import Kept, Restored, recoverable, restore
from activation_lab.controller.documents.session import Autosave
from activation_lab.controller.training.network_edits import choose_data
from activation_lab.core.errors import InputError
from activation_lab.files import session_file
from activation_lab.model.experiment import OWN_DATA
from activation_lab.model.pages import PAGES
from activation_lab.view.menus import add_action
from activation_lab.view.window import MainWindow

from . import questions
from .commands import FileCommands


class AutosaveCommands(QObject):
    def __init__(self, window: MainWindow, commands: FileCommands) -> None:
        super().__init__(window)
        self._window, self._commands, self._document = window, commands, commands.document
        self._may_lose = False
        self.autosave = Autosave(window.store, lambda: window.page_key, self)
        backups = Backups(window.store, self)
        for keeper in (self.autosave, backups):
            keeper.failed.connect(commands.notice.warn)
            window.closing.connect(keeper.close)
        action = add_action(window.menus.file, "Recover &unsaved work…", self.offer, before=commands.after_recent)
        action.setObjectName("recover-action")
        window.installEventFilter(self)

    def resume(self, restored: Restored | None) -> None:
        """For a window that was built with the last session's lab, if there was one."""
        notice, others = self._commands.notice, recoverable()
        if restored and (restored.about.modified or restored.about.path or others):
            more = " There is more under File, Recover unsaved work." if others else ""
            afresh = "Start afresh", "Start a new experiment (Ctrl+N).", self._commands.new
            notice.tell(f"This is where you left off.{more}", afresh)
        # Work from another computer is pointed out until newer work has been done here.
        if others and (not restored or (others[0].computer and others[0].about.time > restored.about.time)):
            where = "another computer" if others[0].computer else "an earlier window"
            notice.tell(f"There is unsaved work from {where}.", ("Recover…", "List the unsaved work.", self.offer))
        if restored:
            self._window.store.set_origin(restored.origin)
            self._take_over(restored)

    def offer(self) -> None:
        from .recover_dialog import RecoverDialog

        RecoverDialog(self._window, self._read_then_recover).open()

    def _read_then_recover(self, kept: Kept) -> None:
        """Large work takes seconds to read. If reading fails, `recover` meets the same fault and deals with it."""
        done = partial(self.recover, kept)
        self._document.work.add(FileTask(session_file.read_session, (kept.folder,), True, done, lambda _: done()))

    def recover(self, kept: Kept, read_ahead: session_file.Session | None = None) -> None:
        """Nothing needs asking: the work on screen takes its place in the same list."""
        self._commands.lessons.player.leave()
        self._window.trainer.pause()
        self._commands.notice.clear()
        try:
            if not self.autosave.flush() and self._document.unsaved:
                raise InputError("The work on screen could not be kept. Save it first.")
            restored = restore(kept, read_ahead)
        except InputError as error:
            self._commands.notice.warn(str(error))
            return
        self._document.replace(restored.lab, restored.origin, "recover work")
        self._take_over(restored)

    def _take_over(self, restored: Restored) -> None:
        if restored.about.page in PAGES:
            self._window.show_page(restored.about.page)
        self.autosave.take_over(restored)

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
        if not self._document.worth_saving:
            # Only a table that is not in use is at stake, and a save holds it only once it is.
            choose_data(self._window.store, {"dataset": OWN_DATA})
        save = partial(self._commands.save, self._close_anyway)
        questions.save_or_discard(self._window, self._document, save, self._close_anyway)
        return True
