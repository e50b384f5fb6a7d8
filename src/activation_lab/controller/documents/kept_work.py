"""The work that is kept on disk: listing it, taking it over and deleting it.

Every window has a folder of its own, locked while it runs. The other folders are earlier sessions and backups.
"""

import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from activation_lab.controller.paths import state_folder
from activation_lab.controller.work import Origin
from activation_lab.core.errors import InputError
from activation_lab.files import session_file
from activation_lab.files.session_file import About
from activation_lab.model.lab import Lab

from .document import unsaved_in, unused_table

_LOCK = "lock"
_IN_USE = "That work is open in another window."


@dataclass(frozen=True)
class Kept:
    folder: Path
    about: About
    computer: str
    """The other computer that holds its lock, if one does. Whether its window still runs cannot be known."""

    @property
    def unsaved(self) -> bool:
        return self.about.modified or self.about.at_risk

    @property
    def is_session(self) -> bool:
        """Whether a window on this computer ended with it, so that a launch may carry on from it."""
        return not (self.about.backup_of or self.computer)


@dataclass(frozen=True)
class Restored:
    folder: Path
    lock: QLockFile
    about: About
    lab: Lab
    table_name: str | None

    @property
    def origin(self) -> Origin:
        about, lab = self.about, self.lab
        path = Path(about.path) if about.path else None
        if about.modified:
            return Origin(path, about.stamp)
        saved_table = None if about.at_risk else lab.experiment.table
        return replace(Origin.of(lab, path), stamp=about.stamp, table=saved_table).checked()


def sessions_folder() -> Path:
    return state_folder() / "sessions"


def new_folder() -> Path:
    return sessions_folder() / secrets.token_hex(6)


def claim(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / _LOCK))
    # A lock is stale only when its process has gone, however old it is.
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


def describe(lab: Lab, origin: Origin, page: str) -> About:
    origin, table = origin.checked(), unused_table(lab)
    description = f"{lab.description}, with the data “{table.name}”" if table else lab.description
    path = str(origin.path) if origin.path else None
    return About(
        time.time(), description, page, path, origin.stamp, origin.differs_from(lab), bool(unsaved_in(lab, origin))
    )


def kept_work() -> list[Kept]:
    """All that no window on this computer has open, newest first."""
    found = []
    for folder in sessions_folder().glob("*"):
        with suppress(InputError):
            if folder.suffix != ".damaged" and (computer := _holder(folder)) is not None:
                found.append(Kept(folder, session_file.read_about(folder), computer))
    return sorted(found, key=lambda kept: -kept.about.time)


def recoverable() -> list[Kept]:
    return [kept for kept in kept_work() if kept.unsaved]


def last_session() -> Kept | None:
    """Also clears away the sessions before it that hold nothing unsaved."""
    sessions = [kept for kept in kept_work() if kept.is_session]
    for kept in sessions[1:]:
        if not kept.unsaved:
            with suppress(InputError):
                delete(kept)
    return sessions[0] if sessions else None


def _holder(folder: Path) -> str | None:
    """The name of another computer that has locked the folder; "" if it is free; None if a window here has it."""
    try:
        # Qt writes the process, the program, the computer's name and the computer's id, a line each.
        lines = (folder / _LOCK).read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return ""
    if lock := claim(folder):
        lock.unlock()
        return ""
    name, machine = [*lines[2:4], "", ""][:2]
    # Windows cuts the name to 15 capitals.
    same_name = name[:15].casefold() == QSysInfo.machineHostName()[:15].casefold()
    same_machine = machine.encode() in (b"", QSysInfo.machineUniqueId().data())
    return None if not name or (same_name and same_machine) else name


def restore(kept: Kept, read_ahead: session_file.Session | None = None) -> Restored:
    """Take it over, or a copy if another computer holds it. Raises InputError; what is damaged is not deleted."""
    folder = kept.folder if kept.is_session else new_folder()
    try:
        if kept.computer:
            shutil.copytree(kept.folder, folder, ignore=shutil.ignore_patterns(f"{_LOCK}*"))
        elif kept.about.backup_of:
            kept.folder.rename(folder)  # Its name stands for its content, which is about to change.
    except OSError:
        raise InputError(f"Cannot take that work from {kept.folder}.") from None
    if not (lock := claim(folder)):
        raise InputError(_IN_USE)
    try:
        # Another window may have had it meanwhile.
        if read_ahead and read_ahead[0] == session_file.read_about(folder):
            return Restored(folder, lock, *read_ahead)
        return Restored(folder, lock, *session_file.read_session(folder))
    except InputError as error:
        lock.unlock()
        with suppress(OSError):
            folder = folder.rename(folder.with_suffix(".damaged"))
        raise InputError(f"{error} Its files are kept in {folder}.") from None


def delete(kept: Kept) -> None:
    """Raises InputError."""
    if _holder(kept.folder) is None:
        raise InputError(_IN_USE)
    shutil.rmtree(kept.folder, ignore_errors=True)
    if kept.folder.exists():
        raise InputError(f"Cannot delete {kept.folder}.")
