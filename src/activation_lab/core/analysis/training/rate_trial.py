"""A short trial of several learning rates from the starting weights, so that advice names a rate that works."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.batches import gather
from activation_lab.core.nn.chunking import ChunkedNetwork
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.optimizers import Optimizer
from activation_lab.core.nn.training import TrainingConfig

_RATES = (1e-5, 1e-4, 1e-3, 0.01, 0.03, 0.1, 0.3, 1.0)
_ROWS, _LARGEST_BATCH = 256, 32
_FEWEST_STEPS, _MOST_STEPS = 10, 250
_MICROSECONDS = 30_000
"""The trial runs between two frames, so a large network gets fewer steps, and the largest none."""


@dataclass(frozen=True)
class Trial:
    rate: float
    loss: float


def promising_rate(config: TrainingConfig, data: Data, below: float = math.inf) -> Trial | None:
    """The lowest rate that gains at least half as much as the best one: the best is often close to diverging."""
    # The rate in force is left out of the key, so that dragging its slider costs no new trial.
    start, trials = _trials(replace(config, optimizer_config=replace(config.optimizer_config, learning_rate=1)), data)
    gains = [trial for trial in trials if trial.rate < below and trial.loss < start]
    if not gains:
        return None
    best = min(trial.loss for trial in gains)
    return next(trial for trial in gains if trial.loss <= min((start + best) / 2, 3 * best))


@lru_cache(maxsize=2)
def _trials(config: TrainingConfig, data: Data) -> tuple[float, list[Trial]]:
    """The loss at the start, and the loss that each rate reaches."""
    architecture, output, count = config.architecture, config.architecture.output, min(data.train_count, _ROWS)
    batch = min(config.optimizer_config.batch_size, count, _LARGEST_BATCH)
    per_step = 20 * len(architecture.sizes) + len(_RATES) * architecture.parameter_count * (4 + batch / 4) / 1000
    if (steps := min(int(_MICROSECONDS / per_step), _MOST_STEPS)) < _FEWEST_STEPS:
        return math.inf, []

    start, rows, targets = config.start(), data.rows[:count], output.encode(data.scaled_targets[:count])
    parameters = np.tile(start.parameters, (len(_RATES), 1))
    memory = np.zeros((len(start.memory), *parameters.shape))
    optimizer = Optimizer(config.optimizer_config, architecture, parameters, memory, rates=np.array(_RATES))
    step, network = optimizer.for_batches_of(batch), ChunkedNetwork(architecture, parameters, Mode.TRAIN).sized(batch)
    order, predictor = np.arange(steps * batch) % count, ChunkedNetwork(architecture, parameters)
    with np.errstate(all="ignore"):
        before = float(output.losses(predictor.logits(rows), targets)[0].mean())
        for inputs, wanted in zip(gather(rows, order, batch), gather(targets.T, order, batch), strict=True):
            step(network.backpropagate(inputs, wanted))
        after = output.losses(predictor.logits(rows), targets).mean(axis=1)
    return before, [Trial(rate, loss) for rate, loss in zip(_RATES, after.tolist(), strict=True)]
