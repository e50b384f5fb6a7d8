"""Which file the lab belongs to, and whether it has changed since."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand

from activation_lab.controller.paths import preferences
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import Progress
from activation_lab.files import experiment_file
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

from .file_work import FileTask, FileWork, is_large

_MOST_RECENT, _QUICK_BYTES = 8, 1_000_000


def stamp_of(path: Path | None) -> tuple[int, int]:
    """The size and time that tell whether something else has written the file. Zeros if there is none."""
    try:
        status = path.stat() if path else None
    except OSError:
        status = None
    return (status.st_size, status.st_mtime_ns) if status else (0, 0)


@dataclass(frozen=True)
class Origin:
    """Where a lab came from, or was last saved."""

    path: Path | None = None
    stamp: tuple[int, int] = (0, 0)
    state: tuple[Experiment, Progress] | None = None
    """What it was then. None if that is not known, so that it counts as modified."""

    @staticmethod
    def of(lab: Lab, path: Path | None = None) -> "Origin":
        return Origin(path, stamp_of(path), (lab.experiment, lab.progress))


def _same_weights(first: Progress, second: Progress) -> bool:
    return first is second or (first.epoch == second.epoch and np.array_equal(first.parameters, second.parameters))


def recent_files() -> list[Path]:
    stored = preferences().value("recent") or []
    return [Path(name) for name in (stored if isinstance(stored, list) else [stored]) if isinstance(name, str)]


def usual_folder() -> Path:
    """Where file dialogs start."""
    return next((path.parent for path in recent_files() if path.parent.is_dir()), Path())


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


class Document(QObject):
    changed = Signal()
    """It has another origin."""
    replaced = Signal()
    """Other work has taken the place of what was on screen."""
    failed = Signal(str)

    def __init__(self, store: Store, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self._trainer = store, trainer
        self.origin = Origin.of(store.lab)
        self.work = FileWork(self)

    @property
    def name(self) -> str:
        return self.origin.path.name if self.origin.path else "Untitled"

    @property
    def modified(self) -> bool:
        if self.origin.state is None:
            return True
        lab, (experiment, progress) = self.store.own_lab, self.origin.state
        return not (_same_weights(lab.progress, progress) and lab.experiment == experiment)

    @property
    def unsaved(self) -> dict[str, str]:
        """In words, the work that no file holds and that a few clicks would not make again.

        Its keys are "table", "network" and "formulas".
        """
        lab = self.store.own_lab
        now, start = lab.experiment, lab.config.start()
        saved, saved_progress = self.origin.state or (Experiment(), start)
        found = {}
        if now.table is not None and now.table is not saved.table:
            found["table"] = f"the data “{now.table.name}”"
        if not any(_same_weights(lab.progress, each) for each in (start, saved_progress)):
            epoch = lab.progress.epoch
            found["network"] = f"the training up to epoch {epoch}" if epoch else "the weights that you set"
        if count := len(set(now.formulas) - set(saved.formulas)):
            found["formulas"] = f"{count} formula{'s' * (count > 1)}"
        return found

    @property
    def changed_on_disk(self) -> bool:
        return stamp_of(self.origin.path) not in (self.origin.stamp, (0, 0))

    def adopt(self, origin: Origin) -> None:
        self.origin = origin
        self.changed.emit()

    def replace(self, lab: Lab, origin: Origin, text: str) -> None:
        """One undo step. Undo brings back the former file name too, or Save would write over the wrong file."""
        self._trainer.pause()
        stack = self.store.undo_stack
        stack.beginMacro(text)
        try:
            self.store.change(lambda _: lab, text)
            stack.push(_Move(self, origin))
        finally:
            stack.endMacro()
        self.replaced.emit()

    def read(self, path: Path, done: Callable[[Lab], object]) -> None:
        self.work.add(FileTask(experiment_file.load, (path,), stamp_of(path)[0] > _QUICK_BYTES, done, self.failed.emit))

    def save(self, path: Path, done: Callable[[], object] = bool) -> None:
        """Saves what is on screen. During a lesson that is a copy, and the user's own work keeps its name."""
        lab, before, own = self.store.lab, self.origin, self.store.set_aside is None

        def succeed(_: object) -> None:
            remember(path)
            # A large save takes a while, in which another file may have been opened.
            if own and self.origin is before:
                self.adopt(Origin.of(lab, path))
            done()

        try:
            arguments = experiment_file.save_path(path), lab.experiment, lab.progress
        except InputError as error:
            self.failed.emit(str(error))
            return
        self.work.add(
            FileTask(experiment_file.save, arguments, is_large(lab.experiment.table), succeed, self.failed.emit)
        )


class _Move(QUndoCommand):
    def __init__(self, document: Document, origin: Origin) -> None:
        super().__init__()
        self._document, self._other = document, origin

    def redo(self) -> None:
        other, self._other = self._other, self._document.origin
        self._document.adopt(other)

    def undo(self) -> None:
        self.redo()
