"""Starting weights. One seed gives the same draws for every activation; only the scale may differ."""

import math
from functools import lru_cache

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .architecture import Architecture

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


def starting_parameters(architecture: Architecture, scheme: str, seed: int) -> Floats:
    generator = np.random.default_rng([seed, 0])
    parameters = np.empty(architecture.parameter_count)
    for layer, activation in zip(architecture.unpack(parameters), (*architecture.activations, None), strict=True):
        layer.weights[...], layer.bias[...] = draw_layer(generator, scheme, activation, *layer.weights.shape)
    return parameters
