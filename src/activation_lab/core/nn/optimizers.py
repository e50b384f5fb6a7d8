"""How a gradient becomes a step: w −= rate × direction(mean gradient + l2 × w + l1 × sign(w)).

Read `plain_step` first. It is ordinary gradient descent: w −= rate × mean gradient.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats

from .architecture import Architecture

LOWEST_RATE, HIGHEST_RATE = 1e-5, 10.0
MOMENTUM = 0.9
ADAM_DECAY, ADAM_SQUARE_DECAY, ADAM_EPSILON = 0.9, 0.999, 1e-8


def _sgd(gradient: Floats, memory: Floats, steps: int) -> Floats:
    return gradient


def _momentum(gradient: Floats, memory: Floats, steps: int) -> Floats:
    velocity = memory[0]
    velocity *= MOMENTUM
    velocity += gradient
    return velocity


def _adam(gradient: Floats, memory: Floats, steps: int) -> Floats:
    mean, mean_square = memory[0], memory[1]
    mean += (1 - ADAM_DECAY) * (gradient - mean)
    mean_square += (1 - ADAM_SQUARE_DECAY) * (gradient * gradient - mean_square)
    # Both means start at 0, so they are too small at first. Dividing by 1 − decay ** steps corrects that.
    size = np.sqrt(mean_square * (1 / (1 - ADAM_SQUARE_DECAY**steps))) + ADAM_EPSILON
    return mean / (size * (1 - ADAM_DECAY**steps))


@dataclass(frozen=True)
class Method:
    label: str
    direction: Callable[[Floats, Floats, int], Floats]
    """From the gradient, the memory (updated in place) and the step's number, counted from 1."""
    memory_rows: int


OPTIMIZERS = {
    "sgd": Method("SGD", _sgd, 0),
    "momentum": Method("Momentum", _momentum, 1),
    "adam": Method("Adam", _adam, 2),
}


@dataclass(frozen=True)
class OptimizerConfig:
    optimizer: str = "sgd"
    learning_rate: float = 0.1
    batch_size: int = 10
    l1: float = 0.0
    l2: float = 0.0
    l1_prunes: bool = False
    """A weight that the L1 penalty would carry across 0 stops there for good."""


class Optimizer:
    """Updates `parameters` and `memory` in place. `rates` gives each network of a stack a learning rate of its own."""

    def __init__(
        self,
        config: OptimizerConfig,
        architecture: Architecture,
        parameters: Floats,
        memory: Floats,
        steps: int = 0,
        rates: Floats | None = None,
    ) -> None:
        self.steps = steps
        self._config, self._parameters, self._memory = config, parameters, memory
        self._direction = OPTIMIZERS[config.optimizer].direction
        self._rate = config.learning_rate if rates is None else rates[..., np.newaxis]
        self._plain = config.optimizer == "sgd" and not (config.l1 or config.l2)
        self._prunes = bool(config.l1 and config.l1_prunes)
        # Only weights are penalised.
        self._is_weight = np.zeros(architecture.parameter_count, parameters.dtype)
        for layer in architecture.unpack(self._is_weight):
            layer.weights[...] = 1.0
            if layer.gate is not None:
                layer.gate[:, :-1] = 1.0
        self._l1, self._l2 = config.l1 * self._is_weight, config.l2 * self._is_weight

    def for_batches_of(self, points: int) -> Callable[[Floats], Floats]:
        """A function that takes one step from a gradient summed over the points, and returns what it subtracted."""
        parameters = self._parameters
        # NumPy converts a Python float anew on every call; it takes an array as it is.
        rate, share, rate_per_point = (
            np.array(value, parameters.dtype) for value in (self._rate, 1 / points, self._rate / points)
        )

        def plain_step(gradient: Floats) -> Floats:
            self.steps += 1
            # The third argument receives the result: change = gradient × rate / points, then parameters −= change.
            change = np.multiply(gradient, rate_per_point, gradient)
            np.subtract(parameters, change, parameters)
            return change

        def step(gradient: Floats) -> Floats:
            self.steps += 1
            gradient *= share
            if self._config.l2:
                gradient += self._l2 * parameters
            if self._config.l1:
                gradient += self._l1 * np.sign(parameters)
            change = np.multiply(self._direction(gradient, self._memory, self.steps), rate, gradient)
            if self._prunes:
                self._stop_at_zero(change, rate)
            np.subtract(parameters, change, parameters)
            return change

        return plain_step if self._plain else step

    def _stop_at_zero(self, change: Floats, rate: Floats) -> None:
        weights = self._parameters
        after = weights - change
        without_penalty = after + rate * self._l1 * np.sign(weights)
        pruned = (self._is_weight > 0) & ((weights == 0) | (after * without_penalty < 0))
        np.copyto(change, weights, where=pruned)
