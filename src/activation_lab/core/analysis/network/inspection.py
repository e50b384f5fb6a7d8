"""Looking inside a network: what every unit does on some rows, and one unit as a neuron of one input."""

import math
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.errors import InputError
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.hidden_layer import HiddenLayer
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.network import Network

_MOST_FOLLOWED = 512


@dataclass(frozen=True, eq=False)
class Signals:
    """Arrays of shape (units, points)."""

    a: tuple[Floats, ...]
    """By column of the diagram: the inputs, each hidden layer, the output."""
    z: tuple[Floats, ...]
    """By layer: what enters each hidden one's function, then the logits."""


def signals(architecture: Architecture, parameters: Floats, rows: Floats) -> Signals:
    network = Network(architecture, parameters, len(rows), Mode.PREDICT)
    with np.errstate(all="ignore"):
        logits = network.forward(rows.T)
        outputs = architecture.output.values(logits)
    hidden = network.hidden
    return Signals(
        (rows.T[:-1], *(layer.output for layer in hidden), outputs), (*(layer.function.z for layer in hidden), logits)
    )


def training_sample(data: Data) -> Floats:
    """The training rows, or a random sample if there are too many to follow live."""
    return data.rows[: min(data.train_count, _MOST_FOLLOWED)]


def awaits_statistics(architecture: Architecture, parameters: Floats) -> bool:
    """Whether batch norm's running averages are still the 0 and 1 that they start at, with which it does nothing."""
    if architecture.options.norm != "batch" or not architecture.hidden:
        return False
    norm = architecture.unpack(parameters)[0].norm
    assert norm
    return bool(np.all(norm.running_mean == 0) and np.all(norm.running_variance == 1))


def _hidden_layers(architecture: Architecture, parameters: Floats, rows: Floats) -> list[HiddenLayer]:
    """Until batch norm has running averages, it takes the rows as one batch, as training is about to."""
    mode = Mode.TRAIN if awaits_statistics(architecture, parameters) else Mode.PREDICT
    # A copy, since a batch in training moves the running averages.
    network = Network(architecture, parameters.copy() if mode is Mode.TRAIN else parameters, len(rows), mode)
    with np.errstate(all="ignore"):
        network.forward(rows.T)
    return network.hidden


def hidden_z(architecture: Architecture, parameters: Floats, rows: Floats) -> Floats:
    """All that enters the hidden units' functions, for a histogram."""
    return np.concatenate([layer.function.z for layer in _hidden_layers(architecture, parameters, rows)]).ravel()


@dataclass(frozen=True, eq=False)
class Unit:
    """A hidden unit whose weights are w × direction. With x = direction · inputs, z = wx + b exactly.

    Under a norm, x is the unit's normalised sum instead, w is the norm's scale and b its shift.
    """

    architecture: Architecture
    parameters: Floats
    layer: int
    index: int
    direction: Floats

    @staticmethod
    def of(
        architecture: Architecture, parameters: Floats, layer: int, index: int, last_direction: Floats | None
    ) -> "Unit":
        """`last_direction` keeps w's sign steady, and remembers the way while the weights are all 0."""
        own = architecture.unpack(parameters)[layer]
        if own.norm:
            return Unit(architecture, parameters, layer, index, np.ones(1))
        weights = own.weights[index]
        length = math.hypot(*weights)
        if len(weights) == 1 or not 0 < length < math.inf:
            even = np.full(len(weights), len(weights) ** -0.5)
            return Unit(architecture, parameters, layer, index, even if last_direction is None else last_direction)
        direction = weights / length
        flipped = last_direction is not None and direction @ last_direction < 0
        return Unit(architecture, parameters, layer, index, -direction if flipped else direction)

    @property
    def normalised(self) -> bool:
        return self.architecture.options.norm != "none"

    def _weights_and_biases(self, parameters: Floats) -> tuple[Floats, Floats | None]:
        layer = self.architecture.unpack(parameters)[self.layer]
        if layer.norm:
            return layer.norm.scale, None if layer.norm.shift is None else layer.norm.shift[:, 0]
        return layer.weights, layer.bias

    @property
    def neuron(self) -> Neuron:
        weights, biases = self._weights_and_biases(self.parameters)
        with np.errstate(all="ignore"):
            weight = float(weights[self.index] @ self.direction)
        activation = self.architecture.activations_at(self.parameters)[self.layer]
        return Neuron(activation, weight, 0.0 if biases is None else float(biases[self.index]))

    def inputs(self, rows: Floats) -> Floats:
        """x for each row of data."""
        with np.errstate(all="ignore"):
            if not (self.layer or self.normalised):
                return self.direction @ rows.T[:-1]
            hidden = _hidden_layers(self.architecture, self.parameters, rows)
            if norm := hidden[self.layer].norm:
                return norm.normalised[self.index]
            return self.direction @ hidden[self.layer - 1].output

    def edited(self, weight: float | None = None, bias: float | None = None) -> Floats:
        """The network's parameters with this unit's w or b set. Raises InputError."""
        parameters = self.parameters.copy()
        weights, biases = self._weights_and_biases(parameters)
        if weight is not None:
            weights[self.index] = weight * self.direction + 0.0
        if biases is not None and bias is not None:
            biases[self.index] = bias
        elif bias:
            raise InputError("RMS norm has no shift, so this neuron’s b stays 0.")
        return parameters


def histogram(values: Floats, low: float, high: float, bins: int = 48) -> tuple[Floats, Floats]:
    """The edges of equal bins from low to high, and each bin's height as a share of the tallest."""
    counts, edges = np.histogram(values[(values >= low) & (values <= high)], np.linspace(low, high, bins + 1))
    return edges, counts / max(counts.max(), 1)
