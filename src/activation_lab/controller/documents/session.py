"""Keeping each window's work on disk, so that neither closing nor a crash loses it.

Every window has a folder of its own, locked while it runs. A folder that nobody holds is an earlier session.
"""

import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from activation_lab.controller.paths import state_folder
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.files import session_file
from activation_lab.files.session_file import About
from activation_lab.model.lab import Lab

from .document import Document, Origin, stamp_of
from .file_work import FileTask, FileWork, is_large

AUTOSAVE_MS = 2000


def _sessions() -> Path:
    return state_folder() / "sessions"


def _claim(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    # A lock is stale only when its process has gone, however old it is.
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


@dataclass(frozen=True)
class Restored:
    folder: Path
    lock: QLockFile
    about: About
    lab: Lab
    table_name: str | None

    @property
    def origin(self) -> Origin:
        path = Path(self.about.path) if self.about.path else None
        if self.about.modified or stamp_of(path) != self.about.stamp:
            return Origin(path, self.about.stamp)
        return Origin.of(self.lab, path)


def earlier_sessions() -> list[tuple[Path, About]]:
    """Newest first. Of those with nothing unsaved worth keeping, all but the newest are cleared away."""
    found = []
    for folder in _sessions().glob("*"):
        if folder.suffix != ".damaged" and session_file.has_state(folder) and (lock := _claim(folder)):
            with suppress(InputError):
                found.append((folder, session_file.read_about(folder)))
            lock.unlock()
    found.sort(key=lambda each: -each[1].time)
    for folder, about in found[1:]:
        if not about.at_risk:
            shutil.rmtree(folder, ignore_errors=True)
    return found[:1] + [each for each in found[1:] if each[1].at_risk]


def restore(folder: Path) -> Restored:
    """Take an earlier session over. One that cannot be read is set aside, not deleted. Raises InputError."""
    if not (lock := _claim(folder)):
        raise InputError("That work is open in another window.")
    try:
        return Restored(folder, lock, *session_file.read_session(folder))
    except InputError as error:
        lock.unlock()
        with suppress(OSError):
            folder = folder.rename(folder.with_suffix(".damaged"))
        raise InputError(f"{error} Its files are kept in {folder}.") from None


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, page: Callable[[], str], parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._page = document, page
        self._folder = _sessions() / secrets.token_hex(6)
        self._lock: QLockFile | None = None
        self._table: tuple[Table | None, str | None] = (None, None)
        self._complained = self._closing = False
        self._written = self._state()
        self._work = FileWork(self)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.write)
        for signal in (document.store.changed, document.store.progressed, document.changed):
            signal.connect(self._schedule)

    def take_over(self, restored: Restored) -> None:
        """Carry on in an earlier session's folder. What this window had written stays, as an earlier session."""
        self._work.finish()
        self._release()
        self._folder, self._lock = restored.folder, restored.lock
        self._table = restored.lab.experiment.table, restored.table_name
        self._written = self._state()

    def write(self) -> None:
        """Does nothing if nothing has changed."""
        if self._work.busy or self._state() == self._written or not self._hold_folder():
            return
        lab = self._document.store.own_lab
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
        try:
            session_file.write_state(self._folder, self._about(), lab, self._table[1], self._closing)
        except (InputError, OSError) as error:
            self._complain(str(error))
            return
        self._written, self._complained = self._state(), False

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
        lab = self._document.store.own_lab
        return lab.experiment, lab.progress, self._document.origin

    def _about(self) -> About:
        document, lab = self._document, self._document.store.own_lab
        path = document.origin.path
        where = (str(path) if path else None, document.origin.stamp)
        return About(time.time(), lab.description, self._page(), *where, document.modified, bool(document.unsaved))

    def _hold_folder(self) -> bool:
        if self._lock is None or not self._folder.is_dir():
            self._release()
            self._table = (None, None)
            with suppress(OSError):
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                self._lock = _claim(self._folder)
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
