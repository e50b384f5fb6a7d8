"""One function's runs at each of several learning rates: its best rate, and the range of rates that work."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from activation_lab.core.arrays import Floats

from .seed_statistics import Measure, SeedStatistics, Spread, quartiles

_ALL, _EVEN, _ODD = slice(None), slice(0, None, 2), slice(1, None, 2)
_STILL_IMPROVING = 0.95
"""A loss below this share of the next rate's has not levelled off."""


@dataclass(frozen=True)
class WorkingRange:
    """Neighbouring rates at which most runs reach the target."""

    low: float
    high: float
    open_below: bool
    """No lower rate was tried."""
    open_above: bool

    @property
    def factor(self) -> float:
        return self.high / self.low


@dataclass(frozen=True, eq=False)
class RateSweep:
    by_rate: Mapping[float, SeedStatistics]
    """Each has the same seeds in the same order."""

    @cached_property
    def rates(self) -> list[float]:
        return sorted(self.by_rate)

    @cached_property
    def _scores(self) -> dict[Measure, Floats]:
        """A row for each seed and a column for each rate."""
        measures: tuple[Measure, ...] = ("epochs", "final", "loss")
        return {each: np.array([self.by_rate[rate].scores(each) for rate in self.rates]).T for each in measures}

    def _best_place(self, measure: Measure, seeds: slice = _ALL) -> int:
        """By the median, then by the worse quartile. What still ties goes by the final result, then by the loss."""
        keys = []
        for each in (measure, "final", "loss"):
            median, _, worse = quartiles(self._scores[each][seeds])
            keys += [median, worse]
        return int(np.lexsort(keys[::-1])[0])

    def best_rate(self, measure: Measure = "epochs") -> float:
        return self.rates[self._best_place(measure)]

    def best(self, measure: Measure = "epochs") -> SeedStatistics:
        return self.by_rate[self.best_rate(measure)]

    def held_out(self, measure: Measure) -> Spread:
        """Each half of the seeds at the rate that the other half picks, which a lucky rate does not flatter."""
        scores = self._scores[measure]
        even, odd = scores[_EVEN, self._best_place(measure, _ODD)], scores[_ODD, self._best_place(measure, _EVEN)]
        return Spread.of([*even, *odd])

    def may_improve_beyond(self, measure: Measure) -> bool:
        """Whether it does best at an end of the range, so that its best rate may not have been tried."""
        median, loss = quartiles(self._scores[measure])[0], quartiles(self._scores["loss"])[0]
        counted = measure == "epochs" and math.isfinite(median.min())
        return any(
            median[end] == median.min() and (counted or loss[end] < _STILL_IMPROVING * loss[inner])
            for end, inner in ((0, 1), (-1, -2))
        )

    @cached_property
    def working_range(self) -> WorkingRange | None:
        """The unbroken stretch around the quickest rate."""
        works = [math.isfinite(self.by_rate[rate].epochs_to_target.median) for rate in self.rates]
        low = high = self._best_place("epochs")
        if not works[low]:
            return None
        while low > 0 and works[low - 1]:
            low -= 1
        while high + 1 < len(works) and works[high + 1]:
            high += 1
        return WorkingRange(self.rates[low], self.rates[high], low == 0, high == len(works) - 1)
