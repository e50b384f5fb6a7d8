"""Live training, as the worker process runs it."""

import math
import time
from dataclasses import replace

from activation_lab.core.analysis.metrics import Metrics, measure
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.progress import EPOCH, Progress
from activation_lab.core.nn.training import Training, TrainingConfig
from activation_lab.processes.child import JobContext

_LOOK_AGAIN_SECONDS = 0.004
_LONGEST_CATCH_UP_SECONDS = 0.1


def train_live(
    context: JobContext, config: TrainingConfig, start: Progress, stop_at: float, seconds_per_epoch: float, due: float
) -> tuple[Progress, Metrics]:
    """Train until epoch `stop_at`, starting an epoch no sooner than it is due by the monotonic clock.

    Each update carries only the history that is new since the one before.
    """
    data: Data = context.kept
    training = Training(config, data, start)
    sent_epoch, sent_history = start.epoch, start.epoch or -math.inf

    def news() -> tuple[Progress, Metrics]:
        nonlocal sent_epoch, sent_history
        progress = training.snapshot()
        history = progress.history[progress.history[:, EPOCH] > sent_history]
        sent_epoch = sent_history = progress.epoch
        return replace(progress, history=history), measure(config.architecture, progress.parameters, data)

    while training.epoch < stop_at and not (training.diverged or context.cancelled()):
        now = time.monotonic()
        if now >= due:
            training.advance(1, context.cancelled)
            due = max(due + seconds_per_epoch, now - _LONGEST_CATCH_UP_SECONDS)
        else:
            context.cancellation.wait(min(due - now, _LOOK_AGAIN_SECONDS))
        if context.ready_for_update and sent_epoch < training.epoch < stop_at:
            context.update(news())
    if context.cancelled():
        raise InterruptedError
    return news()
