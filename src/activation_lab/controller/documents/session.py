"""Keeping a window's work on disk, so that neither closing nor a crash loses it."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from activation_lab.controller.store import Store
from activation_lab.core.data.table import Table
from activation_lab.files import session_file

from .file_work import FileTask, FileWork, is_large
from .kept_work import Restored, claim, describe, new_folder

AUTOSAVE_MS = 2000


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, store: Store, page: Callable[[], str], parent: QObject) -> None:
        super().__init__(parent)
        self._own, self._page = store.own, page
        self._folder = new_folder()
        self._lock: QLockFile | None = None
        self._table: tuple[Table | None, str | None] = (None, None)
        self._complained = self._closing = False
        self._written = self._state()
        self._work = FileWork(self)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.write)
        for signal in (store.changed, store.progressed, store.origin_changed):
            signal.connect(self._schedule)

    def take_over(self, restored: Restored) -> None:
        """Carry on in an earlier session's folder. What this window had written stays, as an earlier session."""
        self._work.finish()
        self._release()
        self._folder, self._lock = restored.folder, restored.lock
        self._table = restored.lab.experiment.table, restored.table_name
        # Written at once, so that a backup becomes this window's session.
        self._written = ()
        self.write()

    def write(self) -> None:
        """Does nothing if nothing has changed."""
        if self._work.busy or self._state() == self._written or not self._hold_folder():
            return
        lab = self._own.lab
        table = lab.experiment.table
        if table is not None and table is not self._table[0]:
            large = is_large(table) and not self._closing

            def written(name: str) -> None:
                self._table = table, name
                self.write()

            self._work.add(
                FileTask(session_file.write_table, (self._folder, table, large), large, written, self._complain)
            )
            return
        self._table = self._table if table else (None, None)
        self._write_state()

    def _write_state(self) -> None:
        lab, state = self._own.lab, self._state()

        def written(_: None) -> None:
            self._written, self._complained = state, False
            if self._state() != state:
                self._schedule()

        about, settings = describe(lab, self._own.origin, self._page()), replace(lab.experiment, table=None)
        arguments = self._folder, about, settings, lab.progress.as_saved(), self._table[1], self._closing
        large = is_large(progress=lab.progress) and not self._closing
        self._work.add(FileTask(session_file.write_state, arguments, large, written, self._complain))

    def flush(self) -> bool:
        """Write now, waiting if need be. Returns whether the work is safe."""
        self._closing = True
        self._work.finish()
        self.write()
        self._closing = False
        return self._state() == self._written

    def close(self) -> None:
        # The window closed last is the one to come back, so a kept session is stamped with the time again.
        self._written = () if self._lock else self._written
        self.flush()
        self._timer.stop()
        self._release()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _state(self) -> tuple[object, ...]:
        return self._own.lab.experiment, self._own.lab.progress, self._own.origin

    def _hold_folder(self) -> bool:
        if self._lock is None or not self._folder.is_dir():
            self._release()
            self._table = (None, None)
            with suppress(OSError):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                self._lock = claim(self._folder)
            if self._lock is None:
                self._complain(f"Cannot write to {self._folder}.")
        return self._lock is not None

    def _release(self) -> None:
        if self._lock:
            self._lock.unlock()
        self._lock = None

    def _complain(self, reason: str) -> None:
        if not self._complained:
            self._complained = True
            self.failed.emit(f"Your work is not being kept for next time, so save it yourself. {reason}")
