"""Which file the lab belongs to, and whether it has changed since."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from activation_lab.controller.paths import documents_folder, preferences
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.controller.work import Origin, stamp_of
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.files import experiment_file
from activation_lab.model.experiment import OWN_DATA
from activation_lab.model.lab import Lab

from .file_work import FileTask, FileWork, is_large

_MOST_RECENT = 8


def unused_table(lab: Lab) -> Table | None:
    """A table that the window still offers after a switch to other data. Saving leaves it out."""
    return None if lab.experiment.dataset == OWN_DATA else lab.experiment.table


def unsaved_in(lab: Lab, origin: Origin) -> dict[str, str]:
    """`Origin.lacks` in words, under the keys "table", "network" and "formulas"."""
    unsaved, epoch, words = origin.lacks(lab), lab.progress.epoch, {}
    if unsaved.table:
        words["table"] = f"the data “{unsaved.table.name}”"
    if unsaved.network:
        words["network"] = f"the training up to epoch {epoch}" if epoch else "the weights that you set"
    if unsaved.formulas:
        words["formulas"] = counted(unsaved.formulas, "formula")
    return words


def recent_files() -> list[Path]:
    stored = preferences().value("recent") or []
    return [Path(name) for name in (stored if isinstance(stored, list) else [stored]) if isinstance(name, str)]


def usual_folder() -> Path:
    """Where file dialogs start. Never in a standalone build's own folder, which an upgrade replaces."""
    folders = [path.parent for path in recent_files()]
    if getattr(sys, "frozen", False):
        folders = [folder for folder in folders if not folder.is_relative_to(Path(sys.executable).parent)]
    return next(filter(Path.is_dir, folders), documents_folder())


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


class Document(QObject):
    """The user's own work as a file, whatever a lesson has put on screen."""

    failed = Signal(str)
    saved_rewound = Signal(int, int)
    """The epoch that was saved, and the one that the run had reached."""
    table_left_out = Signal(str)
    """A save has left out the table of this name."""

    def __init__(self, store: Store, trainer: Trainer, parent: QObject) -> None:
        super().__init__(parent)
        self.store, self._trainer = store, trainer
        self.work = FileWork(self)

    @property
    def origin(self) -> Origin:
        return self.store.own.origin

    @property
    def name(self) -> str:
        return self.origin.path.name if self.origin.path else "Untitled"

    @property
    def modified(self) -> bool:
        return self.origin.differs_from(self.store.own.lab)

    @property
    def unsaved(self) -> dict[str, str]:
        return unsaved_in(self.store.own.lab, self.origin)

    @property
    def worth_saving(self) -> dict[str, str]:
        """The part of `unsaved` that a save would keep."""
        left_out = "table" if unused_table(self.store.own.lab) else None
        return {kind: words for kind, words in self.unsaved.items() if kind != left_out}

    @property
    def changed_on_disk(self) -> bool:
        return stamp_of(self.origin.path) not in (self.origin.stamp, (0, 0))

    def replace(self, lab: Lab, origin: Origin, text: str) -> None:
        self._trainer.pause()
        self.store.open(lab, origin, text)

    def read(self, path: Path, done: Callable[[Lab], object]) -> None:
        large = experiment_file.is_slow_to_load(path)
        self.work.add(FileTask(experiment_file.load, (path,), large, done, self.failed.emit))

    def save(self, path: Path, done: Callable[[], object] = do_nothing) -> None:
        """Saves what is on screen. During a lesson that is a copy, and the user's own work keeps its name."""
        lab, before, own = self.store.lab, self.origin, not self.store.in_lesson
        left_out = unused_table(lab)
        experiment = structs.replace(lab.experiment, table=None) if left_out else lab.experiment

        def succeed(_: object) -> None:
            remember(path)
            # A large save takes a while, in which another file may have been opened.
            if own and self.origin is before:
                origin = Origin.of(lab, path)
                self.store.set_origin(replace(origin, table=None) if left_out else origin)
            else:
                self.store.set_origin(self.origin.checked())
            if end := lab.progress.rewound_from:
                self.saved_rewound.emit(lab.progress.epoch, end.epoch)
            if left_out:
                self.table_left_out.emit(left_out.name)
            done()

        try:
            arguments = experiment_file.save_path(path), experiment, lab.progress.as_saved()
        except InputError as error:
            self.failed.emit(str(error))
            return
        large = is_large(experiment.table, lab.progress)
        self.work.add(FileTask(experiment_file.save, arguments, large, succeed, self.failed.emit))
