"""Each layer's gradient size, saturated share and dead share, through a run."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.progress import EPOCH, Progress


def health_row(epoch: int, metrics: Metrics) -> Floats:
    """A row of `Progress.health`. What does not apply, or overflowed, is NaN."""
    dead = [layer.mean() for layer in metrics.dead]
    return np.array([epoch, *metrics.gradient_sizes, *metrics.saturated_shares, *dead], dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Health:
    """Arrays of shape (layers, epochs). Only the gradients include the output layer."""

    epochs: Floats
    gradients: Floats
    saturated: Floats
    dead: Floats


def health_of(progress: Progress, layers: int, metrics: Metrics | None = None) -> Health:
    """With `metrics`, it ends on the network as it is now, which may lie between two samples or have been edited."""
    rows = progress.health.reshape(-1, 3 * layers + 2)
    if metrics:
        rows = np.vstack([rows[rows[:, EPOCH] < progress.epoch], health_row(progress.epoch, metrics)])
    return Health(rows[:, EPOCH], *np.split(rows.T[1:], [layers + 1, 2 * layers + 1]))
