"""A formula with its parameter set: plain NumPy where that is right, and more care where it is not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.polynomial import polyvander

from activation_lab.core.arrays import Flags, Floats

from .extended_float import run_extended
from .program import Program
from .singularities import Singularities
from .tree import A, Node

# Every step's result is held until the end, so a large array goes through in blocks.
_BLOCK = 8192
_TOWARDS_INFINITY = np.array([1e50, 1e100, 1e150])
_NEXT_TO_ZERO = 1e-100
_SPACINGS = 2.0 ** -np.arange(5, 27, 3)
_NODES = np.array([-4.0, -3, -2, -1, 1, 2, 3, 4, -5, 5])
_FITTED = 8
_FIT = np.linalg.inv(polyvander(_NODES[:_FITTED], _FITTED - 1))
_PREDICT = polyvander(_NODES[_FITTED:], _FITTED - 1) @ _FIT
_HOLE_RADIUS = 1 / 8
_BESIDE = np.array([0, -1, 1, -16, 16]) * 2.0**-40
_NEARBY = np.array([0, -1, 1]) * 2.0**-20


@dataclass(frozen=True)
class _Hole:
    """A point such as 0 in sin(x)/x. Rounding ruins the quotient around it, so its neighbours fill it in."""

    at: float
    spacing: float
    coefficients: Floats
    """A row for the value and one for the slope."""

    def fill(self, x: Floats, results: list[Floats]) -> None:
        inside = np.abs(x - self.at) < _HOLE_RADIUS * self.spacing
        if inside.any():
            powers = ((x[inside] - self.at) / self.spacing)[:, np.newaxis] ** np.arange(_FITTED)
            for result, coefficients in zip(results, self.coefficients, strict=False):
                result[inside] = (powers * coefficients).sum(axis=1)


class Evaluation:
    def __init__(self, value: Node, slope: Node, edges: Singularities, parameter: float) -> None:
        self._edges, self._parameter = edges, parameter
        self._value, self._both = Program([value], parameter), Program([value, slope], parameter)

    def value(self, x: Floats) -> Floats:
        return self._run(self._value, x, np.isfinite(x).all())[0]

    def slope(self, x: Floats) -> Floats:
        return self._run(self._both, x, np.isfinite(x).all())[1]

    def joint(self, x: Floats) -> tuple[Floats, Floats]:
        """For training, which has already stopped if x is not finite."""
        value, slope = self._run(self._both, x, True)
        return value, slope.copy() if slope is value else slope

    @cached_property
    def breaks(self) -> tuple[float, ...]:
        filled = {hole.at for hole in self._holes}
        return tuple(at for at in self._candidates if at not in filled)

    @cached_property
    def _candidates(self) -> list[float]:
        return self._edges.find(self._parameter)

    @cached_property
    def _holes(self) -> list[_Hole]:
        """The undefined points through which one polynomial passes from both sides: no pole, jump or kink does."""
        if not self._edges.divides or not self._candidates:
            return []
        with np.errstate(all="ignore"):
            points = np.array(self._candidates)
            points = points[~np.isfinite(self._value.run(points)[0])]
            around = points[:, np.newaxis, np.newaxis] + _SPACINGS[:, np.newaxis] * _NODES
            samples = np.stack(self._both.run(around), axis=2)
            misfit = np.abs(samples[..., :_FITTED] @ _PREDICT.T - samples[..., _FITTED:])
            fits = (misfit <= 1e-10 * np.abs(samples).max(axis=-1, keepdims=True) + 1e-13).all(axis=(2, 3))
        return [
            _Hole(at, _SPACINGS[fit.argmax()], _fitted(sampled[fit.argmax(), :, :_FITTED]))
            for at, fit, sampled in zip(points.tolist(), fits, samples, strict=True)
            if fit.any()
        ]

    @cached_property
    def _joins(self) -> dict[float, float]:
        """The slope where pieces meet, wherever the rules for kinks give one that is not between the two sides'.

        In max(x, 0) + min(x, 0) they give 0 + 0 at 0, although the slope is 1 on both sides.
        """
        if not self.breaks:
            return {}
        at = np.array(self.breaks)
        with np.errstate(all="ignore"):
            values, slopes = self._both.run(at + _BESIDE[:, np.newaxis] * np.maximum(1, np.abs(at)))
            own, near, far = slopes[0], slopes[1:3], slopes[3:]
            continuous = np.isclose(values[1:3], values[0], rtol=1e-8, atol=1e-8).all(axis=0)
            settled = np.isclose(near, far, rtol=1e-6, atol=1e-6).all(axis=0) & np.isfinite(near).all(axis=0)
            sides = near - (far - near) / (_BESIDE[3] / _BESIDE[1] - 1)
            between = np.clip(np.where(np.isfinite(own), own, 0), sides.min(axis=0), sides.max(axis=0))
            wrong = continuous & settled & ~np.isclose(own, between, rtol=1e-6, atol=1e-6)
        return dict(zip(at[wrong].tolist(), np.round(between[wrong], 14).tolist(), strict=True))

    def _run(self, program: Program, x: Floats, finite: bool | np.bool_) -> list[Floats]:
        if x.size > _BLOCK:
            flat = x.reshape(-1)
            blocks = [self._run(program, flat[start : start + _BLOCK], finite) for start in range(0, x.size, _BLOCK)]
            return [np.concatenate(pieces).reshape(x.shape) for pieces in zip(*blocks, strict=True)]
        try:
            with np.errstate(all="raise", under="ignore"):
                results = program.run(x) if finite else self._with_care(program, x)
        except FloatingPointError:
            results = self._with_care(program, x)
        for hole in self._holes:
            hole.fill(x, results)
        if program is self._both:
            for at, slope in self._joins.items():
                results[1] = np.where(x == at, slope, results[1])
        return results

    def _with_care(self, program: Program, x: Floats) -> list[Floats]:
        with np.errstate(all="ignore"):
            held = program.registers(x)
            results = [result.copy() for result in program.results(held, x)]
            doubtful = np.isnan(results).any(axis=0)
            for step in held[len(held) - len(program.steps) :]:
                doubtful |= np.isinf(step)
            doubtful &= np.isfinite(x)
            if doubtful.any():
                for result, better in zip(results, self._extended(program, x[doubtful]), strict=True):
                    result[doubtful] = better
            if program is self._both and (unknown := np.isnan(results[1]) & np.isfinite(results[0] + x)).any():
                results[1][unknown] = np.where(self._is_level(x[unknown]), 0.0, np.nan)
            for end in (-np.inf, np.inf):
                if (there := x == end).any():
                    for result, far in zip(
                        results, self._extended(program, np.sign(end) * _TOWARDS_INFINITY), strict=True
                    ):
                        result[there] = _limit(far)
        # ln(x) has no slope at −1, although 1/x has a value there.
        undefined = np.isnan(x) | np.isnan(results[0])
        for result in results:
            result[undefined] = np.nan
        return results

    def _is_level(self, x: Floats) -> Flags:
        """As kˣ and √(kx) are at k = 0, where the chain rule gives 0 × ∞."""
        around = self._value.run(x + _NEARBY[:, np.newaxis] * np.maximum(1, np.abs(x)))[0]
        return np.asarray((around == around[0]).all(axis=0))

    def _extended(self, program: Program, x: Floats) -> list[Floats]:
        results = run_extended(program, x)
        if self._parameter or A not in program.constants:
            return results
        # The slider passes through a = 0, where a formula such as sin(ax)/a means its limit.
        below, above = (run_extended(Program(program.roots, sign * _NEXT_TO_ZERO), x) for sign in (-1, 1))
        return [
            np.where(np.isnan(result) & np.isclose(low, high, rtol=1e-12, atol=1e-50), (low + high) / 2, result)
            for result, low, high in zip(results, below, above, strict=True)
        ]


def _fitted(samples: Floats) -> Floats:
    coefficients = samples @ _FIT.T
    # The fit is good to about 13 places. Rounding the middle to those gives sinc(0) = 1 and its slope 0 exactly.
    coefficients[:, 0] = [
        round(middle, 13) if not 1e-13 < abs(middle) < 0.1 else middle for middle in coefficients[:, 0]
    ]
    return coefficients


def _limit(values: Floats) -> float:
    """Where values that are taken ever further out are heading; NaN if nowhere."""
    near, middle, far = values.tolist()
    if abs(far) < 1e-30 and abs(far) < abs(near):
        return 0.0
    if np.isclose(middle, far, rtol=1e-12, atol=0):
        return far
    return np.copysign(np.inf, far) if abs(near) < abs(middle) < abs(far) and abs(far) > 100 else np.nan
