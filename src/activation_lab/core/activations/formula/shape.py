"""The shape of a typed formula, as far as interval arithmetic establishes it.

The line is cut into cells, and a cell that might hold a higher value than any yet seen is cut again. That covers
|z| up to 1e100. Further out, a formula that has settled to a limit is taken to stay there.
"""

import math
from collections.abc import Callable

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.facts import AS_GOOD_AS_INFINITE, Bound, Piece, beside, highest
from activation_lab.core.arrays import Flags, Floats

from .derivative import derivative
from .elementary import value_and_slope
from .intervals import Interval, enclose
from .program import constant
from .tree import ZERO, Node, parts, rewritten

_FAR_OUT = np.concatenate([np.geomspace(16, 1e4, 40)[1:], np.geomspace(1e4, 1e100, 50)[1:]])
_GRID = np.concatenate([-_FAR_OUT[::-1], np.linspace(-16, 16, 257), _FAR_OUT])
_CUTS = np.linspace(0, 1, 33)
_MOST_ROUNDS, _MOST_OPEN_CELLS = 8, 400
_TOLERANCE = 2e-4
"""Relative. Three digits are shown."""


def _just_above(value: float) -> float:
    return value + _TOLERANCE * abs(value) + 1e-300


def _top(interval: Interval, sign: float) -> Floats:
    return interval.high if sign > 0 else -interval.low


def _period(tree: Node) -> float:
    """Infinite unless x appears only in the sine and cosine of one straight line."""
    angles = {node.arguments[0] for node in parts(tree) if node.kind in ("sin", "cos")}
    if len(angles) != 1 or rewritten(tree, lambda node: ZERO if node.kind in ("sin", "cos") else node).varies:
        return math.inf
    (angle,) = angles
    arithmetic = all(node.kind in ("x", "number", "+", "-", "*", "/", "negative") for node in parts(angle))
    rate = derivative(angle)
    return 2 * math.pi / abs(constant(rate)) if arithmetic and not rate.varies and constant(rate) else math.inf


