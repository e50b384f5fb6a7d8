"""Live training, as the worker process runs it."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from activation_lab.core.analysis.network.over_time import health_row
from activation_lab.core.analysis.training.metrics import Metrics, measure
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.checkpoints import is_sampled, thinned
from activation_lab.core.nn.progress import EPOCH, Checkpoint, Progress
from activation_lab.core.nn.training import Training, TrainingConfig
from activation_lab.processes.child import JobContext

Goal = Callable[[TrainingConfig, Data, Progress], bool]
_LOOK_AGAIN_SECONDS = 0.004
_LONGEST_CATCH_UP_SECONDS = 0.1


class _Recorder:
    """Gathers what is new since the last update."""

    def __init__(self, config: TrainingConfig, data: Data, start: Progress) -> None:
        self._config, self._data = config, data
        self.sent_epoch, self._sent_history = start.epoch, start.epoch or -math.inf
        self._checkpoints: tuple[Checkpoint, ...] = ()
        self._health: list[Floats] = []
        self._measured: tuple[int, Metrics] | None = None

    def keep(self, progress: Progress) -> None:
        self._checkpoints = thinned([*self._checkpoints, Checkpoint(progress.bare(), self._config)])
        self._health.append(health_row(progress.epoch, self._metrics(progress)))

    def news(self, progress: Progress) -> tuple[Progress, Metrics]:
        history = progress.history[progress.history[:, EPOCH] > self._sent_history]
        new = replace(progress, history=history, checkpoints=self._checkpoints, health=np.array(self._health))
        self.sent_epoch = self._sent_history = progress.epoch
        self._checkpoints, self._health = (), []
        return new, self._metrics(progress)

    def _metrics(self, progress: Progress) -> Metrics:
        if self._measured is None or self._measured[0] != progress.epoch:
            self._measured = progress.epoch, measure(self._config.architecture, progress.parameters, self._data)
        return self._measured[1]


def train_live(
    context: JobContext,
    config: TrainingConfig,
    start: Progress,
    stop_at: float,
    seconds_per_epoch: float,
    due: float,
    keep_start: bool,
    goal: Goal | None,
) -> tuple[Progress, Metrics]:
    """Train until epoch `stop_at` or the goal, starting an epoch no sooner than it is due by the monotonic clock.

    Each update carries only the history and the checkpoints that are new since the one before.
    """
    data: Data = context.kept
    training = Training(config, data, start)
    recorder = _Recorder(config, data, start)
    if keep_start and start.epoch < stop_at:
        recorder.keep(start)
    while training.epoch < stop_at and not (training.diverged or context.cancelled()):
        now = time.monotonic()
        if now >= due:
            training.advance(1, context.cancelled)
            if is_sampled(training.epoch) and not (training.diverged or context.cancelled()):
                recorder.keep(training.snapshot())
            if goal and goal(config, data, training.snapshot()):
                break
            due = max(due + seconds_per_epoch, now - _LONGEST_CATCH_UP_SECONDS)
        else:
            context.cancellation.wait(min(due - now, _LOOK_AGAIN_SECONDS))
        if context.ready_for_update and recorder.sent_epoch < training.epoch < stop_at:
            context.update(recorder.news(training.snapshot()))
    if context.cancelled():
        raise InterruptedError
    return recorder.news(training.snapshot())
