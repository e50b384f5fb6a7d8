"""Many runs of one function, summed up as medians and spreads. A run that diverged counts as the worst."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.initialisation import resolved_scheme
from activation_lab.core.nn.progress import EPOCH, TEST_ACCURACY, TEST_LOSS, Progress
from activation_lab.core.nn.training import TrainingConfig

Measure = Literal["epochs", "final", "loss"]
"""The epochs to the target; the final accuracy or, in a regression, loss; the final loss."""

_CURVE_POINTS = 400
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Target:
    """An accuracy to reach or, in a regression, a loss to get down to."""

    value: float
    on_test: bool
    """False if there are no test rows. The history's test columns then hold the training rows' figures."""
    baseline: float | None = None
    """The accuracy of always naming the commonest class. None in a regression."""
    raised: bool = False
    multi_label: bool = False
    """Then the baseline is that of always giving each label its commoner answer."""

    @staticmethod
    def for_data(data: Data, accuracy: float, loss: float) -> "Target":
        """An accuracy that the baseline already meets is raised to halfway between the baseline and 1."""
        baseline = data.baseline_accuracy
        if baseline is None:
            return Target(loss, data.has_test)
        raised = accuracy <= baseline
        return Target(
            (baseline + 1) / 2 if raised else accuracy, data.has_test, baseline, raised, data.table.multi_label
        )

    @property
    def by_accuracy(self) -> bool:
        return self.baseline is not None

    def first_epoch(self, history: Floats) -> float:
        """Infinite if it was never met."""
        if self.baseline is None:
            met = history[:, TEST_LOSS] <= self.value
        else:
            accuracy = history[:, TEST_ACCURACY]
            met = (accuracy >= self.value - _ROUNDING) & (accuracy > self.baseline)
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
        return Spread(*map(float, quartiles(np.array(values))))

    def overlaps(self, other: "Spread") -> bool:
        return self.low <= other.high and other.low <= self.high


def quartiles(values: Floats) -> tuple[Floats, Floats, Floats]:
    """Along the first axis. NumPy's own interpolate, which turns an infinite value into NaN."""
    ordered, last = np.sort(values, axis=0), len(values) - 1
    return ordered[last // 2] / 2 + ordered[(last + 1) // 2] / 2, ordered[last // 4], ordered[last - last // 4]


@dataclass(frozen=True, eq=False)
class SeedStatistics:
    activation: Activation
    config: TrainingConfig
    results: Sequence[Result]
    target: Target

    @property
    def start(self) -> str:
        """The initialisation of the function's layers or, if no layer uses it, of the output layer."""
        used = self.activation in self.config.architecture.activations
        return resolved_scheme(self.config.init, self.activation if used else None)

    @property
    def rate(self) -> float:
        return self.config.optimizer_config.learning_rate

    def scores(self, measure: Measure) -> list[float]:
        """One for each run. Lower is better, so an accuracy is negated."""
        if measure == "epochs":
            return self._first_epochs
        if measure == "final" and self.target.by_accuracy:
            return [-each for each in self._finals("accuracy", -math.inf)]
        return self._finals("loss", math.inf)

    @property
    def beats_baseline(self) -> bool:
        """In its median accuracy. A regression has no baseline to fall short of."""
        return self.accuracy is None or self.target.baseline is None or self.accuracy.median > self.target.baseline

    def _finals(self, quantity: str, worst: float) -> list[float]:
        values = (None if each.progress.diverged else getattr(each.metrics, quantity) for each in self.results)
        return [worst if value is None else value for value in values]

    @cached_property
    def accuracy(self) -> Spread | None:
        return Spread.of(self._finals("accuracy", -math.inf)) if self.target.by_accuracy else None

    @cached_property
    def loss(self) -> Spread:
        return Spread.of(self._finals("loss", math.inf))

    @cached_property
    def _first_epochs(self) -> list[float]:
        return [self.target.first_epoch(each.progress.history) for each in self.results]

    @cached_property
    def epochs_to_target(self) -> Spread:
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
        """The run with the median accuracy or, among equals and in a regression, loss."""
        ranked = np.lexsort((np.array(self._finals("loss", math.inf)), np.negative(self._finals("accuracy", -1))))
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
        median, low, high = (np.where(np.isfinite(each), each, np.nan) for each in quartiles(values))
        return epochs, median, low, high
