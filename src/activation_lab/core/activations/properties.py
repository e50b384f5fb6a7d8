"""The landmarks of an activation, found numerically so that built-ins and typed formulas are treated alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.text.numbers import show

from .activation import Activation

SATURATED_BELOW = 0.2
"""A bounded function is saturated where its slope is under this share of its peak."""

_NEAR = 16.0
_FAR_OUT = np.geomspace(_NEAR, 1e30, 48)[1:]
_GRID = np.concatenate([-_FAR_OUT[::-1], np.linspace(-_NEAR, _NEAR, 1025), _FAR_OUT])
_AS_GOOD_AS_INFINITE = 1e13
_ZOOM = np.linspace(0, 1, 65)


@dataclass(frozen=True)
class Zone:
    """A stretch of z where little or no gradient passes."""

    low: float
    high: float
    flat: bool
    """The slope is exactly 0, not merely small."""


def beside(z: float) -> tuple[float, float]:
    """Just left and just right of z: close enough to give a function's one-sided limits."""
    gap = max(abs(z) * 1e-14, 1e-200)
    return z - gap, z + gap


def _highest(function: Callable[[Floats], Floats], grid: Floats) -> tuple[float, float]:
    """Where on the grid's span a function is largest, and its value there."""
    best = (0.0, -math.inf)
    for _ in range(4):
        values = function(grid)
        values = np.where(np.isnan(values), -math.inf, values)
        ties = np.flatnonzero(values == values.max())
        index = ties[np.abs(grid[ties]).argmin()]
        if not values[index] > best[1]:
            break
        best = (float(grid[index]), float(values[index]))
        left, right = grid[max(index - 1, 0)], grid[min(index + 1, len(grid) - 1)]
        grid = left + (right - left) * _ZOOM
    return best


class Properties:
    def __init__(self, activation: Activation) -> None:
        self._activation = activation
        self.breaks = activation.definition.breaks(activation.parameter)
        self._around_breaks = np.array([z for at in self.breaks for z in (at, *beside(at))], dtype=np.float64)
        self._grid = np.sort(np.concatenate([_GRID, self._around_breaks]))

    @cached_property
    def peak(self) -> tuple[float, float]:
        """The z where the function is steepest, and its slope there, which may be negative or infinite."""
        z, size = _highest(lambda z: np.abs(self._activation.derivative(z)), self._grid)
        if size < 0:
            return 0.0, 0.0
        return z, math.copysign(math.inf if size > _AS_GOOD_AS_INFINITE else size, self._activation.derivative(z))

    @cached_property
    def _bounds(self) -> tuple[tuple[float, bool], tuple[float, bool]]:
        """The lowest and the highest value, each with whether it is ever reached."""
        return self._bound(-1.0), self._bound(1.0)

    def _bound(self, sign: float) -> tuple[float, bool]:
        f = self._activation
        extreme = _highest(lambda z: sign * f(z), self._grid)[1]
        limits = sign * f([-math.inf, math.inf])
        if extreme > _AS_GOOD_AS_INFINITE or math.inf in limits:
            return sign * math.inf, False
        approached = limits[np.abs(limits - extreme) <= 1e-12 * max(abs(extreme), 1)]
        if len(approached):
            return sign * approached.max(), bool(approached.max() in sign * f(self._around_breaks))
        return sign * extreme, True

    @property
    def bounded(self) -> bool:
        return all(math.isfinite(value) for value, _ in self._bounds)

    @property
    def range_text(self) -> str:
        (low, low_reached), (high, high_reached) = self._bounds
        if low > high:
            return "none"
        if low == high:
            return f"{{{show(low)}}}"
        if self.peak[1] == 0 and self.bounded:
            levels = sorted(set(filter(math.isfinite, self._activation(self._grid).tolist())))
            return "{" + ", ".join(map(show, levels[:4])) + (", …}" if len(levels) > 4 else "}")
        return f"{'[' if low_reached else '('}{show(low)}, {show(high)}{']' if high_reached else ')'}"

    def saturated(self, slopes: Floats) -> Flags:
        """Always false for an unbounded function."""
        if not self.bounded or math.isinf(self.peak[1]):
            return np.zeros(slopes.shape, dtype=np.bool_)
        return np.abs(slopes) <= np.nextafter(SATURATED_BELOW * abs(self.peak[1]), 0)

    def _stalled(self, z: Floats) -> Flags:
        slopes = self._activation.derivative(z)
        # A smooth tail can underflow to 0, but only a function made of pieces is truly flat.
        return self.saturated(slopes) | ((slopes == 0) & bool(self.breaks))

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        grid = self._grid[np.abs(self._grid) <= 4 * _NEAR]
        changes = np.flatnonzero(np.diff(self._stalled(grid), prepend=False, append=False))
        return tuple(
            Zone(
                self._edge(grid[first], grid[first - 1]) if first else -math.inf,
                self._edge(grid[end - 1], grid[end]) if end < len(grid) else math.inf,
                flat=not self._activation.derivative(grid[first:end]).any(),
            )
            for first, end in zip(changes[::2], changes[1::2], strict=True)
            if grid[end - 1] - grid[first] > 1e-9
        )

    def _edge(self, inside: float, outside: float) -> float:
        for _ in range(7):
            steps = inside + (outside - inside) * _ZOOM
            first_outside = max(int(self._stalled(steps).argmin()), 1)
            inside, outside = steps[first_outside - 1], steps[first_outside]
        return float(inside)


@lru_cache(maxsize=64)
def properties_of(activation: Activation) -> Properties:
    return Properties(activation)
