"""Everything that training has produced so far, as one frozen value from which it can resume exactly."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data

if TYPE_CHECKING:
    from .training import TrainingConfig

HISTORY_COLUMNS = ("epoch", "train_loss", "test_loss", "test_accuracy")
EPOCH, TRAIN_LOSS, TEST_LOSS, TEST_ACCURACY = range(len(HISTORY_COLUMNS))
LONGEST_HISTORY = 16_384


def history_columns(data: Data) -> tuple[str, ...]:
    """The first of HISTORY_COLUMNS, as many as mean what they say for this data."""
    if not data.has_test:
        return HISTORY_COLUMNS[:TEST_LOSS]
    return HISTORY_COLUMNS if data.task.has_accuracy else HISTORY_COLUMNS[:TEST_ACCURACY]


def no_history() -> Floats:
    return np.empty((0, len(HISTORY_COLUMNS)))


@dataclass(frozen=True, eq=False)
class Progress:
    """Its arrays hold finite numbers only, and are never modified."""

    parameters: Floats
    memory: Floats
    """The optimiser's state, of shape (its memory rows, parameters)."""
    steps: int = 0
    epoch: int = 0
    diverged: bool = False
    """The next epoch gave numbers that are not finite; this is the last state that was."""
    history: Floats = field(default_factory=no_history)
    """Rows of HISTORY_COLUMNS. The accuracy is 0 for regression. With no test rows, the training rows stand in."""
    marks: tuple[tuple[int, str], ...] = ()
    """The epoch and wording of each change made to the running network."""

    # Only the window's training fills in the rest, and files leave it out.
    health: Floats = field(default_factory=lambda: np.empty((0, 1)))
    """A row for each sampled epoch, which may hold NaN: see `over_time.health_row`."""
    checkpoints: tuple["Checkpoint", ...] = ()
    rewound_from: "Checkpoint | None" = None
    """The whole run, from a rewind until training carries on."""
    own_fit: "Checkpoint | None" = None
    """The network as the user last fitted it by hand."""

    def as_saved(self) -> "Progress":
        """Just what a file holds."""
        return replace(self.bare(), history=self.history, marks=self.marks)

    def bare(self) -> "Progress":
        """Just what training needs to carry on."""
        return Progress(self.parameters, self.memory, self.steps, self.epoch, self.diverged)


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A state of the network, and the settings under which it came about."""

    progress: Progress
    config: "TrainingConfig"

    @property
    def epoch(self) -> int:
        return self.progress.epoch


def extend_history(history: Floats, later: Floats) -> Floats:
    """Append rows. Past LONGEST_HISTORY epochs, each run of 2, 4, 8… epochs keeps only its highest loss.

    So memory stays flat and spikes stay visible, whatever pieces the rows arrive in.
    """
    if not len(later):
        return history
    rows = np.concatenate([history[: np.searchsorted(history[:, EPOCH], later[0, EPOCH])], later])
    width = 1 << ((max(int(rows[-1, EPOCH]), 1) - 1) // LONGEST_HISTORY).bit_length()
    if width == 1:
        return rows
    buckets = np.ceil(rows[:, EPOCH] / width)
    shared = np.flatnonzero(buckets[1:] == buckets[:-1])
    settled = shared[0] if len(shared) else len(rows)
    tail, tail_buckets = rows[settled:], buckets[settled:]
    highest_first = np.lexsort((-tail[:, TRAIN_LOSS], tail_buckets))
    return np.concatenate([rows[:settled], tail[highest_first[np.unique(tail_buckets, return_index=True)[1]]]])
