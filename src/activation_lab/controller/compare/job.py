"""A live race at one learning rate, as the worker process runs it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from activation_lab.core.analysis.race.seed_statistics import Result
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.progress import EPOCH
from activation_lab.core.nn.seed_batches import MEMORY_BUDGET, evenly, seeds_at_once
from activation_lab.core.nn.training import Training, TrainingConfig
from activation_lab.processes.child import JobContext

_LEAST_SECONDS_BETWEEN_UPDATES = 0.03
_TRAINING_PER_UPDATE = 3
"""Measuring every run takes time, so training goes on this many times as long before the next update."""


class RunReport(NamedTuple):
    function: int
    """Its place in the race."""
    rate: float
    result: Result


@dataclass(frozen=True)
class RaceUpdate:
    share_done: float
    runs: Sequence[RunReport]
    """The runs that have moved on, each with only the history that is new."""


def race_live(context: JobContext, configs: Sequence[TrainingConfig], seeds: int, epochs: int) -> RaceUpdate:
    """The functions train in lockstep. If not all the seeds fit in memory they go in rounds; the first is live."""
    data: Data = context.kept
    unsent: list[RunReport] = []
    due, sent_epoch = 0.0, -1

    def gather(trainings: Sequence[Training], round_seeds: Sequence[int], since: int) -> None:
        for function, (config, training) in enumerate(zip(configs, trainings, strict=True)):
            for seed, progress in zip(round_seeds, training.snapshots(), strict=True):
                if context.cancelled():
                    raise InterruptedError
                new = replace(progress, history=progress.history[progress.history[:, EPOCH] > since])
                result = Result(seed, new, measure(config.architecture, progress.parameters, data))
                unsent.append(RunReport(function, config.optimizer_config.learning_rate, result))

    for round_seeds in evenly(range(seeds), seeds_at_once(configs[0], data, MEMORY_BUDGET / len(configs))):
        trainings, live = [Training(config, data, seeds=round_seeds) for config in configs], round_seeds[0] == 0
        for epoch in range(1, epochs + 1):
            for training in trainings:
                training.advance(1, context.cancelled)
            if context.cancelled():
                raise InterruptedError
            if context.ready_for_update and epoch < epochs and (began := time.monotonic()) >= due:
                if live:
                    gather(trainings, round_seeds, sent_epoch)
                    sent_epoch = epoch
                context.update(RaceUpdate((round_seeds[0] + len(round_seeds) * epoch / epochs) / seeds, unsent))
                unsent, now = [], time.monotonic()
                due = now + max(_TRAINING_PER_UPDATE * (now - began), _LEAST_SECONDS_BETWEEN_UPDATES)
        gather(trainings, round_seeds, sent_epoch if live else -1)
    return RaceUpdate(1.0, unsent)
