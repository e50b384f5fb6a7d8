"""The live numbers for whatever part of the diagram the mouse is on."""

import numpy as np

from activation_lab.core.analysis.by_hand import neuron_name, parameter_name, parameter_position
from activation_lab.core.analysis.inspection import signals, training_sample
from activation_lab.core.analysis.metrics import Metrics
from activation_lab.core.text.numbers import show
from activation_lab.model.lab import Lab

from .diagram_geometry import Part

_MOST_WEIGHTS_LISTED = 4
_BUTTONS = {
    "fewer": "Remove a neuron",
    "more": "Add a neuron",
    "count": "Click to type this layer’s size; 0 removes it",
    "pager": "Click to show the next units",
}


def position_of(lab: Lab, part: Part) -> int:
    """Where a link's weight, or else the neuron's bias, lies in the parameters."""
    architecture, layer = lab.config.architecture, part.column - 1
    source = part.source if part.kind == "link" else architecture.sizes[layer]
    return parameter_position(architecture, layer, part.unit, source)


def readout(lab: Lab, metrics: Metrics | None, part: Part) -> str:
    if part.kind in _BUTTONS:
        return _BUTTONS[part.kind]
    architecture, parameters = lab.config.architecture, lab.progress.parameters
    if part.kind != "neuron":
        position = position_of(lab, part)
        name = parameter_name(architecture, lab.data, position)
        return f"{name} = {show(parameters[position], 6)}\nClick to type a value"
    values = signals(architecture, parameters, training_sample(lab.data)[:256]).a[part.column][part.unit]
    name = neuron_name(architecture, lab.data, part.column, part.unit)
    lines = [f"{name}: {show(np.fmin.reduce(values))} to {show(np.fmax.reduce(values))} on the data"]
    if part.column:
        *weights, bias = architecture.layers(parameters)[part.column - 1][part.unit]
        listed = ", ".join(map(show, weights[:_MOST_WEIGHTS_LISTED])) + (", …" * (len(weights) > _MOST_WEIGHTS_LISTED))
        lines += [f"weights {listed}", f"bias {show(bias)}"]
        if metrics and part.column <= len(metrics.dead) and metrics.dead[part.column - 1][part.unit]:
            lines[-1] += "; dead"
    return "\n".join(lines)
