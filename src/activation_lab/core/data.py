"""A table made ready for training: split in two, scaled, and turned into the network's inputs."""

import numpy as np

from .arrays import Flags, Floats, Indices
from .errors import InputError
from .features import FEATURES
from .table import Table

_GOLDEN = (5**0.5 - 1) / 2


def turned(ranks: Floats, steps: int) -> Floats:
    """Ranks moved round the circle from 0 to 1. Steps of the golden ratio never come back near each other."""
    return (ranks + (steps * _GOLDEN) % 1) % 1


def _mean_and_spread(values: Floats) -> tuple[Floats, Floats]:
    """Along the first axis. A constant gets a spread of 1, so that it becomes 0 and not NaN."""
    # Squares of the raw values could overflow or vanish; those of values within ±1 cannot.
    size = np.maximum(np.abs(values).max(axis=0), np.finfo(np.float64).tiny)
    scaled = values / size
    constant = values.min(axis=0) == values.max(axis=0)
    return scaled.mean(axis=0) * size, np.where(constant, 1.0, scaled.std(axis=0) * size)


class Data:
    """The rows are shuffled once; those before `train_count` train the network and the rest test it."""

    def __init__(
        self, table: Table, train_share: float, seed: int, features: tuple[str, ...], standardise: bool
    ) -> None:
        rows, inputs = table.points.shape
        self.table, self._terms = table, (train_share, seed, features, standardise)
        self.order: Indices
        """The table's row for each of ours."""
        if table.ranks is None:
            self.order, wanted = np.random.default_rng([seed, 3]).permutation(rows), round(rows * train_share)
        else:
            ranks = turned(table.ranks, seed)
            self.order, wanted = np.argsort(ranks, kind="stable"), int(np.count_nonzero(ranks < train_share))
        self.points, self.targets = table.points[self.order], table.targets[self.order]
        self.train_count = min(max(wanted, 1), rows - 1)
        self.train, self.test = slice(self.train_count), slice(self.train_count, None)
        self.standardised = standardise

        self._features = [name for name in features if FEATURES[name].inputs_needed <= inputs]
        if inputs > 2:
            self._features = []
        elif not self._features:
            raise InputError("Choose at least one input feature that this data has, such as x1.")
        self.feature_labels = tuple(FEATURES[name].label for name in self._features) or table.input_names

        self._input_mean, self._input_spread = np.zeros(inputs), np.ones(inputs)
        self.target_mean, self.target_spread = 0.0, 1.0
        if standardise:
            self._input_mean, self._input_spread = _mean_and_spread(self.points[self.train])
        if table.reach is None and not table.classes:
            self.target_mean, self.target_spread = map(float, _mean_and_spread(self.targets[self.train]))
        self.rows = self.encode(self.points)
        """What the network is fed: shape (rows, features + 1), with ones last."""
        self.scaled_targets = (self.targets - self.target_mean) / self.target_spread

    def __reduce__(self) -> tuple[type["Data"], tuple[object, ...]]:
        """Another process prepares it anew, which takes a third of the bytes."""
        return Data, (self.table, *self._terms)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.table.classes

    def encode(self, points: Floats) -> Floats:
        """Points in the original units, as rows for the network."""
        rows = np.ones((len(points), len(self.feature_labels) + 1))
        with np.errstate(all="ignore"):
            # A wide table is scaled where it will stay, since each copy can take hundreds of megabytes.
            scaled = np.subtract(points, self._input_mean, None if self._features else rows[:, :-1])
            scaled /= self._input_spread
            for place, name in enumerate(self._features):
                rows[:, place] = FEATURES[name].of(scaled.T)
        return rows

    def means(self, per_point: Floats | Flags) -> tuple[Floats, Floats]:
        """The mean of the last axis over the training rows, and over the test rows."""
        train, test = per_point[..., self.train], per_point[..., self.test]
        return np.add.reduce(train, -1) / train.shape[-1], np.add.reduce(test, -1) / test.shape[-1]

    def in_target_units(self, outputs: Floats) -> Floats:
        return outputs * self.target_spread + self.target_mean
