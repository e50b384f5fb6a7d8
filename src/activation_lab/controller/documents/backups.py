"""Backups of unsaved data and long training, made as a change takes them off the screen.

Undo brings them back too, but it is short, ends with the window, and forgets what was undone at the next edit.
"""

from contextlib import suppress
from itertools import accumulate

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from activation_lab.controller.store import Change, Store
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.files import session_file
from activation_lab.files.disk import MEGABYTE
from activation_lab.model.lab import Lab

from .document import unused_table
from .file_work import FileTask, FileWork, is_large
from .kept_work import delete, describe, kept_work, sessions_folder

NEWEST_KEPT, LARGEST_KEPT, MOST_MEGABYTES = 30, 10, 500
"""For each kind, so that many short runs or sketches cannot push a table out."""
_LONG_EPOCHS, _LONG_EPOCHS_IN_LESSON = 100, 1000
# Epochs × rows × parameters: a few seconds of training.
_LONG_COST = 1e9


class Backups(QObject):
    failed = Signal(str)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._work = store, FileWork(self)
        store.replacing.connect(self._back_up)

    def close(self) -> None:
        # A lesson's steps end with the window.
        store = self._store
        self._back_up(Change(store.lab, store.work.origin, store.own.lab, "switch"))
        self._work.finish()

    def _back_up(self, change: Change) -> None:
        if loss := _loss(change, self._store.in_lesson):
            (kind, size), lab = loss, change.before
            about = replace(describe(lab, change.origin, "workbench"), backup_of=kind, size=size)
            arguments = sessions_folder(), about, lab.experiment, lab.progress.as_saved()
            large = is_large(lab.experiment.table, lab.progress)
            self._work.add(FileTask(session_file.write_backup, arguments, large, lambda _: _prune(kind), self._fail))

    def _fail(self, reason: str) -> None:
        self.failed.emit(f"The work that was just replaced could not be backed up. {reason}")


def _loss(change: Change, in_lesson: bool) -> tuple[str, int] | None:
    """The kind and size of the unsaved work that a change takes away, if any."""
    before, origin, cause = change.before, change.origin, change.cause
    if cause == "switch" and not in_lesson:
        return None  # The user's own work only waits.
    table = _replaced_table(change)
    if table and origin.lacks(before).table:
        return "table" if table.ranks is None else "painting", len(table.points)
    end, new_end = before.progress.rewound_from, change.after.progress.rewound_from
    if end and (end is new_end or end.progress is change.after.progress):
        return None  # A move within a run that was backed up when it was first rewound.
    # Even if a file holds it: the next save would put the earlier network in its place.
    if new_end and new_end.progress is before.progress and _ends_long_training(before, change.after, in_lesson):
        return "training", before.progress.epoch
    # Opening has asked about all that a save can hold.
    if cause != "open" and _ends_long_training(before, change.after, in_lesson) and origin.lacks(before).network:
        return "training", before.progress.epoch
    if cause == "undo open" and origin.differs_from(before):
        return "settings", 0
    return None


def _replaced_table(change: Change) -> Table | None:
    table = change.before.experiment.table
    if table is None or table is change.after.experiment.table:
        return None
    one_more_stroke = change.cause == "gesture" and table.ranks is not None
    return table if unused_table(change.before) or not (one_more_stroke or change.cause == "open") else None


def _ends_long_training(before: Lab, after: Lab, in_lesson: bool) -> bool:
    epochs = before.progress.epoch
    cost = epochs * len(before.data.rows) * len(before.progress.parameters)
    long = epochs >= (_LONG_EPOCHS_IN_LESSON if in_lesson else _LONG_EPOCHS) or cost >= _LONG_COST
    return long and after.progress.history is not before.progress.history


def _prune(kind: str) -> None:
    backups = [kept for kept in kept_work() if kept.about.backup_of == kind]
    older = sorted(backups[NEWEST_KEPT:], key=lambda kept: -kept.about.size)
    ranked = [*backups[:NEWEST_KEPT], *older]
    # Another window may be clearing the same folders.
    with suppress(InputError, OSError):
        totals = accumulate([sum(path.stat().st_size for path in kept.folder.iterdir()) for kept in ranked])
        for place, (kept, total) in enumerate(zip(ranked, totals, strict=True)):
            if place >= NEWEST_KEPT + LARGEST_KEPT or total > MOST_MEGABYTES * MEGABYTE:
                delete(kept)
