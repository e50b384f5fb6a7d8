"""A start for fitting a curve. Drawn weights come with biases of 0, which put every bend at the same x."""

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Floats

from .architecture import Architecture

_REACH = 1.6
"""Evenly spread points lie within √3 of 0, once standardised. This keeps the first bend among them."""
_OUTPUT_SHRINK = 0.3
"""Large random output weights would push the bends out of place in the first few steps."""


def weight_among(activation: Activation, units: int) -> float:
    """For a standardised input. A step must be narrow enough to leave room for the others; a bend takes none."""
    properties = properties_of(activation)
    if properties.bounded:
        return 1.5 * units
    return 1.0 if properties.piecewise_linear else 2.0


def spread_bends(architecture: Architecture, parameters: Floats) -> None:
    """Changes `parameters` in place."""
    first, *_, output = architecture.unpack(parameters)
    units = architecture.hidden[0]
    weight = weight_among(architecture.activations[0], units)
    # Left of its first bend a sum of ReLUs is flat, so that bend starts near the edge.
    offset = 0.5 if properties_of(architecture.activations[0]).bounded else 0.1
    first.weights[...] = weight
    first.bias[...] = -weight * _REACH * (2 * (np.arange(units) + offset) / units - 1)
    output.weights[...] *= _OUTPUT_SHRINK
