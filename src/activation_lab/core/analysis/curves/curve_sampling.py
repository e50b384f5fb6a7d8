"""A neuron's curve over a stretch of x, with its kinks and jumps as exact points."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from activation_lab.core.activations.facts import beside, same
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.arrays import Floats

Quantity = Literal["a", "da/dx", "da/dz"]
F_PRIME = "f\N{HAIR SPACE}′(z)"
"""Without the space, the prime is lost in the hook of the f."""
QUANTITY_NAMES: dict[Quantity, str] = {"a": "a", "da/dx": "da/dx", "da/dz": F_PRIME}

_EVEN_SAMPLES = 701
# However steep the weight makes the curve, its bend near z = 0 gets samples of its own.
_BEND = np.sinh(np.linspace(-7.3, 7.3, 147)) / 8
_POLE = 1e9


@dataclass(frozen=True)
class Trace:
    x: Floats
    y: Floats
    """NaN wherever the pen must lift."""
    closed: tuple[tuple[float, float], ...] = ()
    """At each kink or jump, the value that the function takes."""
    open: tuple[tuple[float, float], ...] = ()
    """At each jump, the limits that it only approaches."""


def quantity_of(neuron: Neuron, quantity: Quantity) -> Callable[[Floats], Floats]:
    """The quantity as a function of z."""
    if quantity == "a":
        return neuron.activation
    factor = neuron.weight if quantity == "da/dx" else 1.0

    def slope(z: Floats) -> Floats:
        with np.errstate(all="ignore"):
            # With w = 0 the curve is level, even where f has no finite slope.
            return factor * neuron.activation.derivative(z) if factor else 0.0 * neuron.activation(z)

    return slope


def trace(neuron: Neuron, quantity: Quantity, low: float, high: float) -> Trace:
    of_z = quantity_of(neuron, quantity)
    x = np.linspace(low, high, _EVEN_SAMPLES)
    z = neuron.z(x)
    if not neuron.weight:
        return Trace(x, of_z(z))

    extra_z, lifts, closed, open_ = [_BEND], [], [], []
    for at in neuron.properties.breaks:
        position = float(neuron.x_at(at))
        if not low <= position <= high:
            continue
        around = np.array([*beside(at), at])
        left, right, value = map(float, of_z(around))
        extra_z.append(around)
        jumps = at in neuron.properties.jumps if quantity == "a" else not (same(left, value) and same(right, value))
        kinked = at in neuron.properties.kinks
        if jumps:
            lifts.append(at)
            open_ += [(position, end) for end in {left, right} if abs(end) < _POLE and not same(end, value)]
        if (jumps or (kinked and quantity == "a")) and abs(value) < _POLE:
            closed.append((position, value))

    more_z = np.concatenate(extra_z)
    more_x = neuron.x_at(more_z)
    visible = (low <= more_x) & (more_x <= high)
    x, z = np.concatenate([x, more_x[visible]]), np.concatenate([z, more_z[visible]])
    # The two sides of a jump share one x, so only z can order them.
    order = np.lexsort((x, z if neuron.weight > 0 else -z))
    x, z = x[order], z[order]
    y = of_z(z)
    for at in lifts:
        y[z == at] = np.nan
    return Trace(x, y, tuple(closed), tuple(open_))
