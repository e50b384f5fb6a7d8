"""Numbers with an unbounded exponent, for the few inputs where a step overflows although the result does not.

In 1/(1 + exp(−x)) at −1000, exp gives ∞ and the slope ∞/∞. Here it gives 0.81 × 2¹⁴⁴³, and the slope is right.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Flags, Floats

from .operations import COMPARISONS, OPERATIONS
from .program import Program
from .tree import X

_LN2 = math.log(2)
_ORDINARY = 1000
"""A number whose exponent is smaller than this fits in a float."""


class ExtendedFloat(NamedTuple):
    fraction: Floats
    exponent: Floats
    """Of 2. A whole number, held as a float."""


def _extended(values: ArrayLike, *exponents: Floats) -> ExtendedFloat:
    fraction, power = np.frexp(np.asarray(values, dtype=np.float64))
    total, lost = np.asarray(power, dtype=np.float64), np.zeros(())
    for exponent in exponents:
        before, total = total, total + exponent
        lost = lost + np.where(abs(before) > abs(exponent), exponent - (total - before), before - (total - exponent))
    # The exponent of exp(1e17) is too large to count one more doubling, so the fraction keeps that.
    fraction = _shifted(fraction, np.where(abs(lost) < _ORDINARY / 2, lost, 0.0))
    return ExtendedFloat(fraction, np.where((fraction != 0) & np.isfinite(fraction), total, 0.0))


def _shifted(fraction: Floats, exponent: Floats) -> Floats:
    return np.ldexp(fraction, np.fmax(np.fmin(exponent, 4 * _ORDINARY), -4 * _ORDINARY).astype(np.int32))


def _narrow(u: ExtendedFloat) -> Floats:
    return _shifted(*u)


def _choose(condition: Flags, u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    return ExtendedFloat(np.where(condition, u.fraction, v.fraction), np.where(condition, u.exponent, v.exponent))


def _add(u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    top = np.where((v.fraction == 0) | ((u.fraction != 0) & (u.exponent > v.exponent)), u.exponent, v.exponent)
    return _extended(_shifted(u.fraction, u.exponent - top) + _shifted(v.fraction, v.exponent - top), top)


def _negative(u: ExtendedFloat) -> ExtendedFloat:
    return ExtendedFloat(-u.fraction, u.exponent)


def _subtract(u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    return _add(u, _negative(v))


def _multiply(u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    return _extended(u.fraction * v.fraction, u.exponent, v.exponent)


def _divide(u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    return _extended(u.fraction / v.fraction, u.exponent, -v.exponent)


def _exp(u: ExtendedFloat) -> ExtendedFloat:
    power = np.where(np.isfinite(u.fraction), np.clip(_narrow(u), -1e305, 1e305), u.fraction)
    twos = np.where(np.isfinite(power) & (np.abs(power) > 700), np.rint(power / _LN2), 0.0)
    return _extended(np.exp(np.where(twos != 0, np.clip(power - twos * _LN2, -1, 1), power)), twos)


def _ln(u: ExtendedFloat) -> ExtendedFloat:
    ordinary = np.abs(u.exponent) < _ORDINARY
    return _extended(np.where(ordinary, np.log(_narrow(u)), np.log(u.fraction) + u.exponent * _LN2))


def _power(u: ExtendedFloat, v: ExtendedFloat) -> ExtendedFloat:
    plain = _extended(np.power(_narrow(u), _narrow(v)))
    size = _exp(_multiply(v, _ln(ExtendedFloat(np.abs(u.fraction), u.exponent))))
    signed = ExtendedFloat(size.fraction * np.power(np.sign(u.fraction), _narrow(v)), size.exponent)
    return _choose(
        (u.fraction == 0) | ((np.abs(u.exponent) < _ORDINARY) & (abs(size.exponent) < _ORDINARY)), plain, signed
    )


def _sigmoid(u: ExtendedFloat) -> ExtendedFloat:
    return _divide(_ONE, _add(_ONE, _exp(_negative(u))))


def _like_x_near_zero(
    plain: np.ufunc, far: Callable[[ExtendedFloat], ExtendedFloat]
) -> Callable[[ExtendedFloat], ExtendedFloat]:
    """A function that is x for tiny x, `plain` for x below 32, and `far` beyond."""
    return lambda u: _choose(u.exponent < -60, u, _choose(u.exponent <= 5, _extended(plain(_narrow(u))), far(u)))


_ONE, _HALF = _extended(1.0), _extended(0.5)
_log1p = _like_x_near_zero(np.log1p, lambda u: _ln(_add(_ONE, u)))
_EXTENDED: dict[str, Callable[..., ExtendedFloat]] = {
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "/": _divide,
    "^": _power,
    "negative": _negative,
    "square": lambda u: _multiply(u, u),
    "abs": lambda u: ExtendedFloat(np.abs(u.fraction), u.exponent),
    "sign": lambda u: _extended(np.sign(u.fraction)),
    "sqrt": lambda u: _extended(np.sqrt(u.fraction * (1 + u.exponent % 2)), u.exponent // 2),
    "if": lambda condition, u, v: _choose(condition.fraction != 0, u, v),
    "max": lambda u, v: _choose((_subtract(u, v).fraction > 0) | np.isnan(u.fraction), u, v),
    "min": lambda u, v: _choose((_subtract(u, v).fraction < 0) | np.isnan(u.fraction), u, v),
    "exp": _exp,
    "expm1": _like_x_near_zero(np.expm1, lambda u: _subtract(_exp(u), _ONE)),
    "ln": _ln,
    "log1p": _log1p,
    "log2": lambda u: _divide(_ln(u), _extended(_LN2)),
    "log10": lambda u: _divide(_ln(u), _extended(math.log(10))),
    "sinh": _like_x_near_zero(np.sinh, lambda u: _multiply(_HALF, _subtract(_exp(u), _exp(_negative(u))))),
    "cosh": lambda u: _multiply(_HALF, _add(_exp(u), _exp(_negative(u)))),
    "sigmoid": _sigmoid,
    "sigmoid'": lambda u: _multiply(_sigmoid(u), _sigmoid(_negative(u))),
    "softplus": lambda u, beta=_ONE: _divide(_log1p(_exp(_multiply(beta, u))), beta),
    "softplus'": lambda u, beta=_ONE: _sigmoid(_multiply(beta, u)),
}


def run_extended(program: Program, x: Floats) -> list[Floats]:
    """As `program.run`, some twenty times slower. The caller silences warnings."""
    held = {node: _extended(value) for node, value in program.constants.items()} | {X: _extended(x)}
    for node in program.steps:
        given, plain = [held[each] for each in node.arguments], OPERATIONS[node.kind].apply
        if node.kind in _EXTENDED:
            held[node] = _EXTENDED[node.kind](*given)
        elif node.kind in COMPARISONS:
            held[node] = _extended(plain(_subtract(*given).fraction, 0.0))
        else:
            held[node] = _extended(plain(*map(_narrow, given)))
    return [np.full(x.shape, _narrow(held[root])) for root in program.roots]
