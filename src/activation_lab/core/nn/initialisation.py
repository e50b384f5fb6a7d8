"""Starting weights. One seed gives the same draws for every activation; only the scale may differ."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError

from .architecture import Architecture, LayerParameters

Weights = tuple[tuple[tuple[tuple[float, ...], ...], tuple[float, ...]], ...]
"""For each layer, its rows of weights and its biases."""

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
# An even count keeps the samples off 0 and the other usual kinks, where equal functions may differ in slope.
_Z = np.linspace(-4.99, 4.99, 500)


@lru_cache(maxsize=256)
def _is_rectifier(activation: Activation) -> bool:
    """Whether it passes one side of 0 more than the other, and so loses enough signal to need He's larger weights."""
    slopes = np.abs(np.nan_to_num(activation.derivative(_Z), nan=0.0, posinf=1e100, neginf=1e100)).clip(0, 1e100)
    left, right = slopes[_Z < -2].mean(), slopes[_Z > 2].mean()
    mean_square = np.average(slopes**2, weights=np.exp(-(_Z**2) / 2))
    return bool(abs(left - right) > 0.1 * max(left, right) and 0.1 < mean_square < 0.85)


def resolved_scheme(scheme: str, activation: Activation | None) -> str:
    """What "auto" comes to. The function's shape decides, so equal functions start alike whatever their names."""
    if scheme != "auto":
        return scheme
    return "he" if activation and _is_rectifier(activation) else "xavier"


def draw_layer(
    generator: np.random.Generator, scheme: str, activation: Activation | None, units: int, inputs: int
) -> tuple[Floats, float]:
    """Weights of shape (units, inputs), and the bias that they all start with."""
    if scheme == "uniform":
        return generator.uniform(-0.5, 0.5, (units, inputs)), _UNIFORM_BIAS
    if scheme in _FIXED_SPREAD:
        spread = _FIXED_SPREAD[scheme]
    elif resolved_scheme(scheme, activation) == "he":
        spread = math.sqrt(2 / inputs)
    else:
        spread = math.sqrt(2 / (inputs + units))
    return spread * generator.standard_normal((units, inputs)) + 0.0, 0.0


def initialise(
    layer: LayerParameters, scheme: str, activation: Activation | None, generators: Sequence[np.random.Generator]
) -> None:
    """A gate draws from the second generator, so that switching it on leaves the other weights as they were."""
    for matrix, generator in zip((layer.matrix, layer.gate), generators, strict=False):
        if matrix is not None:
            matrix[:, :-1], matrix[:, -1] = draw_layer(generator, scheme, activation, *layer.weights.shape)
    if norm := layer.norm:
        for array, value in ((norm.scale, 1), (norm.shift, 0), (norm.running_mean, 0), (norm.running_variance, 1)):
            if array is not None:
                array[...] = value
    if activation and layer.alpha is not None:
        layer.alpha[...] = activation.parameter


def starting_parameters(architecture: Architecture, scheme: str, seed: int, given: Weights = ()) -> Floats:
    """`given` replaces the weights and biases that would be drawn. Raises InputError if it does not fit."""
    generators = [np.random.default_rng([seed, stream]) for stream in (0, 4)[: 1 + architecture.options.gated]]
    parameters = np.empty(architecture.parameter_count)
    layers = architecture.unpack(parameters)
    for layer, activation in zip(layers, (*architecture.activations, None), strict=True):
        initialise(layer, scheme, activation, generators)
    if given:
        needed, found = [layer.weights.shape for layer in layers], [np.shape(weights) for weights, _ in given]
        if needed != found:
            raise InputError(
                f"The weights have the shapes {_shapes(found)}, but this network needs {_shapes(needed)}: "
                "a row for each unit, and a column for each of its inputs."
            )
        for layer, (weights, bias) in zip(layers, given, strict=True):
            layer.weights[...], layer.bias[...] = weights, bias
    return parameters


def _shapes(shapes: Sequence[tuple[int, ...]]) -> str:
    return ", ".join(" × ".join(map(str, shape)) for shape in shapes)
