"""The order in which an epoch meets the training rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from activation_lab.core.arrays import Floats, Indices

from .chunking import CHUNK

_ROWS_PER_BLOCK = 8192
_MOST_BATCHES_IN_A_SPAN = 64


class BatchOrder:
    """A fresh shuffle for every epoch that depends on the seed and the epoch's number alone.

    So there is no generator state to save. Seeding is slow, so shuffles are drawn in blocks of epochs.
    """

    def __init__(self, seeds: Sequence[int], rows: int) -> None:
        self._seeds = seeds
        self._unshuffled = np.tile(np.arange(rows), (max(1, _ROWS_PER_BLOCK // rows), 1))
        self._block, self._shuffles = -1, self._unshuffled

    def at(self, epoch: int) -> Indices:
        """Shape (seeds, rows)."""
        block, within = divmod(epoch, len(self._unshuffled))
        if block != self._block:
            drawn = {
                seed: np.random.default_rng([seed, 1, block]).permuted(self._unshuffled, axis=1)
                for seed in set(self._seeds)
            }
            self._shuffles = np.stack([drawn[seed] for seed in self._seeds], axis=1)
            self._block = block
        return self._shuffles[within]


def spans(rows: int, batch_size: int) -> Iterator[tuple[slice, int]]:
    """Cut an epoch into short spans of equal batches, each with its batch size. A short last batch is used too.

    A batch of more than CHUNK rows is a span by itself.
    """
    most_batches = min(max(2 * CHUNK // batch_size, 1), _MOST_BATCHES_IN_A_SPAN)
    whole = rows - rows % batch_size
    for start in range(0, whole, batch_size * most_batches):
        yield slice(start, min(start + batch_size * most_batches, whole)), batch_size
    if whole < rows:
        yield slice(whole, rows), rows - whole


def gather(rows: Floats, order: Indices, batch_size: int) -> Floats:
    """The rows named by `order` (..., points) as batches of shape (batches, ..., columns, batch_size)."""
    return rows.take(order.reshape(*order.shape[:-1], -1, batch_size).swapaxes(0, -2), axis=0).mT
