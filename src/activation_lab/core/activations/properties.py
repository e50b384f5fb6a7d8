"""What is established about an activation. Built-ins and typed formulas answer the same questions here."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np

from activation_lab.core.arrays import Flags, Floats

from .activation import Activation
from .built_in_shape import BuiltInShape
from .facts import AS_GOOD_AS_INFINITE, Bound, Piece, beside, same

SATURATED_BELOW = 0.2
"""A bounded function is saturated where its slope is under this share of its peak."""

Landmark = Literal["jump", "kink", "zero", "midpoint", "bend", "point"]


@dataclass(frozen=True)
class Span:
    """Every number between two bounds."""

    low: Bound
    high: Bound


class Properties:
    """A flag is true only if that is established, and a fact that is not established is None."""

    def __init__(self, activation: Activation) -> None:
        self._activation = activation
        self.breaks = activation.definition.breaks(activation.parameter)
        self._shape = (activation.definition.shape or BuiltInShape)(activation, self.breaks)

    @cached_property
    def jumps(self) -> tuple[float, ...]:
        """The breaks where it is not continuous, poles included."""
        return tuple(filter(self._jumps_at, self.breaks))

    @cached_property
    def kinks(self) -> tuple[float, ...]:
        """The breaks where it is continuous but its slope is not."""
        return tuple(z for z in self.breaks if z not in self.jumps and self._slopes_differ_at(z))

    @cached_property
    def without_slope(self) -> tuple[float, ...]:
        return tuple(sorted(self.jumps + self.kinks))

    def _jumps_at(self, z: float) -> bool:
        sides, value = np.array(beside(z)), float(self._activation(z))
        if not math.isfinite(value):
            return True
        gaps = np.abs(self._activation(sides) - value)
        # A steep arm moves a little even between z and the number beside it.
        drift = np.fmin(4 * np.abs(self._activation.derivative(sides) * (sides - z)), 1e-3)
        return not (gaps <= drift + 1e-12 * max(abs(value), 1)).all()

    def _slopes_differ_at(self, z: float) -> bool:
        left, right = self._activation.derivative(beside(z)).tolist()
        return math.isfinite(left + right) and not same(left, right)

    @cached_property
    def _continuous(self) -> bool:
        return self._shape.continuous_between_breaks() and not self.jumps

    @cached_property
    def straight_pieces(self) -> tuple[Piece, ...]:
        """In order. Neighbours with one slope are joined, even across a jump."""
        pieces: list[Piece] = []
        for piece in self._shape.straight_pieces():
            if pieces and (pieces[-1].high, pieces[-1].slope) == (piece.low, piece.slope):
                pieces[-1] = Piece(pieces[-1].low, piece.high, piece.slope)
            else:
                pieces.append(piece)
        return tuple(pieces)

    @cached_property
    def piecewise_linear(self) -> bool:
        """It is made of straight pieces, with kinks or jumps between them."""
        ends = [-math.inf, *(end for piece in self.straight_pieces for end in (piece.low, piece.high)), math.inf]
        return ends[::2] == ends[1::2]

    @cached_property
    def linear(self) -> bool:
        """It is one straight line everywhere, though not always through 0."""
        return self.piecewise_linear and len(self.straight_pieces) == 1 and self._continuous

    @cached_property
    def peak(self) -> tuple[float, float]:
        """The z where it is steepest, and its slope there: negative or infinite perhaps, and NaN if not established."""
        z = self._shape.steepest()
        if z is None:
            return 0.0, math.nan
        slope = float(self._activation.derivative(z))
        return z, math.copysign(math.inf, slope) if abs(slope) > AS_GOOD_AS_INFINITE else slope

    @cached_property
    def plateau(self) -> Piece | None:
        """A straight piece that has the peak slope."""
        return next((piece for piece in self.straight_pieces if same(piece.slope / (self.peak[1] or 1), 1)), None)

    @cached_property
    def peak_approached_at(self) -> float | None:
        """If the slope only tends to its peak, the z where it does: an infinity or a break."""
        z, slope = self.peak
        if self.plateau or not z or z in self.breaks:
            return None
        far = math.copysign(math.inf, z)
        if same(float(self._activation.derivative(far)) / (slope or 1), 1):
            return far
        return next((at for at in self.without_slope if math.isclose(at, z, rel_tol=1e-12, abs_tol=1e-100)), None)

    @cached_property
    def range(self) -> Span | tuple[float, ...] | None:
        """The values that it takes: a span, or a few levels in order."""
        if self.piecewise_linear and not any(piece.slope for piece in self.straight_pieces):
            inside = [(low + high) / 2 for low, high in pairwise(self.breaks)]
            outside = [z + side * (1 + abs(z)) for z in self.breaks or (0.0,) for side in (-1, 1)]
            levels = self._activation([*self.breaks, *inside, *outside])
            return tuple(np.unique(levels[np.isfinite(levels)]).tolist()) or None
        if self._continuous and (low := self._shape.bound(-1.0)) and (high := self._shape.bound(1.0)):
            return Span(low, high)
        return None

    @cached_property
    def bounded(self) -> bool:
        """Its range is finite and its peak slope is known, so that `saturated` means something."""
        if isinstance(self.range, Span):
            return math.isfinite(self.range.high.value - self.range.low.value) and math.isfinite(self.peak[1])
        return self.range is not None

    def saturated(self, slopes: Floats) -> Flags:
        """Always false unless `bounded`."""
        if not self.bounded:
            return np.zeros(slopes.shape, dtype=np.bool_)
        return np.abs(slopes) <= np.nextafter(SATURATED_BELOW * abs(self.peak[1]), 0)

    @cached_property
    def landmark(self) -> Landmark:
        """What the function has at z = 0."""
        value = float(self._activation(0.0))
        if 0 in self.kinks:
            return "kink"
        if 0 in self.jumps:
            return "jump" if (np.abs(self._activation(beside(0.0))) < 100).all() else "point"
        if self.linear:
            return "zero" if value == 0 and self.peak[1] else "point"
        if self.bounded and isinstance(self.range, Span):
            halfway = same(2 * value, self.range.low.value + self.range.high.value)
            return "midpoint" if halfway and same(float(self._activation.derivative(0.0)), self.peak[1]) else "point"
        left, middle, right = self._activation.derivative([-math.inf, 0.0, math.inf]).tolist()
        like_relu = same(left, 0) and same(right, 1)
        return "bend" if like_relu and (0.4 < middle < 0.7 or self.breaks == (0,)) else "point"


@lru_cache(maxsize=64)
def properties_of(activation: Activation) -> Properties:
    return Properties(activation)
