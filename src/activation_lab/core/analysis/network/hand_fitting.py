"""The weights that put one point of the curve where the user wants it, and leave the rest as it was."""

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.spread import weight_among

from .grids import Plane
from .pieces import LEFT_END, handles_of, landmark_z, outputs_at, why_fixed

# How much each wish counts in the least squares: the pointer, then other handles, the ends, and small weights.
_POINTER, _HANDLE, _END, _WEIGHTS = 1e4, 1.0, 0.03, 1e-3
_STEP_WEIGHTS = 0.1
"""Two steps that overlap would otherwise get huge weights that cancel."""
_EDGE = 0.005
"""A bend stays this share of the range inside it, where it can be picked up again."""


def _put_bend(architecture: Architecture, parameters: Floats, plane: Plane, unit: int, x: float) -> None:
    layer, z = architecture.unpack(parameters)[0], landmark_z(architecture.activations_at(parameters)[0])
    layer.bias[unit] = (z or 0.0) - layer.weights[unit, 0] * plane.rows_at(np.array([x]))[0, 0]


@np.errstate(all="ignore")
def dragged(architecture: Architecture, before: Floats, plane: Plane, key: int, x: float, y: float) -> Floats:
    """With handle `key` at (x, y). The neuron's bias moves it sideways, and the output's weights set the heights.

    Bends keep the other bends where they are. A step keeps every level but the one that it leads up or down to.
    """
    parameters, (low, high), data = before.copy(), plane.ranges[0], plane.data
    if key >= 0:
        x = float(np.clip(x, low + _EDGE * (high - low), high - _EDGE * (high - low)))
        _put_bend(architecture, parameters, plane, key, x)
    else:
        x = low if key == LEFT_END else high
    handles = handles_of(architecture, parameters, plane)
    if key not in handles.keys:
        return before
    place, properties = handles.keys.index(key), properties_of(architecture.activations_at(parameters)[0])
    if properties.bounded and properties.landmark != "kink" and len(handles.x) > 2:
        held = np.array([low, *(handles.x[1:-2] + handles.x[2:-1]) / 2, high])
        place, importance, held_as_in = min(place, len(held) - 1), np.full(len(held), _HANDLE), parameters
        restraint = _STEP_WEIGHTS
    else:
        held, importance, held_as_in = handles.x, np.where(np.array(handles.keys) < 0, _END, _HANDLE), before
        restraint = _WEIGHTS
    output = architecture.unpack(parameters)[-1].matrix[plane.output]
    heights = outputs_at(held, architecture, held_as_in, plane) @ output
    held = held.copy()
    held[place], importance[place] = x, _POINTER
    heights[place] = (y - data.target_mean.flat[plane.output]) / data.target_scale.flat[plane.output]

    basis = outputs_at(held, architecture, parameters, plane)
    system = np.vstack([basis * importance[:, np.newaxis], restraint * np.eye(len(output))])
    wanted = np.append((heights - basis @ output) * importance, np.zeros(len(output)))
    if not (np.isfinite(system).all() and np.isfinite(wanted).all()):
        return before
    output += np.linalg.lstsq(system, wanted)[0]
    return parameters


def widened(narrow: Architecture, values: Floats, wide: Architecture, into: Floats) -> Floats:
    """Copy parameters, or anything laid out like them, into a network with one more unit in its last hidden layer."""
    result = into.copy()
    for old, new in zip(narrow.unpack(values), wide.unpack(result), strict=True):
        units, inputs = old.weights.shape[-2:]
        new.weights[..., :units, :] = 0
        new.weights[..., :units, :inputs], new.bias[..., :units] = old.weights, old.bias
        if old.alpha is not None and new.alpha is not None:
            new.alpha[...] = old.alpha
    return result


def can_add_neuron(architecture: Architecture) -> bool:
    """Norms, gates and skips tie a layer's units to its size."""
    options = architecture.options
    return options.norm == "none" and not (options.gated or options.skip)


def with_new_neuron(narrow: Architecture, before: Floats, wide: Architecture, drawn: Floats, plane: Plane) -> Floats:
    """Its output weight is 0, so the curve is unchanged. Its bend is in the middle of the widest gap."""
    parameters = widened(narrow, before, wide, drawn)
    if not why_fixed(narrow, plane.data):
        x = handles_of(narrow, before, plane).x
        widest = int(np.diff(x).argmax())
        weight = weight_among(wide.activations[0], wide.hidden[0])
        spread = float(plane.data.rows[plane.data.train, 0].std())
        wide.unpack(parameters)[0].weights[-1] = weight / (spread or 1.0)
        _put_bend(wide, parameters, plane, -1, float(x[widest : widest + 2].mean()))
    return parameters
