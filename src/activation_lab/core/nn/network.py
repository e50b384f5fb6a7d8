"""A fully connected network: the forward pass and backpropagation, written once.

A layer is one matrix with a row per neuron: its weights, then its bias. What flows through has a column
per point, with a last row of ones to meet the biases, so a whole layer is z = W · a.

All layers are views into one flat array of parameters, which lets an optimiser update them in one go.
If that array has a leading axis, every line below works on a stack of networks at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .losses import Output


@dataclass(frozen=True)
class Architecture:
    inputs: int
    hidden: tuple[int, ...]
    activations: tuple[Activation, ...]
    """One per hidden layer."""
    output: Output

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.inputs, *self.hidden, self.output.size)

    @property
    def parameter_count(self) -> int:
        return sum((inputs + 1) * units for inputs, units in pairwise(self.sizes))

    def layers(self, flat: Floats) -> list[Floats]:
        """Views of shape (..., units, inputs + 1) into parameters, or into anything laid out like them."""
        views, start = [], 0
        for inputs, units in pairwise(self.sizes):
            end = start + units * (inputs + 1)
            views.append(flat[..., start:end].reshape(*flat.shape[:-1], units, inputs + 1))
            start = end
        return views


class _Hidden:
    """A hidden layer's working arrays. Making them once matters: small networks pay per NumPy call."""

    def __init__(self, activation: Activation, weights: Floats, points: int) -> None:
        *stack, units, _ = weights.shape
        self.activation, self.value_and_slope = activation, activation.joint_kernel()
        self.weights = weights
        self.z: Floats = np.empty((*stack, units, points))
        self.a_with_ones: Floats = np.ones((*stack, units + 1, points))
        self.a = self.a_with_ones[..., :-1, :]
        self.slope = self.delta = self.z
        # ∂loss/∂a. The row that belongs to the ones is computed and ignored, which beats slicing W.
        self.pull_with_ones: Floats = np.empty_like(self.a_with_ones)
        self.pull = self.pull_with_ones[..., :-1, :]


class Pass:
    """Sends batches of a fixed number of points through the network, and keeps what each layer saw.

    It reads `parameters` in place, so it follows them as they learn. Callers silence overflow.
    """

    def __init__(self, architecture: Architecture, parameters: Floats, points: int) -> None:
        *hidden_weights, self._output_weights = layers = architecture.layers(parameters)
        self.output = architecture.output
        self.hidden: Sequence[_Hidden] = [
            _Hidden(activation, weights, points)
            for activation, weights in zip(architecture.activations, hidden_weights, strict=True)
        ]
        self.logits: Floats = np.empty((*self._output_weights.shape[:-1], points))
        self.output_delta = self.logits
        self.gradient: Floats = np.empty_like(parameters)
        self._first_gradient, *later_gradients = architecture.layers(self.gradient)
        self._backwards = [
            (below, below.a_with_ones.mT, weights.mT, gradient)
            for below, weights, gradient in zip(self.hidden, layers[1:], later_gradients, strict=True)
        ][::-1]
        # Both give the same numbers; dot is quicker but cannot stack.
        self._multiply: Callable[..., Floats] = np.ndarray.dot if parameters.ndim == 1 else np.matmul

    def forward(self, inputs: Floats, with_slopes: bool = False) -> Floats:
        """The logits for `inputs` of shape (..., inputs + 1, points)."""
        multiply, signal = self._multiply, inputs
        for layer in self.hidden:
            z = multiply(layer.weights, signal, layer.z)
            if with_slopes:
                layer.a[...], layer.slope = layer.value_and_slope(z)
            else:
                layer.a[...] = layer.activation.definition.value(z, layer.activation.parameter)
            signal = layer.a_with_ones
        return multiply(self._output_weights, signal, self.logits)

    def backpropagate(self, inputs: Floats, wanted: Floats) -> Floats:
        """The gradient of the loss, summed over the points and laid out like the parameters."""
        multiply = self._multiply
        self.output_delta = delta = self.output.delta(self.forward(inputs, True), wanted)
        for below, a_transposed, weights_transposed, gradient in self._backwards:
            multiply(delta, a_transposed, gradient)  # ∂loss/∂W = δ · aᵀ
            multiply(weights_transposed, delta, below.pull_with_ones)  # ∂loss/∂a = Wᵀ · δ
            below.delta = delta = below.pull * below.slope  # δ = ∂loss/∂a × f′(z)
        multiply(delta, inputs.mT, self._first_gradient)
        return self.gradient
