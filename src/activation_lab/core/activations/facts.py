"""What can be known about a function's shape, and who is asked for it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from activation_lab.core.arrays import Floats

AS_GOOD_AS_INFINITE = 1e13
_ZOOM = np.linspace(0, 1, 65)


@dataclass(frozen=True)
class Bound:
    """One end of a range."""

    value: float
    reached: bool


@dataclass(frozen=True)
class Piece:
    """A stretch of z on which the function is a straight line."""

    low: float
    high: float
    slope: float


class Shape(Protocol):
    """A function with its parameter set. None means that the fact is not established."""

    def bound(self, sign: float) -> Bound | None:
        """The top of the range for 1, and the bottom for −1."""

    def steepest(self) -> float | None:
        """A z where the slope is largest in size, or as near to that as makes no difference."""

    def straight_pieces(self) -> tuple[Piece, ...]:
        """In order."""

    def continuous_between_breaks(self) -> bool: ...


def beside(z: float) -> tuple[float, float]:
    """Just left and just right of z: close enough to give a function's one-sided limits."""
    gap = max(abs(z) * 1e-14, 1e-200)
    return z - gap, z + gap


def same(first: float, second: float) -> bool:
    """Equal, but for rounding."""
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-9)


def highest(function: Callable[[Floats], Floats], grid: Floats) -> tuple[float, float]:
    """The z of the largest value on the grid, refined between its neighbours, and that value."""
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
