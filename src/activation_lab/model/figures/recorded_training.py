"""Training for a figure. It also records each layer's health, as the window does for the Over time view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from activation_lab.core.analysis.network.over_time import health_row
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.nn.checkpoints import is_sampled
from activation_lab.core.nn.progress import EPOCH, Progress
from activation_lab.core.nn.training import Training
from activation_lab.model.lab import Lab

ShowProgress = Callable[[float], object]


def states_at(lab: Lab, stops: Sequence[int], show_progress: ShowProgress) -> Iterator[Progress]:
    """The run at each of these epochs, which rise from the lab's own. It ends early if the run diverges."""
    first, training = lab.progress.epoch, Training(lab.config, lab.data, lab.progress)
    rows = [row for row in lab.progress.health if row[EPOCH] < first]

    def record() -> None:
        parameters = training.snapshot().parameters
        rows.append(health_row(training.epoch, measure(lab.config.architecture, parameters, lab.data)))

    def report(_share_of_one_epoch: float) -> None:
        show_progress((training.epoch - first) / (stops[-1] - first))

    record()
    for stop in stops:
        while training.epoch < stop and not training.diverged:
            training.advance_reporting(1, report)
            if is_sampled(training.epoch) and not training.diverged:
                record()
        yield replace(training.snapshot(), health=np.array(rows))
        if training.diverged:
            return


def trained(lab: Lab, epochs: int, show_progress: ShowProgress) -> Lab:
    if not epochs:
        return lab
    return lab.with_progress(next(states_at(lab, [lab.progress.epoch + epochs], show_progress)))


def with_past_health(lab: Lab, show_progress: ShowProgress) -> Lab:
    """A file keeps no health, so the run is repeated for it. One that was changed on the way cannot be."""
    progress = lab.progress
    if progress.marks or not progress.epoch:
        return lab
    again = trained(lab.with_progress(lab.config.start()), progress.epoch, show_progress).progress
    same = np.array_equal(again.parameters, progress.parameters)
    return lab.with_progress(replace(progress, health=again.health)) if same else lab
