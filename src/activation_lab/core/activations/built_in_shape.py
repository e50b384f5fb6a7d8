"""The shape of a built-in function.

Samples are enough here, unlike for a formula: between its listed breaks each built-in is analytic, and it turns
only near 0.
"""

import math
from itertools import pairwise

import numpy as np

from .activation import Activation
from .facts import AS_GOOD_AS_INFINITE, Bound, Piece, beside, highest

_FAR_OUT = np.geomspace(16, 1e30, 48)[1:]
_GRID = np.concatenate([-_FAR_OUT[::-1], np.linspace(-16, 16, 1025), _FAR_OUT])


class BuiltInShape:
    def __init__(self, activation: Activation, breaks: tuple[float, ...]) -> None:
        self._function, self._breaks = activation, breaks
        self._around_breaks = np.array([z for at in breaks for z in (at, *beside(at))], dtype=np.float64)
        self._grid = np.sort(np.concatenate([_GRID, self._around_breaks]))

    def bound(self, sign: float) -> Bound:
        f = self._function
        limits = sign * f([-math.inf, math.inf])
        if limits.max() > AS_GOOD_AS_INFINITE:
            return Bound(sign * math.inf, False)
        extreme = highest(lambda z: sign * f(z), self._grid)[1]
        if limits.max() >= extreme:
            return Bound(sign * extreme, bool(extreme in sign * f(self._around_breaks)))
        return Bound(sign * extreme, True)

    def steepest(self) -> float:
        return highest(lambda z: np.abs(self._function.derivative(z)), self._grid)[0]

    def straight_pieces(self) -> tuple[Piece, ...]:
        pieces = []
        for low, high in pairwise([-math.inf, *self._breaks, math.inf]):
            slopes = self._function.derivative(np.linspace(max(low, -8), min(high, 8), 7)[1:-1])
            if (slopes == slopes[0]).all():
                pieces.append(Piece(low, high, float(slopes[0])))
        return tuple(pieces)

    def continuous_between_breaks(self) -> bool:
        return True
