"""The numbers behind the curves and the loss, as rows for a CSV file."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.nn.progress import history_columns
from activation_lab.model.function_parameters import shown_function
from activation_lab.model.lab import Lab

Rows = tuple[Sequence[str], Sequence[Sequence[object]]]
"""A header, and the rows beneath it."""
CURVE_POINTS = 401


def curve_values(lab: Lab, neuron: Neuron, low: float, high: float) -> Rows:
    """The neuron's curve and its overlays, at even steps of x."""
    # Dividing last gives −7.96 where linspace would give −7.960000000000001.
    steps = np.arange(CURVE_POINTS)
    x = (steps[::-1] * low + steps * high) / (CURVE_POINTS - 1)
    overlays = [shown_function(lab, key) for key in lab.experiment.overlays if key != neuron.activation.name]
    columns = {"x": x, "z": neuron.z(x)}
    for function in (neuron.activation, *overlays):
        each, whose = replace(neuron, activation=function), f" ({function.name})" if overlays else ""
        columns |= {
            f"a{whose}": each.a(x),
            f"da/dx{whose}": each.slope(x),
            f"da/dz{whose}": function.derivative(each.z(x)),
        }
    return list(columns), np.column_stack(list(columns.values())).tolist()


def loss_history(lab: Lab) -> Rows:
    names = history_columns(lab.data)
    return names, [[int(epoch), *rest[: len(names) - 1]] for epoch, *rest in lab.progress.history.tolist()]
