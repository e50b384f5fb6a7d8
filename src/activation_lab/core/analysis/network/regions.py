"""The linear regions of a piecewise-linear network, found exactly by cutting the view up neuron by neuron."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.network import Network

from .grids import Plane
from .polygons import NO_SEGMENTS, Polygons

_MOST_REGIONS = 12_000


@dataclass(frozen=True, eq=False)
class Regions:
    polygons: Polygons
    logits: Floats
    """Shape (polygons, outputs, 3): within a polygon, each logit is ax + by + c."""
    lines: dict[tuple[int, int], Floats]
    """The segments on which each neuron switches, by its column of the diagram and its unit."""


def plain_inputs(plane: Plane) -> bool:
    """The network is given no feature such as x₁²."""
    return set(plane.data.features) <= {"x1", "x2"}


def only_functions_bend(architecture: Architecture, plane: Plane) -> bool:
    """Features such as x₁² are not linear, nor are gates, nor norms over the units. Batch norm is, in prediction."""
    options = architecture.options
    plain_layers = not architecture.hidden or (options.norm in ("none", "batch") and not options.gated)
    return plain_layers and plain_inputs(plane)


def is_piecewise_linear(architecture: Architecture, parameters: Floats, plane: Plane) -> bool:
    functions = map(properties_of, architecture.activations_at(parameters))
    return only_functions_bend(architecture, plane) and all(each.piecewise_linear for each in functions)


def _through(matrix: Floats, maps: Floats) -> Floats:
    result = matrix[:, :-1] @ maps
    result[..., 2] += matrix[:, -1]
    return result


def _input_map(plane: Plane) -> Floats:
    (left, right), (bottom, top) = plane.box
    corner, across, up = plane.rows_at(np.array([left, right, left]), np.array([bottom, bottom, top]))[:, :-1]
    per_x, per_y = (across - corner) / (right - left), (up - corner) / (top - bottom)
    return np.column_stack([per_x, per_y, corner - left * per_x - bottom * per_y])


def linear_regions(architecture: Architecture, parameters: Floats, plane: Plane) -> Regions | None:
    """For a network that `is_piecewise_linear`. None if there are too many, or numbers overflow."""
    polygons, a, lines = Polygons.of_box(plane.box), _input_map(plane)[np.newaxis], {}
    *hidden, last = architecture.unpack(parameters)
    built = Network(architecture, parameters, 2, Mode.PREDICT).hidden
    for layer, (own, function) in enumerate(zip(hidden, architecture.activations_at(parameters), strict=True)):
        units, inputs = own.weights.shape
        z = _through(own.matrix, a)
        if norm := built[layer].norm:
            at_zero, at_one = norm.forward(np.tile([0.0, 1.0], (units, 1))).T
            z = _through(np.column_stack([np.diag(at_one - at_zero), at_zero]), z)
        if not np.isfinite(z).all():
            return None
        origin = np.arange(len(polygons))
        for unit in range(units):
            segments = [NO_SEGMENTS]
            for level in properties_of(function).without_slope:
                polygons, parents, found = polygons.split(z[origin, unit] - (0, 0, level))
                origin = origin[parents]
                segments.append(found)
                if len(polygons) > _MOST_REGIONS:
                    return None
            lines[layer + 1, unit] = np.concatenate(segments)
        z = z[origin]
        inside = np.einsum("puc,pc->pu", z[..., :2], polygons.centres) + z[..., 2]
        slope = function.derivative(inside)
        out = z * slope[..., np.newaxis]
        out[..., 2] += function(inside) - slope * inside
        a = out + a[origin] if architecture.options.skips(inputs, units) else out
    logits = _through(last.matrix, a)
    return Regions(polygons, logits, lines) if np.isfinite(logits).all() else None
