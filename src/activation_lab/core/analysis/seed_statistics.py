"""Many runs of one function, summed up as medians and spreads. A run that diverged counts as the worst."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.progress import EPOCH, TEST_ACCURACY, TEST_LOSS, Progress
from activation_lab.core.text.numbers import show

from .metrics import Metrics

_CURVE_POINTS = 400


@dataclass(frozen=True)
class Goal:
    """A test accuracy to reach or, in a regression, a test loss to get down to."""

    value: float
    by_accuracy: bool

    @property
    def label(self) -> str:
        return f"{show(100 * self.value, 4)}\N{NO-BREAK SPACE}%" if self.by_accuracy else f"loss {show(self.value)}"

    def first_epoch(self, history: Floats) -> float:
        """Infinite if it was never met."""
        met = history[:, TEST_ACCURACY] >= self.value if self.by_accuracy else history[:, TEST_LOSS] <= self.value
        return float(history[met.argmax(), EPOCH]) if met.any() else math.inf


@dataclass(frozen=True, eq=False)
class Result:
    seed: int
    progress: Progress
    metrics: Metrics


@dataclass(frozen=True)
class Spread:
    """The median, and the middle half of the runs: from quartile to quartile, rounded outwards to real runs."""

    median: float
    low: float
    high: float

    @staticmethod
    def of(values: Sequence[float]) -> "Spread":
        return Spread(*map(float, _quartiles(np.array(values))))

    def overlaps(self, other: "Spread") -> bool:
        return self.low <= other.high and other.low <= self.high


def _quartiles(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Along the first axis. NumPy's own interpolate, which turns an infinite value into NaN."""
    ordered, last = np.sort(values, axis=0), len(values) - 1
    return ordered[last // 2] / 2 + ordered[(last + 1) // 2] / 2, ordered[last // 4], ordered[last - last // 4]


def racer_name(activation: Activation) -> str:
    """With its parameter, if that is not the usual one."""
    parameter = activation.definition.parameter
    if parameter is None or activation.parameter == parameter.default:
        return activation.label
    return f"{activation.label} ({parameter.symbol} = {show(activation.parameter)})"


@dataclass(frozen=True, eq=False)
class SeedStatistics:
    activation: Activation
    results: Sequence[Result]
    goal: Goal

    @property
    def name(self) -> str:
        return racer_name(self.activation)

    def _finals(self, quantity: str, worst: float) -> list[float]:
        values = (None if each.progress.diverged else getattr(each.metrics, quantity) for each in self.results)
        return [worst if value is None else value for value in values]

    @cached_property
    def accuracy(self) -> Spread | None:
        return Spread.of(self._finals("test_accuracy", -math.inf)) if self.goal.by_accuracy else None

    @cached_property
    def loss(self) -> Spread:
        return Spread.of(self._finals("test_loss", math.inf))

    @cached_property
    def _first_epochs(self) -> list[float]:
        return [self.goal.first_epoch(each.progress.history) for each in self.results]

    @cached_property
    def epochs_to_goal(self) -> Spread:
        return Spread.of(self._first_epochs)

    @property
    def reached(self) -> int:
        return sum(map(math.isfinite, self._first_epochs))

    @property
    def diverged(self) -> int:
        return sum(each.progress.diverged for each in self.results)

    @cached_property
    def dead_share(self) -> float | None:
        units = sum(each.metrics.unit_count for each in self.results)
        return sum(each.metrics.dead_count for each in self.results) / units if units else None

    @property
    def saturated_share(self) -> float | None:
        shares = [share for each in self.results if (share := each.metrics.saturated_share) is not None]
        return sum(shares) / len(shares) if shares else None

    @property
    def typical(self) -> Result:
        """The run with the median test accuracy or, among equals and in a regression, test loss."""
        ranked = np.lexsort(
            (np.array(self._finals("test_loss", math.inf)), np.negative(self._finals("test_accuracy", -1)))
        )
        return self.results[ranked[(len(self.results) - 1) // 2]]

    def curve(self, column: int) -> tuple[Floats, Floats, Floats, Floats]:
        """Epochs, and the median, low and high of a column of the history. NaN where divergence decides them."""
        last = max(each.progress.epoch for each in self.results)
        # Most happens early, so that is where the points are densest.
        epochs = np.unique(np.rint(last * np.linspace(0, 1, _CURVE_POINTS) ** 1.5))
        values = np.full((len(self.results), len(epochs)), -math.inf if column == TEST_ACCURACY else math.inf)
        for row, result in zip(values, self.results, strict=True):
            history = result.progress.history
            places = np.searchsorted(history[:, EPOCH], epochs)
            known = places < len(history)
            row[known] = history[places[known], column]
        median, low, high = (np.where(np.isfinite(each), each, np.nan) for each in _quartiles(values))
        return epochs, median, low, high