class FormulaShape:
    def __init__(self, tree: Node, activation: Activation, breaks: tuple[float, ...]) -> None:
        self._function = activation
        self._value, self._slope = value_and_slope(tree, activation.parameter)
        # Each break is left out, in a gap between two cells. The first and last cells reach to infinity.
        gaps = np.array([beside(at) for at in breaks], dtype=np.float64).reshape(-1, 2)
        in_gap = ((_GRID[:, np.newaxis] >= gaps[:, 0]) & (_GRID[:, np.newaxis] <= gaps[:, 1])).any(axis=1)
        self._points = np.unique(np.concatenate([_GRID[~in_gap], gaps.ravel()]))
        low, high = np.append(-math.inf, self._points), np.append(self._points, math.inf)
        cells = ~np.isin(low, gaps[:, 0])
        self._low, self._high = low[cells], high[cells]
        self._values, self._slopes = enclose([self._value, self._slope], self._low, self._high)
        self._break_at = {side: at for at in breaks for side in beside(at)}
        self._points = np.union1d(self._points, breaks)

    def continuous_between_breaks(self) -> bool:
        return not self._values.broken.any()

    def straight_pieces(self) -> tuple[Piece, ...]:
        slopes = self._slopes
        straight = (slopes.low == slopes.high) & ~slopes.broken & ~self._values.broken
        joined = straight[1:] & straight[:-1] & (self._low[1:] == self._high[:-1]) & (slopes.low[1:] == slopes.low[:-1])
        firsts, lasts = straight & ~np.append(False, joined), straight & ~np.append(joined, False)
        runs = np.column_stack([self._low[firsts], self._high[lasts], slopes.low[firsts]]).tolist()
        return tuple(
            Piece(self._break_at.get(low, low), self._break_at.get(high, high), slope) for low, high, slope in runs
        )

    def steepest(self) -> float | None:
        def size(z: Floats) -> Floats:
            return np.abs(self._function.derivative(z))

        def ceiling(low: Floats, high: Floats) -> Floats:
            (slopes,) = enclose([self._slope], low, high)
            return np.maximum(-slopes.low, slopes.high)

        found = self._maximum(size, ceiling, np.maximum(-self._slopes.low, self._slopes.high), _period(self._slope))
        return None if found is None else found[0]

    def bound(self, sign: float) -> Bound | None:
        if not self.continuous_between_breaks():
            return None

        def height(z: Floats) -> Floats:
            return sign * self._function(z)

        def ceiling(low: Floats, high: Floats) -> Floats:
            return self._ceiling(sign, low, high, *enclose([self._value, self._slope], low, high))

        limits = height(np.array([-math.inf, math.inf]))
        if ((limits == math.inf) & (_top(self._values, sign)[[0, -1]] == math.inf)).any():
            return Bound(sign * math.inf, False)
        if not self._values_follow_slopes():
            return None
        tops = self._ceiling(sign, self._low, self._high, self._values, self._slopes)
        period = _period(self._value)
        found = self._maximum(height, ceiling, tops, period)
        if found is None or found[1] > AS_GOOD_AS_INFINITE:
            return None
        best = found[1]
        tops[[0, -1]] = np.where(np.isnan(limits), tops[[0, -1]], limits)
        near = tops >= -_just_above(-best)
        flat = (self._slopes.low == 0) & (self._slopes.high == 0)
        # With both tails clear of the top, a continuous function must reach it in between.
        if not near[[0, -1]].any() or (flat & (tops == best)).any() or math.isfinite(period):
            return Bound(sign * best, True)
        return None if (near & ~self._rising_outwards(sign, flat)).any() else Bound(sign * best, False)

    def _values_follow_slopes(self) -> bool:
        """False if rounding ruins the formula somewhere, so that it seems to fall where it is proved to rise."""
        first, last = self._function(np.array([self._low, self._high]))
        with np.errstate(all="ignore"):
            change = (last - first) / np.maximum(np.abs(first), 1)
        return not (((self._slopes.low >= 0) & (change < -1e-9)) | ((self._slopes.high <= 0) & (change > 1e-9))).any()

    def _ceiling(self, sign: float, low: Floats, high: Floats, values: Interval, slopes: Interval) -> Floats:
        """Where the slope keeps its sign, a cell's highest value is at one of its ends."""
        monotonic = ((slopes.low >= 0) | (slopes.high <= 0)) & np.isfinite(high - low)
        ends = sign * self._function(np.array([low, high]).clip(self._points[0], self._points[-1]))
        return np.where(monotonic, ends.max(axis=0), _top(values, sign))

    def _rising_outwards(self, sign: float, flat: Flags) -> Flags:
        """The cells from which the function climbs all the way to one end of the line, and so never arrives."""
        leftwards, rightwards = (_top(self._slopes, side) <= 0 for side in (sign, -sign))
        leftwards[0], rightwards[-1] = leftwards[1], rightwards[-2]
        from_left = np.logical_and.accumulate(leftwards & ~flat)
        return np.asarray(from_left | np.logical_and.accumulate((rightwards & ~flat)[::-1])[::-1])

    def _maximum(
        self,
        function: Callable[[Floats], Floats],
        ceiling: Callable[[Floats, Floats], Floats],
        tops: Floats,
        period: float,
    ) -> tuple[float, float] | None:
        """Where a function is highest and its value there, once no cell's ceiling is above that."""
        at, best = highest(function, np.union1d(self._points[np.abs(self._points) <= period], [0.0]))
        limits = function(np.array([-math.inf, math.inf]))
        if best > AS_GOOD_AS_INFINITE and limits.max() == math.inf:
            return at, best
        best = max([best, *limits[np.isfinite(limits)].tolist()])
        tops = np.where((self._low > period) | (self._high < -period), -math.inf, tops)
        low, high, inner = self._low[1:-1], self._high[1:-1], tops[1:-1]
        for _ in range(_MOST_ROUNDS):
            undecided = ~(inner <= _just_above(best))
            if not undecided.any():
                return (at, best) if (np.fmin(tops[[0, -1]], limits) <= _just_above(best)).all() else None
            if undecided.sum() > _MOST_OPEN_CELLS:
                break
            cuts = low[undecided, np.newaxis] + (high - low)[undecided, np.newaxis] * _CUTS
            if (function(cuts.ravel()) > best).any():
                at, best = highest(function, cuts.ravel())
            low, high = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
            inner = ceiling(low, high)
        return None
