"""The stretches of z where little or no gradient passes."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from activation_lab.core.arrays import Flags, Floats

from .activation import Activation
from .properties import properties_of

_SAMPLES = 4097
_AROUND_PEAK = np.sinh(np.linspace(-7.3, 7.3, 147)) / 8
_ZOOM = np.linspace(0, 1, 65)
_MOST_ZONES = 256
# Between samples, at a share that no period is likely to divide.
_BETWEEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class Zone:
    low: float
    high: float
    flat: bool
    """The slope is exactly 0, not merely small."""


def zones_between(activation: Activation, low: float, high: float) -> tuple[Zone, ...]:
    """In order, the zones that lie at least partly between two values of z. They may run on outside."""
    found = _flat_zones(activation)
    if properties_of(activation).bounded and max(abs(low), abs(high)) < 1e100:
        # A rounder, wider window is the same for many steps of a drag.
        step = 2.0 ** math.ceil(math.log2(max(high - low, 1e-6 * abs(low), 1e-6))) / 4
        found += _saturated_zones(activation, (math.ceil(low / step) - 1) * step, (math.floor(high / step) + 1) * step)
    return tuple(sorted((zone for zone in found if zone.low <= high and low <= zone.high), key=lambda zone: zone.low))


def _flat_zones(activation: Activation) -> tuple[Zone, ...]:
    pieces = properties_of(activation).straight_pieces
    return tuple(Zone(piece.low, piece.high, flat=True) for piece in pieces if not piece.slope)


@lru_cache(maxsize=64)
def _saturated_zones(activation: Activation, low: float, high: float) -> tuple[Zone, ...]:
    """None at all if they are too many or too narrow to be told apart."""
    properties, flat = properties_of(activation), _flat_zones(activation)

    def saturated(z: Floats) -> Flags:
        flags = properties.saturated(activation.derivative(z.ravel())).reshape(z.shape)
        for zone in flat:
            flags &= (z < zone.low) | (z > zone.high)
        return flags

    z = np.union1d(np.linspace(low, high, _SAMPLES), (properties.peak[0] + _AROUND_PEAK).clip(low, high))
    flags = saturated(z)
    changes = np.flatnonzero(np.diff(flags))
    missed = (flags[1:] == flags[:-1]) & (flags[1:] != saturated(z[:-1] + np.diff(z) * _BETWEEN))
    if len(changes) > 2 * _MOST_ZONES or missed.any():
        return ()
    before, after, rows = z[changes], z[changes + 1], np.arange(len(changes))
    for _ in range(5 if len(changes) else 0):
        steps = before[:, np.newaxis] + (after - before)[:, np.newaxis] * _ZOOM
        changed = saturated(steps) != flags[changes, np.newaxis]
        changed[:, 0], changed[:, -1] = False, True
        past = changed.argmax(axis=1)
        before, after = steps[rows, past - 1], steps[rows, past]
    edges = np.concatenate([z[:1][flags[:1]], before, z[-1:][flags[-1:]]]).reshape(-1, 2).tolist()
    return tuple(Zone(start, end, flat=False) for start, end in edges if end - start > 1e-9 * (high - low))
