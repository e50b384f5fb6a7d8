"""A table made ready for training: split in two, scaled, and turned into the network's inputs."""

from functools import cached_property

import numpy as np

from activation_lab.core.arrays import Flags, Floats, Indices
from activation_lab.core.errors import InputError

from .features import FEATURES
from .table import Table

_GOLDEN = (5**0.5 - 1) / 2
_ROWS_AT_ONCE = 4096


def turned(ranks: Floats, steps: int) -> Floats:
    """Ranks moved round the circle from 0 to 1. Steps of the golden ratio never come back near each other."""
    return (ranks + (steps * _GOLDEN) % 1) % 1


def _mean_and_spread(values: Floats) -> tuple[Floats, Floats]:
    """Along the first axis. A constant gets a spread of 1, so that it becomes 0 and not NaN.

    It works in `values`, and spoils them: each copy of a large table can take hundreds of megabytes.
    """
    # Squares of the raw values could overflow or vanish; those of values within ±1 cannot.
    low, high = values.min(axis=0), values.max(axis=0)
    size = np.maximum(np.maximum(-low, high), np.finfo(np.float64).tiny)
    values /= size
    mean = values.mean(axis=0)
    values -= mean
    spread = np.sqrt(np.square(values, values).mean(axis=0))
    return mean * size, np.where(low == high, 1.0, spread * size)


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
        self.targets = table.targets[self.order]
        self.train_count = min(max(wanted, 1), rows - 1)
        self.train, self.test = slice(self.train_count), slice(self.train_count, None)
        self.standardised = standardise

        self._features = [name for name in features if FEATURES[name].inputs_needed <= inputs]
        if inputs > 2:
            self._features = []
        elif not self._features:
            raise InputError("Choose at least one input feature that this data has, such as x1.")
        own_names = dict(zip(("x1", "x2"), table.input_names, strict=False))
        labels = tuple(own_names.get(name, FEATURES[name].label) for name in self._features)
        self.feature_labels = labels or table.input_names

        self.centre, spread = _mean_and_spread(self.points(self.train))
        """The training rows' mean, in the original units."""
        self._input_mean = self.centre if standardise else np.zeros(inputs)
        self._input_spread = spread if standardise else np.ones(inputs)
        self.target_mean, self.target_spread = 0.0, 1.0
        if table.reach is None and not table.classes:
            self.target_mean, self.target_spread = map(float, _mean_and_spread(self.targets[self.train].copy()))
        self.rows = np.empty((rows, len(self.feature_labels) + 1))
        """What the network is fed: shape (rows, features + 1), with ones last."""
        for start in range(0, rows, _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            self.rows[some] = self.encode(self.points(some))
        self.scaled_targets = (self.targets - self.target_mean) / self.target_spread

    def __reduce__(self) -> tuple[type["Data"], tuple[object, ...]]:
        """Another process prepares it anew, which takes half the bytes."""
        return Data, (self.table, *self._terms)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.table.classes

    @property
    def has_test(self) -> bool:
        return self.train_count < len(self.targets)

    @property
    def scored(self) -> slice:
        """The rows that a run is judged on: the test rows or, if there are none, the training rows."""
        return self.test if self.has_test else self.train

    @cached_property
    def baseline_accuracy(self) -> float | None:
        """On the scored rows, of always naming their commonest class. None for a regression."""
        targets = self.targets[self.scored].astype(np.intp)
        return float(np.bincount(targets).max() / len(targets)) if self.classes else None

    def points(self, rows: slice = slice(None), inputs: int | slice = slice(None)) -> Floats:
        """A copy of some of our rows, in the original units."""
        return self.table.points[self.order[rows], inputs]

    def encode(self, points: Floats) -> Floats:
        """Points in the original units, as rows for the network."""
        rows = np.ones((len(points), len(self.feature_labels) + 1))
        with np.errstate(all="ignore"):
            # Scaled where they will stay: a copy of a fine map of many inputs takes over 100 MB.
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
