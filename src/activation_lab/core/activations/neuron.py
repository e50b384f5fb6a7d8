"""One neuron with one input: a = f(wx + b)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Floats

from .activation import Activation
from .properties import Properties, Zone, properties_of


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
        """The da/dx of largest size."""
        return self.weight * self.properties.peak[1] if self.weight else 0.0

    @property
    def zones(self) -> tuple[Zone, ...]:
        """The function's saturated and flat zones, in terms of x."""
        if not self.weight:
            everywhere = (zone for zone in self.properties.zones if zone.low <= self.bias <= zone.high)
            return tuple(Zone(-math.inf, math.inf, zone.flat) for zone in everywhere)
        ends = ((np.sort(self.x_at([zone.low, zone.high])), zone.flat) for zone in self.properties.zones)
        return tuple(Zone(float(low), float(high), flat) for (low, high), flat in ends)
