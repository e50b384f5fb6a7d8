"""A network is a list of layers. One step of training is:

1. `forward`: each layer in turn, from the inputs to the logits, which are the output layer's z.
2. The derivative of the loss with respect to the logits. For the usual outputs that is output − target.
3. `backward`: each layer in reverse, applying the chain rule (layers.py).
4. Move every parameter a little way against its gradient (optimizers.py).
"""

import numpy as np

from activation_lab.core.arrays import Floats

from .architecture import Architecture as Architecture  # TEMPORARY
from .layers import ActivationLayer, Dense, FirstDense, Layer, Mode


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
        self.activations = [ActivationLayer(activation, mode) for activation in architecture.activations]
        self.layers: list[Layer] = []
        pairs = zip(architecture.unpack(parameters), architecture.unpack(self.gradient), strict=True)
        for index, (own, gradient) in enumerate(pairs):
            dense = Dense if index else FirstDense
            self.layers.append(dense(own.matrix, gradient.matrix, points))
            if index < len(self.activations):
                self.layers.append(self.activations[index])

    def forward(self, x: Floats) -> Floats:
        """The logits, for inputs with a column for each point and a last row of ones."""
        for layer in self.layers:
            x = layer.forward(x)
        self.logits = x
        return x

    def backpropagate(self, x: Floats, targets: Floats) -> Floats:
        """Steps 1 to 3. Returns the gradient of the loss."""
        self.output_delta = grad = self.output.delta(self.forward(x), targets)
        for layer in reversed(self.layers):
            grad = layer.backward(grad)
        return self.gradient
