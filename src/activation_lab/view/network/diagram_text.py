"""The live numbers for whatever part of the diagram the mouse is on."""

import numpy as np

from activation_lab.core.analysis.inspection import signals, training_sample
from activation_lab.core.analysis.metrics import Metrics
from activation_lab.core.nn.architecture import Link
from activation_lab.core.text.network import link_name, neuron_name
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


def link_of(part: Part) -> Link:
    """A link's weight, or else the neuron's bias."""
    return Link(part.column - 1, part.unit, part.source if part.kind == "link" else None)


def readout(lab: Lab, metrics: Metrics | None, part: Part) -> str:
    if part.kind in _BUTTONS:
        return _BUTTONS[part.kind]
    architecture, parameters = lab.config.architecture, lab.progress.parameters
    if part.kind != "neuron":
        link = link_of(part)
        name = link_name(architecture, lab.data, link)
        return f"{name} = {show(architecture.value_at(parameters, link), 6)}\nClick to type a value"
    rows = training_sample(lab.data)[:256]
    values = signals(architecture, parameters, rows).a[part.column][part.unit]
    name = neuron_name(architecture, lab.data, part.column, part.unit)
    lines = [f"{name}: {show(np.fmin.reduce(values))} to {show(np.fmax.reduce(values))} on {len(rows)} points"]
    if part.column:
        layer = architecture.unpack(parameters)[part.column - 1]
        weights, bias = layer.weights[part.unit], layer.bias[part.unit]
        listed = ", ".join(map(show, weights[:_MOST_WEIGHTS_LISTED])) + (
            ", …" if len(weights) > _MOST_WEIGHTS_LISTED else ""
        )
        lines += [f"weights {listed}", f"bias {show(bias)}"]
        if metrics and part.column <= len(metrics.dead) and metrics.dead[part.column - 1][part.unit]:
            lines[-1] += "; dead"
    return "\n".join(lines)
