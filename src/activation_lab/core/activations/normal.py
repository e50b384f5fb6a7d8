"""The standard normal distribution, which GELU needs and NumPy lacks."""

import math
from functools import cache

import numpy as np

from activation_lab.core.arrays import Floats

_NODES_PER_UNIT = 2048
# Beyond these the cumulative probability is 0 or 1 in double precision.
_LOWEST, _HIGHEST = -39.0, 9.0
_PEAK_DENSITY = 1 / math.sqrt(2 * math.pi)
# Below this many values, calling the C library for each is cheaper than a dozen array operations.
_FEW = 256


def density(x: Floats) -> Floats:
    return _PEAK_DENSITY * np.exp(-0.5 * x * x)


def cumulative(x: Floats) -> Floats:
    """Φ(x), keeping its relative accuracy far into the left tail."""
    if x.shape[-2:] and math.prod(x.shape[-2:]) > _FEW:
        return _from_nearest_node(x)
    return _from_erfc(x)


def _from_erfc(x: Floats) -> Floats:
    arguments = (x * -math.sqrt(0.5)).ravel().tolist()
    return 0.5 * np.fromiter(map(math.erfc, arguments), np.float64, x.size).reshape(x.shape)


@cache
def _nodes() -> Floats:
    return _from_erfc(np.arange(_LOWEST, _HIGHEST + 1 / _NODES_PER_UNIT, 1 / _NODES_PER_UNIT))


def _from_nearest_node(x: Floats) -> Floats:
    """Φ at a tabulated node, plus the area from there to x by the corrected midpoint rule."""
    x = np.minimum(np.maximum(x, _LOWEST), _HIGHEST)
    node = np.rint(x * _NODES_PER_UNIT)
    width = x - node / _NODES_PER_UNIT
    middle = x - 0.5 * width
    area = width * density(middle) * (1 + width * width * (middle * middle - 1) / 24)
    return _nodes().take((node - _LOWEST * _NODES_PER_UNIT).astype(np.intp), mode="clip") + area
