"""Starting weights. One seed gives the same draws for every activation; only the scale may differ."""

import math

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .network import Architecture

INITIALISATIONS = {
    "auto": "Automatic",
    "xavier": "Xavier",
    "he": "He",
    "small": "Small (0.01)",
    "large": "Large (3)",
    "zero": "All zero",
    "uniform": "Uniform ±0.5",
}
_FIXED_SPREAD = {"small": 0.01, "large": 3.0, "zero": 0.0}
_UNIFORM_BIAS = 0.1


def draw_layer(
    generator: np.random.Generator, scheme: str, activation: Activation | None, units: int, inputs: int
) -> tuple[Floats, float]:
    """Weights of shape (units, inputs), and the bias that they all start with."""
    if scheme == "uniform":
        return generator.uniform(-0.5, 0.5, (units, inputs)), _UNIFORM_BIAS
    if scheme in _FIXED_SPREAD:
        spread = _FIXED_SPREAD[scheme]
    elif scheme == "he" or (scheme == "auto" and activation and activation.definition.rectifier):
        spread = math.sqrt(2 / inputs)
    else:
        spread = math.sqrt(2 / (inputs + units))
    return spread * generator.standard_normal((units, inputs)) + 0.0, 0.0


def starting_parameters(architecture: Architecture, scheme: str, seed: int) -> Floats:
    generator = np.random.default_rng([seed, 0])
    parameters = np.empty(architecture.parameter_count)
    for layer, activation in zip(architecture.layers(parameters), (*architecture.activations, None), strict=True):
        layer[:, :-1], layer[:, -1] = draw_layer(generator, scheme, activation, len(layer), layer.shape[1] - 1)
    return parameters
