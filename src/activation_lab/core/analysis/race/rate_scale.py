"""The axis on which results are drawn against the learning rate. It has a place for "never" and for "diverged"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Floats

from .rate_sweep import RateSweep
from .seed_statistics import Measure, SeedStatistics, Spread, Target

Quantity = Literal["epochs", "accuracy", "loss"]
_FINITE_SHARE = 0.88
_MOST_DECADES, _SMALLEST_LOSS = 6, 1e-12


def _spread(runs: SeedStatistics, quantity: Quantity) -> Spread:
    return runs.epochs_to_target if quantity == "epochs" else runs.accuracy or runs.loss


@dataclass(frozen=True)
class RateScale:
    """Heights run from 0 to 1. Epochs and losses are logarithmic. Infinity is at the worse end."""

    quantity: Quantity
    low: float
    high: float

    @staticmethod
    def fitted(sweeps: Sequence[RateSweep], measure: Measure, target: Target, epochs: int) -> "RateScale":
        quantity: Quantity = "epochs" if measure == "epochs" else "accuracy" if target.by_accuracy else "loss"
        spreads = [_spread(runs, quantity) for sweep in sweeps for runs in sweep.by_rate.values()]
        values = [value for each in spreads for value in (each.low, each.median, each.high) if math.isfinite(value)]
        if quantity == "epochs":
            return RateScale(quantity, 0.5 if 0 in values else 1, max(epochs, 2))
        if quantity == "accuracy":
            return RateScale(quantity, math.floor(10 * min([0.5, *values])) / 10, 1)
        powers = np.log10(np.maximum(values or [target.value], _SMALLEST_LOSS))
        bottom = math.floor(powers.min())
        top = min(max(math.ceil(powers.max()), bottom + 1), bottom + _MOST_DECADES)
        return RateScale(quantity, 10.0**bottom, 10.0**top)

    def height(self, values: ArrayLike) -> Floats:
        """A finite value beyond the scale is held at its end."""
        held = np.clip(values, self.low, self.high)
        if self.quantity == "accuracy":
            return np.where(np.isinf(values), 0.0, 1 - _FINITE_SHARE * (self.high - held) / (self.high - self.low))
        return np.where(np.isinf(values), 1.0, _FINITE_SHARE * np.log(held / self.low) / math.log(self.high / self.low))

    def heights(self, sweep: RateSweep | None, rates: Sequence[float]) -> Floats:
        """Rows for the median, the low and the high. NaN at a rate that has no result yet."""
        known = sweep.by_rate if sweep else {}
        unknown = Spread(math.nan, math.nan, math.nan)
        spreads = [_spread(known[rate], self.quantity) if rate in known else unknown for rate in rates]
        return self.height([[each.median, each.low, each.high] for each in spreads]).T
