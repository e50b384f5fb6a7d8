"""What can be had from the training rows without a network."""

from functools import lru_cache

import numpy as np

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.losses import Output

_ROWS_TO_JUDGE_BY = 500
_POOR_ACCURACY, _POOR_SHARE_UNEXPLAINED = 0.8, 0.5


@lru_cache(maxsize=2)
def constant_loss(output: Output, data: Data) -> float:
    """The training loss of the best answer that ignores the inputs."""
    targets = output.encode(data.scaled_targets[data.train])
    if output.loss == "squared":
        return 0.5 * float(targets.var(axis=1).sum())
    shares = (targets == 1).mean(axis=1)
    if output.function != "softmax":
        shares = np.concatenate([shares, 1 - shares])
    return -float(np.sum(shares * np.log(np.where(shares > 0, shares, 1))))


@lru_cache(maxsize=2)
def straight_fit_is_poor(data: Data) -> bool:
    """By least squares, which unlike training has no rate to blame."""
    sample = slice(min(data.train_count, _ROWS_TO_JUDGE_BY))
    rows, targets = data.rows[sample], data.scaled_targets[sample]
    if not np.isfinite(rows).all():
        return False
    if data.task.is_classification:
        fitted = rows @ np.linalg.lstsq(rows, np.eye(len(data.classes))[targets.astype(np.intp)])[0]
        return bool(np.mean(fitted.argmax(axis=1) == targets) < _POOR_ACCURACY)
    fitted = rows @ np.linalg.lstsq(rows, targets)[0]
    return bool(np.var(fitted - targets) > _POOR_SHARE_UNEXPLAINED * np.var(targets, axis=0).mean())
