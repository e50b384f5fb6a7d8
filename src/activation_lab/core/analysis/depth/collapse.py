"""A stack of linear layers, multiplied out into one."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.nn.architecture import LayerOptions
from activation_lab.core.nn.normalisation import EPSILON

from .stack import CancelCheck, Stack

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


def collapses(options: LayerOptions) -> bool:
    """Batch norm treats every point alike. The other norms divide each by a number of its own, which is not linear."""
    return options.norm in ("none", "batch")


def collapse(stack: Stack, linear: Activation, check_cancelled: CancelCheck = do_nothing) -> Collapse | None:
    """None if the numbers overflow or the norm is not linear.

    The biases are random, since zeros would leave nothing to multiply out.
    """
    if not collapses(stack.options):
        return None
    generator = np.random.default_rng([stack.seed, 3])
    deep = inputs = stack.noise(1)
    weights, biases, slope = np.eye(stack.width), np.zeros((stack.width, 1)), linear.parameter
    skip = float(stack.options.skip)
    with np.errstate(all="ignore"):
        for layer in stack.draw(linear, check_cancelled):
            matrix, bias = layer.weights, _BIAS_SPREAD * generator.standard_normal(biases.shape)
            if stack.options.norm == "batch":
                sums = matrix @ deep + bias
                spread = np.sqrt(sums.var(axis=1, keepdims=True) + EPSILON)
                matrix, bias = matrix / spread, (bias - sums.mean(axis=1, keepdims=True)) / spread
            deep = linear(matrix @ deep + bias) + skip * deep
            weights = slope * (matrix @ weights) + skip * weights
            biases = slope * (matrix @ biases + bias) + skip * biases
        single = weights @ inputs + biases
        return Collapse(weights, biases[:, 0], deep, single) if np.abs([deep, single]).max() < 1e300 else None
