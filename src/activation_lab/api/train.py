"""Training one network."""

import signal
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from threading import current_thread, main_thread
from typing import Any, Unpack

from activation_lab.core.callbacks import do_nothing, never
from activation_lab.core.errors import InputError
from activation_lab.core.nn.training import Training
from activation_lab.files.sources import Source, open_lab
from activation_lab.model.lab import Lab
from activation_lab.model.options import with_options
from activation_lab.model.settings import Number
from activation_lab.processes.interrupts import interrupts_deferred

from .keywords import TrainKeywords
from .progress import notebook_progress
from .run import Run

EPOCHS = Number("Epochs", "How many times to pass over the training points.", 0, 10**9, whole=True)
DEFAULT_EPOCHS = 200
_interrupted_run: Run | None = None


def train(
    source: Run | Source | None = None,
    y: Any = None,
    *,
    epochs: int = DEFAULT_EPOCHS,
    **settings: Unpack[TrainKeywords],
) -> Run:
    """Train a network. `source` is a run, an experiment file, a table or a Playground link; `settings` win over it.

    It may also be an array, a list of rows or a data frame, with the targets in `y`.
    After a KeyboardInterrupt, `interrupted_run` gives what was reached.
    """
    global _interrupted_run
    count, lab, run = int(EPOCHS.check(epochs)), lab_from(source, y, settings), None
    # Only the main thread gets signals, and a program's own handler is left alone.
    usual = current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        with notebook_progress("Training") as show, interrupts_deferred() if usual else nullcontext(never) as pressed:
            run = train_lab(lab, count, show, pressed)
    except KeyboardInterrupt:
        if run is None:
            raise
        if run.status == "finished" and run.epochs < lab.progress.epoch + count:
            run.status = "interrupted"
        _interrupted_run = run
        raise KeyboardInterrupt(f"Stopped at epoch {run.epochs}. al.interrupted_run() gives that network.") from None
    return run


def interrupted_run() -> Run:
    """The network of the last `train` that was interrupted, after its last whole epoch. `train(run)` carries on."""
    if _interrupted_run is None:
        raise InputError("No training has been interrupted.")
    return _interrupted_run


def lab_from(source: Run | Source | None, y: Any, settings: Mapping[str, Any]) -> Lab:
    if not isinstance(source, Run):
        return open_lab(source, {**settings, "y": y})
    if y is not None or settings.get("data") is not None:
        raise InputError("A run brings its own data. Give either a run or new data, not both.")
    return source.lab.changed_to(with_options(source.lab.experiment, settings))


def train_lab(
    lab: Lab, epochs: int, show_progress: Callable[[float], None] = do_nothing, interrupted: Callable[[], bool] = never
) -> Run:
    """Train for `epochs` more. `show_progress` is called often, with the share done."""
    training = Training(lab.config, lab.data, lab.progress)
    training.advance_reporting(epochs, show_progress, interrupted)
    return Run(lab.with_progress(training.snapshot()))
