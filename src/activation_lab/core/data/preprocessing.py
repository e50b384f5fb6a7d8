"""A table made ready for training: split in two, scaled, and turned into the network's inputs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.errors import InputError

from .features import FEATURES
from .split import random_split, split
from .table import Table
from .task import Task

UNBOUNDED = (-math.inf, math.inf)
_ROWS_AT_ONCE = 4096
_MARGIN = 0.1
"""Of a bounded output's range, left free at each end: sigmoid and tanh only approach their limits."""


@dataclass(frozen=True)
class Preprocessing:
    train_share: float = 0.5
    seed: int = 0
    features: tuple[str, ...] = ("x1", "x2")
    standardise: bool = False
    target_range: tuple[float, float] | None = None
    """The values that the output can give, into which a regression's targets are scaled. None leaves them alone."""
    version_1: bool = False
    """The network was trained under version 1's rules, and its predictions depend on them: any random split will do,
    a table's targets are always standardised, and an input that is constant in training still counts."""
    as_pixels: bool = False
    """In place of standardising, all inputs share one scale from 0 to 1. Standardised, a pixel that is nearly always
    blank would be huge whenever it is not."""


def _mean_and_spread(values: Floats) -> tuple[Floats, Floats, Flags]:
    """Along the first axis, with whether the values vary. A constant gets a spread of 1, so that it becomes 0.

    It works in `values`, and spoils them: each copy of a large table can take hundreds of megabytes.
    """
    # Squares of the raw values could overflow or vanish; those of values within ±1 cannot.
    low, high = values.min(axis=0), values.max(axis=0)
    size = np.maximum(np.maximum(-low, high), np.finfo(np.float64).tiny)
    values /= size
    mean = values.mean(axis=0)
    values -= mean
    spread = np.sqrt(np.square(values, values).mean(axis=0))
    return mean * size, np.where(low == high, 1.0, spread * size), low != high


def _target_scaling(training: Floats, every: Floats, reach: tuple[float, float]) -> tuple[Floats, Floats]:
    """What to subtract from each target and divide it by, so that the output can reach all its values."""
    mean, spread, _ = _mean_and_spread(training.copy())
    low, high = every.min(axis=0), every.max(axis=0)
    if reach == UNBOUNDED:
        return mean, spread
    if math.isinf(reach[1]):
        return np.minimum(low, 0.0), spread
    scale = np.where(low < high, (high - low) / ((reach[1] - reach[0]) * (1 - 2 * _MARGIN)), 1.0)
    within = (reach[0] <= low) & (high <= reach[1])
    return np.where(within, 0.0, (low + high) / 2 - scale * sum(reach) / 2), np.where(within, 1.0, scale)


class Data:
    """The rows are shuffled once; those before `train_count` train the network and the rest test it."""

    def __init__(self, table: Table, preprocessing: Preprocessing) -> None:
        rows, inputs = table.points.shape
        self.table, self.preprocessing = table, preprocessing
        self.task = table.task
        divide = random_split if preprocessing.version_1 else split
        self.order, self.train_count = divide(table, preprocessing.train_share, preprocessing.seed)
        """`order` gives the table's row for each of ours."""
        self.targets = table.targets[self.order]
        self.train, self.test = slice(self.train_count), slice(self.train_count, None)
        self.as_pixels = preprocessing.as_pixels and not preprocessing.version_1
        self.standardised = preprocessing.standardise and not self.as_pixels

        self.features = [name for name in preprocessing.features if FEATURES[name].inputs_needed <= inputs]
        """Empty if the network is given the table's columns as they are."""
        if inputs > 2:
            self.features = []
        elif not self.features:
            raise InputError("Choose at least one input feature that this data has, such as x1.")
        own_names = dict(zip(("x1", "x2"), table.input_names, strict=False))
        labels = tuple(own_names.get(name, FEATURES[name].label) for name in self.features)
        self.feature_labels = labels or table.input_names

        self.centre, spread, varies = _mean_and_spread(self.points(self.train))
        """`centre` is the training rows' mean, in the original units."""
        self.input_mean = self.centre if self.standardised else np.zeros(inputs)
        self.input_scale = spread if self.standardised else np.ones(inputs)
        if self.as_pixels:
            training = self.points(self.train)
            self.input_mean += training.min()
            self.input_scale *= np.ptp(training) or 1.0
            del training
        if not preprocessing.version_1 and (self.standardised or self.has_test):
            # Training never corrects the weights of an input that holds still, so it must not reach them.
            self.input_scale = np.where(varies, self.input_scale, np.inf)

        self.target_mean, self.target_scale = np.zeros(self.targets.shape[1:]), np.ones(self.targets.shape[1:])
        reach = UNBOUNDED if preprocessing.version_1 else preprocessing.target_range
        if reach and table.reach is None and self.task is Task.REGRESSION:
            self.target_mean, self.target_scale = _target_scaling(self.targets[self.train], self.targets, reach)
        self.scaled_targets = (self.targets - self.target_mean) / self.target_scale

        self.rows = np.empty((rows, len(self.feature_labels) + 1))
        """What the network is fed: the features of each point, and then a 1 for the biases to multiply."""
        for start in range(0, rows, _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            self.rows[some] = self.encode(self.points(some))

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

    @property
    def targets_are_scaled(self) -> bool:
        return bool(self.target_mean.any() or (self.target_scale != 1).any())

    @cached_property
    def baseline_accuracy(self) -> float | None:
        """On the scored rows, of always naming their commonest class. None for a regression."""
        return self.commonest_share(self.scored) if self.task.has_accuracy else None

    def commonest_share(self, rows: slice) -> float:
        targets = self.targets[rows].astype(np.intp)
        if self.task is Task.MULTI_LABEL:
            return float(np.maximum(targets.mean(axis=0), 1 - targets.mean(axis=0)).mean())
        return float(np.bincount(targets).max() / len(targets))

    @cached_property
    def rows_in_32_bits(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.rows.astype(np.float32)

    def target_column(self, output: int) -> Floats:
        """The targets of one output, where there are several."""
        return self.targets[:, output] if self.table.target_names else self.targets

    def points(self, rows: slice = slice(None), inputs: int | slice = slice(None)) -> Floats:
        """A copy of some of our rows, in the original units."""
        return self.table.points[self.order[rows], inputs]

    def encode(self, points: Floats) -> Floats:
        """Points in the original units, as rows for the network."""
        rows = np.ones((len(points), len(self.feature_labels) + 1))
        with np.errstate(all="ignore"):
            # Scaled where they will stay: a copy of a fine map of many inputs takes over 100 MB.
            scaled = np.subtract(points, self.input_mean, None if self.features else rows[:, :-1])
            scaled /= self.input_scale
            for place, name in enumerate(self.features):
                rows[:, place] = FEATURES[name].of(scaled.T)
        return rows

    def means(self, per_point: Floats | Flags) -> tuple[Floats, Floats]:
        """The mean of the last axis over the training rows, and over the scored rows."""
        train, scored = per_point[..., self.train], per_point[..., self.scored]
        return np.add.reduce(train, -1) / train.shape[-1], np.add.reduce(scored, -1) / scored.shape[-1]

    def in_target_units(self, values: Floats, output: int = 0) -> Floats:
        return values * self.target_scale.flat[output] + self.target_mean.flat[output]
