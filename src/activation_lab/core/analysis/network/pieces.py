"""A fitted curve taken apart: what each neuron of the last hidden layer adds to it, in the data's own units."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.arrays import Floats, Indices
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.data.task import Task
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.progress import Checkpoint

from .grids import Plane, unit_shares
from .inspection import signals

MOST_DRAWN = 16
_POINTS, _POINTS_IF_STRAIGHT = 161, 2
_BESIDE = 1e-7
"""As a share of the range of x: how far each side of a jump is sampled."""

Misfit = Literal["inputs", "classes", "output", "no_layers"]
Fixed = Literal["deep", "options", "features"]


def misfit(architecture: Architecture, data: Data) -> Misfit | None:
    """Why the prediction is not a curve that is a sum of neurons' shares."""
    if len(data.table.input_names) != 1:
        return "inputs"
    if data.task is not Task.REGRESSION:
        return "classes"
    if architecture.output.function != "linear":
        return "output"
    return None if architecture.hidden else "no_layers"


def why_fixed(architecture: Architecture, data: Data) -> Fixed | None:
    """Why a neuron is not simply f(wx + b), with a bend that one bias puts in place."""
    options = architecture.options
    if len(architecture.hidden) > 1:
        return "deep"
    if options.norm != "none" or options.gated or options.skips(architecture.inputs, architecture.hidden[0]):
        return "options"
    return None if data.features == ["x1"] else "features"


def landmark_z(activation: Activation) -> float | None:
    """The z of its bend or step; of several, the nearest to 0. A straight line has none."""
    properties = properties_of(activation)
    if properties.linear:
        return None
    return min(properties.without_slope, key=abs, default=0.0) if properties.landmark == "point" else 0.0


@np.errstate(all="ignore")
def x_where(z: float, architecture: Architecture, parameters: Floats, data: Data) -> Floats:
    """For each neuron of the first layer. Not finite where its weight is 0."""
    layer = architecture.unpack(parameters)[0]
    return (z - layer.bias) / layer.weights[:, 0] * data.input_scale[0] + data.input_mean[0]


def outputs_at(x: Floats, architecture: Architecture, parameters: Floats, plane: Plane) -> Floats:
    """The last hidden layer's a and then a 1, of shape (points, units + 1). At a jump, a is halfway up it."""
    gap = _BESIDE * np.ptp(plane.ranges[0])
    a = signals(architecture, parameters, plane.rows_at(np.append(x - gap, x + gap))).a[-2]
    return np.vstack([a[:, : len(x)] / 2 + a[:, len(x) :] / 2, np.ones(len(x))]).T


@dataclass(frozen=True, eq=False)
class Handles:
    """Points on the curve, from left to right: its ends, and each bend or step between them."""

    keys: tuple[int, ...]
    """A unit's index, or LEFT_END or RIGHT_END."""
    x: Floats
    y: Floats


LEFT_END, RIGHT_END = -1, -2


@np.errstate(all="ignore")
def handles_of(architecture: Architecture, parameters: Floats, plane: Plane) -> Handles:
    if why_fixed(architecture, plane.data):
        return Handles((), np.empty(0), np.empty(0))
    (low, high), z = plane.ranges[0], landmark_z(architecture.activations_at(parameters)[0])
    bends = np.empty(0) if z is None else x_where(z, architecture, parameters, plane.data)
    units = [int(unit) for unit in np.argsort(bends) if low < bends[unit] < high]
    x = np.array([low, *bends[units], high])
    scaled = outputs_at(x, architecture, parameters, plane) @ architecture.unpack(parameters)[-1].matrix[plane.output]
    return Handles((LEFT_END, *units, RIGHT_END), x, plane.data.in_target_units(scaled, plane.output))


@dataclass(frozen=True, eq=False)
class Pieces:
    """`z`, `a` and `shares` have the shape (units, points). total = offset + the sum of the shares."""

    x: Floats
    z: Floats
    a: Floats
    shares: Floats
    offset: float
    total: Floats
    handles: Handles

    @property
    def bends(self) -> int:
        return max(len(self.handles.keys) - 2, 0)

    def drawn(self, wanted: list[int]) -> Indices:
        """At most MOST_DRAWN units: those wanted, then those whose shares vary most."""
        with np.errstate(all="ignore"):
            sizes = np.nan_to_num(np.ptp(self.shares, axis=1))
        sizes[wanted] = np.inf
        return np.sort(np.argsort(-sizes, kind="stable")[:MOST_DRAWN])


def _sample_points(architecture: Architecture, parameters: Floats, plane: Plane, handles: Handles) -> Floats:
    """Evenly spaced, with more at each handle and on both sides of every kink or jump, so that corners are exact."""
    low, high = plane.ranges[0]
    if not handles.keys:
        return np.linspace(low, high, 2 * _POINTS)
    properties, gap = properties_of(architecture.activations_at(parameters)[0]), _BESIDE * (high - low)
    corners = [x_where(z, architecture, parameters, plane.data) for z in properties.without_slope[:8]]
    even = np.linspace(low, high, _POINTS_IF_STRAIGHT if properties.piecewise_linear and len(corners) < 8 else _POINTS)
    x = np.concatenate([even, handles.x, *(each + side for each in corners for side in (-gap, gap))])
    return np.unique(x[(low <= x) & (x <= high)])


@np.errstate(all="ignore")
def pieces_of(architecture: Architecture, parameters: Floats, plane: Plane) -> Pieces:
    data, handles = plane.data, handles_of(architecture, parameters, plane)
    x = _sample_points(architecture, parameters, plane, handles)
    seen = signals(architecture, parameters, plane.rows_at(x))
    shares = unit_shares(architecture, parameters, seen, plane.output) * data.target_scale.flat[plane.output]
    offset = data.in_target_units(architecture.unpack(parameters)[-1].bias[plane.output], plane.output)
    total = data.in_target_units(seen.z[-1][plane.output], plane.output)
    return Pieces(x, seen.z[-2], seen.a[-2], shares, float(offset), total, handles)


@lru_cache(maxsize=1)
def kept_fit(fit: Checkpoint, plane: Plane) -> tuple[Pieces, float | None]:
    """Its curve, and its training loss on the data as it is now."""
    architecture, parameters = fit.config.architecture, fit.progress.parameters
    return pieces_of(architecture, parameters, plane), measure(architecture, parameters, plane.data).train_loss
