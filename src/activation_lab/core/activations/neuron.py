"""One neuron with one input: a = f(wx + b)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Floats

from .activation import Activation
from .properties import Properties, properties_of
from .zones import Zone, zones_between


@dataclass(frozen=True)
class Neuron:
    activation: Activation
    weight: float = 1.0
    bias: float = 0.0

    @property
    def properties(self) -> Properties:
        return properties_of(self.activation)

    def z(self, x: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            return self.weight * np.asarray(x, dtype=np.float64) + self.bias

    def a(self, x: ArrayLike) -> Floats:
        return self.activation(self.z(x))

    def slope(self, x: ArrayLike) -> Floats:
        """da/dx = w · f′(z)."""
        with np.errstate(all="ignore"):
            return self.weight * self.activation.derivative(self.z(x))

    def x_at(self, z: ArrayLike) -> Floats:
        """The input that gives z. Not finite when w is 0."""
        with np.errstate(all="ignore"):
            return (np.asarray(z, dtype=np.float64) - self.bias) / self.weight + 0.0

    @property
    def centre(self) -> float | None:
        """−b/w, where z is 0: the midpoint or the kink. With w = 0 there is none."""
        x = float(self.x_at(0.0))
        return x if math.isfinite(x) else None

    def bias_for_centre(self, x: float) -> float:
        return -self.weight * x + 0.0

    @property
    def steepest(self) -> float:
        """The da/dx of largest size. NaN if that is not established."""
        return self.weight * self.properties.peak[1] if self.weight else 0.0

    def zones(self, low: float, high: float) -> tuple[Zone, ...]:
        """The saturated and flat zones between two values of x, in terms of x."""
        found = zones_between(self.activation, *sorted(self.z([low, high]).tolist()))
        if not self.weight:
            return tuple(Zone(low, high, zone.flat) for zone in found[:1])
        ends = ((np.sort(self.x_at([zone.low, zone.high])).clip(low, high), zone.flat) for zone in found)
        return tuple(Zone(float(start), float(end), flat) for (start, end), flat in ends if start < end)
