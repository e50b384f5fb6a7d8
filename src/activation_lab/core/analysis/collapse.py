"""A stack of linear layers, multiplied out into one."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.callbacks import do_nothing

from .depth import CancelCheck, Stack

_BIAS_SPREAD = 0.1


@dataclass(frozen=True, eq=False)
class Collapse:
    weights: Floats
    biases: Floats
    deep: Floats
    """The outputs after going through every layer, a column per point."""
    single: Floats
    """The outputs of the one layer."""

    @property
    def error(self) -> float:
        """The largest difference between the two, relative to the largest output."""
        return float(np.abs(self.deep - self.single).max() / (np.abs(self.deep).max() or 1.0))


def collapse(stack: Stack, linear: Activation, check_cancelled: CancelCheck = do_nothing) -> Collapse | None:
    """None if the numbers overflow. The biases are random, since zeros would leave nothing to multiply out."""
    generator = np.random.default_rng([stack.seed, 3])
    deep = inputs = stack.noise(1)
    weights, biases, slope = np.eye(stack.width), np.zeros((stack.width, 1)), linear.parameter
    with np.errstate(all="ignore"):
        for layer in stack.draw(linear, check_cancelled):
            bias = _BIAS_SPREAD * generator.standard_normal(biases.shape)
            deep = linear(layer.weights @ deep + bias)
            weights, biases = slope * (layer.weights @ weights), slope * (layer.weights @ biases + bias)
        single = weights @ inputs + biases
        return Collapse(weights, biases[:, 0], deep, single) if np.abs([deep, single]).max() < 1e300 else None
