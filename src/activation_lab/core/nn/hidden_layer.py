"""A hidden layer, put together from its parts: a = f(norm(Wx + b)) × gate + x. All but W, b and f are optional."""

from collections.abc import Sequence

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats

from .architecture import LayerOptions, LayerParameters
from .layers import ActivationLayer, Dense, FirstDense, Layer, Mode
from .normalisation import NORM_LAYERS, LayerNorm


class Chain:
    """Several layers, one after the other, as one."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers

    def forward(self, x: Floats) -> Floats:
        for layer in self._layers:
            x = layer.forward(x)
        return x

    def backward(self, grad: Floats) -> Floats:
        for layer in reversed(self._layers):
            grad = layer.backward(grad)
        return grad


class Gated:
    """a = f(z) × (Vx + c): the function decides how much of a second weighted sum gets through."""

    def __init__(self, function: Layer, second_sum: Layer) -> None:
        self._function, self._second_sum = function, second_sum

    def forward(self, x: Floats) -> Floats:
        self._f, self.gate = self._function.forward(x), self._second_sum.forward(x)
        self.a = self._f * self.gate
        return self.a

    def backward(self, grad: Floats) -> Floats:
        # The product rule: each factor's gradient is scaled by the other factor.
        return self._function.backward(grad * self.gate) + self._second_sum.backward(grad * self._f)


class Skip:
    """a = inner(x) + x."""

    def __init__(self, inner: Layer, units: int) -> None:
        self._inner, self._units = inner, units

    def forward(self, x: Floats) -> Floats:
        # The slice drops the 1 that ends a row of the data.
        self.a = self._inner.forward(x) + x[..., : self._units, :]
        return self.a

    def backward(self, grad: Floats) -> Floats:
        # However little gets through the inner layers, the gradient also goes round them whole.
        return self._inner.backward(grad) + grad


class LearntActivation(ActivationLayer):
    """a = f(z; α), with one α for the layer, learnt like a weight. Leaky ReLU becomes PReLU."""

    def __init__(self, activation: Activation, alpha: Floats, gradient: Floats | None, mode: Mode) -> None:
        super().__init__(activation, mode)
        assert activation.definition.learnable
        self._kernel, self._alpha, self._gradient = activation.definition.learnable, alpha, gradient

    def forward(self, z: Floats) -> Floats:
        self.z = z
        self.a, self.slope, self._slope_in_alpha = self._kernel(z, self._alpha)
        return self.a

    def backward(self, grad: Floats) -> Floats:
        if self._gradient is not None:
            # Every unit and every point shares α, so all their effects add up.
            self._gradient[...] = np.add.reduce(grad * self._slope_in_alpha, (-2, -1), keepdims=True)
        return super().backward(grad)


class HiddenLayer:
    """Builds the layers, and keeps hold of the parts whose numbers can be shown."""

    def __init__(
        self,
        activation: Activation,
        options: LayerOptions,
        own: LayerParameters,
        gradient: LayerParameters | None,
        points: int,
        mode: Mode,
        first: bool = False,
    ) -> None:
        dense = FirstDense if first else Dense
        self.dense = dense(own.matrix, gradient.matrix if gradient else None, points)
        self.norm: LayerNorm | None = None
        if own.norm:
            self.norm = NORM_LAYERS[options.norm](own.norm, gradient.norm if gradient else None, mode)
        self.function = ActivationLayer(activation, mode)
        if own.alpha is not None:
            self.function = LearntActivation(activation, own.alpha, gradient.alpha if gradient else None, mode)
        self.layers: list[Layer] = [self.dense, self.norm, self.function] if self.norm else [self.dense, self.function]
        self._last: ActivationLayer | Gated | Skip = self.function

        self.gated: Gated | None = None
        if own.gate is not None:
            second_sum = dense(own.gate, gradient.gate if gradient else None, points)
            self._last = self.gated = Gated(Chain(self.layers), second_sum)
            self.layers = [self.gated]
        units, inputs = own.weights.shape[-2:]
        if options.skips(inputs, units):
            self._last = Skip(Chain(self.layers), units)
            self.layers = [self._last]

    @property
    def output(self) -> Floats:
        """What the next layer was given."""
        return self._last.a
