"""A network is a list of layers. One step of training is:

1. `forward`: each layer in turn, from the inputs to the logits, which are the output layer's z.
2. The derivative of the loss with respect to the logits. For the usual outputs that is output − target (losses.py).
3. `backward`: each layer in reverse, applying the chain rule (layers.py).
4. Move every parameter a little way against its gradient (optimizers.py).

training.py repeats this for each batch, as `step(backpropagate(inputs, targets))`.
Read `Network.forward` and `Network.backpropagate` first: the rest only builds the list.
"""

import numpy as np

from activation_lab.core.arrays import Floats

from .architecture import Architecture
from .hidden_layer import HiddenLayer
from .layers import Dense, FirstDense, Layer, Mode


class Network:
    """For batches of a fixed number of points.

    It reads `parameters` in place, so it follows them as they learn. Callers silence NumPy's overflow warnings.
    """

    logits: Floats
    output_delta: Floats
    """∂loss/∂logits."""

    def __init__(self, architecture: Architecture, parameters: Floats, points: int, mode: Mode) -> None:
        self.output = architecture.output
        self.gradient: Floats = np.zeros_like(parameters)
        """Laid out like the parameters, and summed over the points."""
        # Each layer gets a view of its own part of both arrays, so its `backward` fills in that part of the gradient.
        *hidden, (last, last_gradient) = zip(
            architecture.unpack(parameters), architecture.unpack(self.gradient), strict=True
        )
        self.hidden = [
            HiddenLayer(activation, architecture.options, own, gradient, points, mode, first=index == 0)
            for index, (activation, (own, gradient)) in enumerate(zip(architecture.activations, hidden, strict=True))
        ]
        self.layers: list[Layer] = [layer for each in self.hidden for layer in each.layers]
        """Usually Dense, ActivationLayer, Dense, ActivationLayer… and always a last Dense."""
        self.layers.append((Dense if hidden else FirstDense)(last.matrix, last_gradient.matrix, points))
        # Looking a method up on layers of mixed kinds is slow enough to show on a small network.
        self._forward_steps = [layer.forward for layer in self.layers]
        self._backward_steps = [layer.backward for layer in reversed(self.layers)]

    def forward(self, x: Floats) -> Floats:
        """The logits, for inputs with a column for each point and a last row of ones."""
        for forward in self._forward_steps:
            x = forward(x)
        self.logits = x
        return x

    def backpropagate(self, x: Floats, targets: Floats) -> Floats:
        """Steps 1 to 3. Returns ∂loss/∂parameters, which the layers write as `grad` passes back through them."""
        self.output_delta = grad = self.output.delta(self.forward(x), targets)
        for backward in self._backward_steps:
            grad = backward(grad)
        return self.gradient
