"""How a gradient becomes a step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats

from .network import Architecture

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
    size = np.sqrt(mean_square * (1 / (1 - ADAM_SQUARE_DECAY**steps))) + ADAM_EPSILON
    return mean / (size * (1 - ADAM_DECAY**steps))


@dataclass(frozen=True)
class Optimizer:
    label: str
    direction: Callable[[Floats, Floats, int], Floats]
    """From the gradient, the memory (updated in place) and the step's number, counted from 1."""
    memory_rows: int


OPTIMIZERS = {
    "sgd": Optimizer("SGD", _sgd, 0),
    "momentum": Optimizer("Momentum", _momentum, 1),
    "adam": Optimizer("Adam", _adam, 2),
}


@dataclass(frozen=True)
class OptimizerConfig:
    """w −= rate × direction(mean gradient + l2 × w + l1 × sign(w)). Biases are not penalised."""

    optimizer: str = "sgd"
    learning_rate: float = 0.1
    batch_size: int = 10
    l1: float = 0.0
    l2: float = 0.0


class Stepper:
    """Applies a rule to `parameters` and the optimiser's `memory`, both in place."""

    def __init__(
        self,
        optimizer_config: OptimizerConfig,
        architecture: Architecture,
        parameters: Floats,
        memory: Floats,
        steps: int,
    ) -> None:
        self.steps = steps
        self._parameters, self._memory = parameters, memory
        self._direction = OPTIMIZERS[optimizer_config.optimizer].direction
        self._rate = optimizer_config.learning_rate
        self._plain = optimizer_config.optimizer == "sgd" and not (optimizer_config.l1 or optimizer_config.l2)
        is_weight = np.ones(architecture.parameter_count)
        for layer in architecture.layers(is_weight):
            layer[:, -1] = 0.0
        self._l1 = optimizer_config.l1 * is_weight if optimizer_config.l1 else None
        self._l2 = optimizer_config.l2 * is_weight if optimizer_config.l2 else None

    def for_batches_of(self, points: int) -> Callable[[Floats], Floats]:
        """A function that takes one step from a gradient summed over the points, and returns what it subtracted."""
        # NumPy converts a Python float anew on every call; it takes a 0-d array as it is.
        share, parameters = np.array(1 / points), self._parameters
        # Plain descent needs no mean of its own, which spares it one pass in three.
        factor = np.array(self._rate / points if self._plain else self._rate)

        def step(gradient: Floats) -> Floats:
            self.steps += 1
            change = np.multiply(gradient if self._plain else self._steered(gradient, share), factor, gradient)
            np.subtract(parameters, change, parameters)
            return change

        return step

    def _steered(self, gradient: Floats, share: Floats) -> Floats:
        gradient *= share
        if self._l2 is not None:
            gradient += self._l2 * self._parameters
        if self._l1 is not None:
            gradient += self._l1 * np.sign(self._parameters)
        return self._direction(gradient, self._memory, self.steps)
