"""The live numbers for whatever part of the diagram the mouse is on."""

import numpy as np

from activation_lab.core.analysis.network.inspection import signals, training_sample
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.architecture import LayerParameters, Link
from activation_lab.core.text.layer_parts import NORM_NAMES
from activation_lab.core.text.network import full_name, link_name
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import scaled, scaling_word
from activation_lab.model.lab import Lab

from .diagram_geometry import DiagramPart
from .picture_tiles import tile_meaning

_MOST_WEIGHTS_LISTED = 4
_BUTTONS = {
    "fewer": "Remove a neuron",
    "more": "Add a neuron",
    "count": "Click to type this layer’s size; 0 removes it",
    "pager": "Click to show the next units",
}


def link_of(part: DiagramPart) -> Link:
    """A link's weight, or else the neuron's bias."""
    return Link(part.column - 1, part.unit, part.source if part.kind == "link" else None)


def readout(lab: Lab, metrics: Metrics | None, part: DiagramPart) -> str:
    if part.kind in _BUTTONS:
        return _BUTTONS[part.kind]
    architecture, parameters = lab.config.architecture, lab.progress.parameters
    if part.kind != "neuron":
        link = link_of(part)
        name = link_name(architecture, lab.data, link, full=True)
        return f"{name} = {show(architecture.value_at(parameters, link), 6)}\nClick to type a value"
    rows = training_sample(lab.data)[:256]
    values = signals(architecture, parameters, rows).a[part.column][part.unit]
    name = full_name(architecture, lab.data, part.column, part.unit)
    lines = [f"{name}: {show(np.fmin.reduce(values))} to {show(np.fmax.reduce(values))} on {len(rows)} points"]
    if part.column:
        layer = architecture.unpack(parameters)[part.column - 1]
        units = f" on {scaled(lab.data, 'inputs')}" if part.column == 1 and scaling_word(lab.data) else ""
        lines += [f"weights {_listed(layer.weights[part.unit])}{units}", f"bias {show(layer.bias[part.unit])}"]
        if metrics and part.column <= len(metrics.dead) and metrics.dead[part.column - 1][part.unit]:
            lines[-1] += "; dead"
        if part.column <= len(architecture.hidden):
            lines += _added_parts(lab, layer, part)
    if lab.picture_side:
        lines.append(tile_meaning(lab, part.column))
    return "\n".join(lines)


def _listed(weights: Floats) -> str:
    more = ", …" if len(weights) > _MOST_WEIGHTS_LISTED else ""
    return ", ".join(map(show, weights[:_MOST_WEIGHTS_LISTED])) + more


def _added_parts(lab: Lab, layer: LayerParameters, part: DiagramPart) -> list[str]:
    """A line for each, in the order in which they act."""
    architecture, unit, lines = lab.config.architecture, part.unit, []
    if norm := layer.norm:
        shift = "" if norm.shift is None else f", shift {show(norm.shift[unit, 0])}"
        lines.append(f"{NORM_NAMES[architecture.options.norm]}: scale {show(norm.scale[unit, 0])}{shift}")
    if layer.alpha is not None and (parameter := architecture.activations[part.column - 1].definition.parameter):
        lines.append(f"learnt {parameter.symbol} = {show(layer.alpha.item())}")
    if layer.gate is not None:
        lines.append(f"gate: {_listed(layer.gate[unit, :-1])}; bias {show(layer.gate[unit, -1])}")
    if architecture.options.skips(*architecture.sizes[part.column - 1 : part.column + 1]):
        lines.append(f"skip: adds {full_name(architecture, lab.data, part.column - 1, unit)}")
    return lines
