"""A piece of work: its lab, the file that it belongs to and its undo history, which always change hands together."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PySide6.QtGui import QUndoStack

from activation_lab.core.data.table import Table
from activation_lab.core.nn.progress import Progress
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab
from activation_lab.model.painting import is_blank


def stamp_of(path: Path | None) -> tuple[int, int]:
    """The size and time that tell whether something else has written the file. Zeros if there is none."""
    try:
        status = path.stat() if path else None
    except OSError:
        status = None
    return (status.st_size, status.st_mtime_ns) if status else (0, 0)


@dataclass(frozen=True)
class Unsaved:
    """What no file holds, and a few clicks would not make again."""

    table: Table | None
    network: bool
    formulas: int


@dataclass(frozen=True)
class Origin:
    """Where a lab came from, or was last saved."""

    path: Path | None = None
    stamp: tuple[int, int] = (0, 0)
    state: tuple[Experiment, Progress] | None = None
    """What it was then. None if that is not known, so that it counts as modified."""
    table: Table | None = None
    """The table that the file holds. Saving leaves out one that is not in use."""

    @staticmethod
    def of(lab: Lab, path: Path | None = None) -> "Origin":
        return Origin(path, stamp_of(path), (lab.experiment, lab.progress), lab.experiment.table)

    def checked(self) -> "Origin":
        """A file that has been replaced or deleted since holds nothing that is known."""
        return self if stamp_of(self.path) == self.stamp else Origin(self.path, self.stamp)

    def differs_from(self, lab: Lab) -> bool:
        return self.state is None or not (
            _same_weights(lab.progress, self.state[1]) and lab.experiment == self.state[0]
        )

    def lacks(self, lab: Lab) -> Unsaved:
        origin, now, progress = self.checked(), lab.experiment, lab.progress
        saved = origin.state[0] if origin.state else Experiment()
        weights_saved = origin.state is not None and _same_weights(progress, origin.state[1])
        return Unsaved(
            None if now.table is None or now.table is origin.table or is_blank(now.table) else now.table,
            # A large network's start is slow to draw, so that comes last.
            not weights_saved and (progress.epoch > 0 or not _same_weights(progress, lab.config.start())),
            len(set(now.formulas) - set(saved.formulas)),
        )


def _same_weights(first: Progress, second: Progress) -> bool:
    return first is second or (first.epoch == second.epoch and np.array_equal(first.parameters, second.parameters))


@dataclass(eq=False)
class Work:
    """The user has one, and so has each lesson step. Only the store changes it."""

    lab: Lab
    origin: Origin
    undo_stack: QUndoStack
