"""Interval arithmetic: bounds that hold for a formula at every x of a stretch, not only at samples.

Overflow and underflow widen a bound, so a tail that merely fades is never taken for 0. Other last-digit rounding
is not tracked. An operation with no rule here has no bounds.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from activation_lab.core.activations.normal import density
from activation_lab.core.arrays import Flags, Floats

from .operations import COMPARISONS, OPERATIONS
from .tree import Node, X, parts

_TINY, _HUGE, _INF = 5e-324, np.finfo(np.float64).max, np.inf
_SMOOTH = np.zeros((), dtype=np.bool_)


class Interval(NamedTuple):
    """One for each stretch of x."""

    low: Floats
    high: Floats
    broken: Flags = _SMOOTH
    """There may be a jump, a pole or an undefined point."""


# For each rising function: the ends of its domain, then those of its range.
_RISING = {
    **dict.fromkeys(("sinh", "arcsinh", "cbrt"), (-_INF, _INF, -_INF, _INF)),
    **dict.fromkeys(("ln", "log2", "log10"), (_TINY, _INF, -_INF, _INF)),
    **dict.fromkeys(("tanh", "erf"), (-_INF, _INF, -1, 1)),
    **dict.fromkeys(("sigmoid", "normal"), (-_INF, _INF, 0, 1)),
    **dict.fromkeys(("exp", "softplus"), (-_INF, _INF, 0, _INF)),
    "expm1": (-_INF, _INF, -1, _INF),
    "arctan": (-_INF, _INF, -np.pi / 2, np.pi / 2),
    "sqrt": (0, _INF, 0, _INF),
}


def _rising(kind: str, u: Interval) -> Interval:
    first, last, least, most = _RISING[kind]
    apply = OPERATIONS[kind].apply
    low, high = apply(np.atleast_1d(u.low)), apply(np.atleast_1d(u.high))
    low = np.where(u.low == 0, low, np.maximum(np.nextafter(low, -_INF), least))
    high = np.where(u.high == 0, high, np.minimum(np.nextafter(high, _INF), most))
    return Interval(low, high, (u.low < first) | (u.high > last))


def _negative(u: Interval) -> Interval:
    return Interval(-u.high, -u.low)


def _size(u: Interval) -> Interval:
    return Interval(np.maximum(np.maximum(u.low, -u.high), 0), np.maximum(-u.low, u.high))


def _sum(u: Interval, v: Interval) -> Interval:
    def end(first: Floats, second: Floats, outwards: float) -> Floats:
        total = first + second
        # A term too small to change the total must still move the bound: 1 − 1e-30 is not 1.
        lost = ((total == first) & (second * outwards > 0)) | ((total == second) & (first * outwards > 0))
        return np.where(lost, np.nextafter(total, outwards * _INF), total)

    return Interval(end(u.low, v.low, -1), end(u.high, v.high, 1))


def _product(u: Interval, v: Interval) -> Interval:
    corners = np.array(np.broadcast_arrays(u.low * v.low, u.high * v.high, u.low * v.high, u.high * v.low))
    corners[np.isnan(corners)] = 0  # 0 × ∞, where ∞ stands for a number too large to hold
    low, high = corners.min(axis=0), corners.max(axis=0)
    u_up, u_down, v_up, v_down = u.high > 0, u.low < 0, v.high > 0, v.low < 0
    return Interval(
        np.where((u_up & v_down) | (u_down & v_up), np.minimum(low, -_TINY), low),
        np.where((u_up & v_up) | (u_down & v_down), np.maximum(high, _TINY), high),
    )


def _reciprocal(u: Interval) -> Interval:
    low = np.where((u.low < 0) & (u.high >= 0), -_INF, 1 / u.high)
    high = np.where((u.low <= 0) & (u.high > 0), _INF, 1 / u.low)
    return Interval(low, high, (u.low <= 0) & (u.high >= 0))


def _quotient(u: Interval, v: Interval) -> Interval:
    inverse = _reciprocal(v)
    return _product(u, inverse)._replace(broken=inverse.broken)


def _power(u: Interval, v: Interval) -> Interval:
    if v.low.ndim or v.low != v.high:
        return _rising("exp", _product(v, _rising("ln", u)))._replace(broken=u.low <= 0)
    exponent = float(v.low)
    if exponent < 0:
        raised = _power(u, _negative(v))
        inverse = _reciprocal(raised)
        return inverse._replace(broken=inverse.broken | raised.broken)
    base = _size(u) if exponent % 2 == 0 else u
    low, high = base.low**exponent, base.high**exponent
    return Interval(
        np.where(base.low < 0, np.minimum(low, -_TINY), low), np.where(base.high > 0, np.maximum(high, _TINY), high)
    )


def _wave(apply: Callable[[Floats], Floats], crest: float, u: Interval) -> Interval:
    def holds(phase: float) -> Flags:
        turns = np.floor((u.high - phase) / (2 * np.pi)) >= np.ceil((u.low - phase) / (2 * np.pi))
        return np.asarray(turns | (_size(u).high > 1e9))

    ends = apply(u.low), apply(u.high)
    return Interval(np.where(holds(crest + np.pi), -1, np.minimum(*ends)), np.where(holds(crest), 1, np.maximum(*ends)))


def _stepped(kind: str, *given: Interval) -> Interval:
    """For what never falls, and changes only by jumps."""
    apply = OPERATIONS[kind].apply
    low, high = apply(*(each.low for each in given)), apply(*(each.high for each in given))
    return Interval(low, high, low != high)


def _compared(kind: str, u: Interval, v: Interval) -> Interval:
    apply, least, most = OPERATIONS[kind].apply, u.low - v.high, u.high - v.low
    outcomes = np.array([apply(gap, 0.0) for gap in (least, most, np.clip(0.0, least, most))])
    low, high = outcomes.min(axis=0), outcomes.max(axis=0)
    return Interval(low, high, low != high)


def _chosen(condition: Interval, u: Interval, v: Interval) -> Interval:
    never, always = _size(condition).high == 0, _size(condition).low > 0
    return Interval(
        np.minimum(np.where(never, _INF, u.low), np.where(always, _INF, v.low)),
        np.maximum(np.where(never, -_INF, u.high), np.where(always, -_INF, v.high)),
        condition.broken | np.where(always, u.broken, v.broken | ~never),
    )


_RULES: dict[str, Callable[..., Interval]] = {
    "+": _sum,
    "-": lambda u, v: _sum(u, _negative(v)),
    "*": _product,
    "/": _quotient,
    "^": _power,
    "negative": _negative,
    "abs": _size,
    "max": lambda u, v: Interval(np.maximum(u.low, v.low), np.maximum(u.high, v.high)),
    "min": lambda u, v: Interval(np.minimum(u.low, v.low), np.minimum(u.high, v.high)),
    "sin": lambda u: _wave(np.sin, np.pi / 2, u),
    "cos": lambda u: _wave(np.cos, 0.0, u),
    "cosh": lambda u: Interval(np.cosh(_size(u).low), np.cosh(_size(u).high)),
    "normal'": lambda u: Interval(density(_size(u).high), np.maximum(density(_size(u).low), _TINY)),
    "if": _chosen,
}


def _applied(kind: str, given: list[Interval]) -> Interval:
    if kind in _RULES:
        return _RULES[kind](*given)
    if kind in _RISING and len(given) == 1:
        return _rising(kind, *given)
    if kind in COMPARISONS:
        return _compared(kind, *given)
    if kind in ("sign", "floor", "ceil", "round"):
        return _stepped(kind, *given)
    if kind in ("and", "or"):
        return _stepped(kind, *map(_size, given))
    return Interval(np.array(np.nan), np.array(np.nan))


def enclose(roots: list[Node], low: Floats, high: Floats) -> list[Interval]:
    """Bounds for each tree, whose only leaves are x and numbers, as x goes from each `low` to its `high`."""
    known = {X: Interval(low, high)}
    with np.errstate(all="ignore"):
        for node in parts(*roots):
            if node.kind == "number":
                known[node] = Interval(np.array(node.value), np.array(node.value))
            elif node is not X:
                given = [known[each] for each in node.arguments]
                least, most, broken = _applied(node.kind, given)
                unknown = np.isnan(least) | np.isnan(most)
                # A choice answers only for the branch that it takes.
                for each in () if node.kind == "if" else given:
                    broken = broken | each.broken
                if unknown.any():
                    least, most = np.where(unknown, -_INF, least), np.where(unknown, _INF, most)
                    broken = broken | unknown
                known[node] = Interval(np.minimum(least, _HUGE), np.maximum(most, -_HUGE), broken)
    return [Interval(*np.broadcast_arrays(*known[root], low)[:3]) for root in roots]
