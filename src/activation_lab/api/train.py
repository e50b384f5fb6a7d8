"""Training one network."""

from collections.abc import Callable
from typing import Any

from activation_lab.core.callbacks import do_nothing, never
from activation_lab.core.nn.training import Training
from activation_lab.files.sources import Source, open_lab
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Number

from .run import Run

EPOCHS = Number("Epochs", "How many times to pass over the training points.", 0, 10**9, whole=True)
DEFAULT_EPOCHS = 200


def train(source: Source | None = None, y: Any = None, *, epochs: int = DEFAULT_EPOCHS, **settings: Any) -> Run:
    """Train a network. `source` is an experiment file, a table or a Playground link; `settings` win over it.

    It may also be an array, a list of rows or a data frame, with the targets in `y`.
    """
    count = int(EPOCHS.check(epochs))
    return train_lab(open_lab(source, settings | {"y": y}), count)


def train_lab(
    lab: Lab, epochs: int, show_progress: Callable[[float], None] = do_nothing, interrupted: Callable[[], bool] = never
) -> Run:
    """Train for `epochs` more. `show_progress` is called often, with the share done."""
    training = Training(lab.config, lab.data, lab.progress)
    training.advance_reporting(epochs, show_progress, interrupted)
    return Run(lab.with_progress(training.snapshot()))
