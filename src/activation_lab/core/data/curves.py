"""Target curves of one input: a few by name, and any formula."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations import lookup
from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.core.text.numbers import show

from .table import LARGEST_VALUE


@dataclass(frozen=True)
class Curve:
    label: str
    height: Callable[[Floats], Floats]


CURVES = {
    "hills": Curve("Hills", lambda x: np.sin(0.8 * x + 0.5) * (0.8 + 0.04 * x)),
    "zigzag": Curve("Zigzag", lambda x: np.interp(x, [-6, -4, -1.5, 2, 6], [-0.5, -0.5, 1, -0.8, 0.6])),
    "stairs": Curve("Stairs", lambda x: np.array([-0.8, 0.2, 1, -0.3])[np.searchsorted([-3, 0.5, 3.5], x)]),
    "bump": Curve("Bump", lambda x: np.exp(-np.square(x - 1) / 3)),
    "valley": Curve("Valley", lambda x: np.square(x - 1) / 25 - 0.8),
}
USUAL_CURVE = "hills"


def curve_of(key: str) -> Curve:
    """By its name, or from a formula in x. Raises InputError."""
    if key in CURVES:
        return CURVES[key]
    try:
        function = lookup.activation(key)
    except InputError as error:
        raise InputError(f"The target curve must be {', '.join(CURVES)} or a formula in x. {error}") from error
    if function.definition.parameter:
        raise InputError("A target curve has no slider, so write a number in place of its parameter.")

    def height(x: Floats) -> Floats:
        y = function(x)
        if len(unusable := x[~(np.abs(y) <= LARGEST_VALUE)]):
            raise InputError(f"The target curve is undefined or too large at x = {show(unusable.min())}.")
        return y

    return Curve(f"y = {function.label}", height)
