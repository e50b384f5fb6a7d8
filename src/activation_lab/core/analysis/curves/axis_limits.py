"""Which part of a curve to show at first."""

import math
from collections.abc import Sequence

import numpy as np

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.arrays import Floats

from .curve_sampling import Quantity, quantity_of

HOME_REACH = 8.0
"""Wide enough for every built-in's whole shape, ReLU6's cap included."""
LOG_DECADES = 8
_HOME_Z = np.linspace(-HOME_REACH, HOME_REACH, 321)
_OUTLIER = 20.0
_ROOMS = (1.5, 2, 3, 5, 10)
_HEADROOM = 1.25
"""So that the curve does not leave the plot as soon as a drag begins."""


def _extent(values: Floats) -> tuple[float, float]:
    """Includes 0, and ignores the few huge values beside a pole."""
    finite = np.sort(np.append(values[np.abs(values) < 1e100], 0.0))
    low, high = finite[len(finite) // 20], finite[-1 - len(finite) // 20]
    if high > low and finite[-1] - finite[0] > _OUTLIER * (high - low) > _OUTLIER / 10:
        return 2 * min(float(low), 0.0), 2 * max(float(high), 0.0)
    return float(finite[0]), float(finite[-1])


def padded(low: float, high: float, share: float = 0.1) -> tuple[float, float]:
    margin = share * (high - low) or max(abs(high) * share, 1.0)
    return low - margin, high + margin


def round_up(value: float, steps: Sequence[float] = (1, 2, 5, 10)) -> float:
    """The next of 1, 2, 5, 10, 20…"""
    power = 10.0 ** math.floor(math.log10(value))
    return next((step * power for step in steps if step * power >= value * (1 - 1e-9)), 10 * power)


def home_range(neurons: Sequence[Neuron], quantity: Quantity, weights: Sequence[float]) -> tuple[float, float]:
    """A y range for these functions. It holds the curves for w = 1 and for each of `weights`."""
    plain: Quantity = "a" if quantity == "a" else "da/dz"
    values = [_extent(quantity_of(neuron, plain)(_HOME_Z)) for neuron in neurons]
    low, high = min(low for low, _ in values), max(high for _, high in values)
    if quantity == "da/dx":
        rooms = [math.copysign(round_up(max(_HEADROOM * abs(each), 0.1), _ROOMS), each) for each in weights]
        ends = [factor * end for factor in (1.0, *rooms) for end in (low, high)]
        low, high = min(ends), max(ends)
    return padded(low, high, 0.1 if quantity == "a" else 0.14)


def home_decades(linear_range: tuple[float, float]) -> tuple[float, float]:
    """The exponents for a log axis that shows the same curves."""
    top = math.ceil(math.log10(max(map(abs, linear_range))))
    return top - LOG_DECADES, top + 0.5
