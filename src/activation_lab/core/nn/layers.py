"""The layers of a network. Each has its forward step and, directly beneath it, its backward step.

`forward` takes the layer's input and returns its output. `backward` is the chain rule: it takes `grad`, the derivative
of the loss with respect to that output, and returns the derivative with respect to the input. On the way it writes
down the derivative with respect to the layer's own parameters.

Arrays have a row for each unit and a column for each point of the batch. With one more axis in front, the same lines
train a stack of networks at once.

Read `forward` and `backward` in Dense and ActivationLayer first: the constructors only prepare for speed.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import Floats


class Mode(Enum):
    PREDICT = auto()
    """Forward only."""
    INSPECT = auto()
    """Forward and backward, to look at the numbers."""
    TRAIN = auto()
    """The same, except that batch norm uses the batch's own statistics."""


class Layer(Protocol):
    def forward(self, x: Floats, /) -> Floats: ...

    def backward(self, grad: Floats, /) -> Floats: ...


class Dense:
    """z = Wx + b.

    The bias is the weight of one more input that is always 1. So `matrix` is [W b], and z is a single product.
    """

    def __init__(self, matrix: Floats, gradient: Floats | None, points: int) -> None:
        """`gradient` is where `backward` writes ∂loss/∂[W b]. It is None for a layer that does not learn."""
        *stack, units, columns = matrix.shape
        self._matrix, self._matrix_transposed, self._gradient = matrix, matrix.mT, gradient
        # Small networks pay for each NumPy call, so arrays are made once: matmul(a, b, c) puts a @ b into c.
        self._matmul: Callable[..., Floats] = np.matmul
        if not stack and matrix.dtype == np.float64:
            self._matmul = np.ndarray.dot  # The same, and quicker to call.
        # `_x` is a view of `_x_and_1` without its row of ones, so writing to it fills in both. Likewise `_grad_x`.
        self._x_and_1 = np.ones((*stack, columns, points), matrix.dtype)
        self._x, self._x_and_1_transposed = self._x_and_1[..., :-1, :], self._x_and_1.mT
        self._z = np.empty((*stack, units, points), matrix.dtype)
        self._grad_x_and_1 = np.empty_like(self._x_and_1)
        self._grad_x = self._grad_x_and_1[..., :-1, :]

    def forward(self, x: Floats) -> Floats:
        self._x[...] = x  # Kept, because `backward` needs it.
        return self._matmul(self._matrix, self._x_and_1, self._z)

    def backward(self, grad: Floats) -> Floats:
        if self._gradient is not None:
            # A weight matters as much as the input that it carries: ∂loss/∂W = grad · xᵀ, summed over the points.
            # The bias carries a 1, so the same product gives ∂loss/∂b = grad, summed likewise.
            self._matmul(grad, self._x_and_1_transposed, self._gradient)
        # An input matters through every weight that leaves it: ∂loss/∂x = Wᵀ · grad.
        self._matmul(self._matrix_transposed, grad, self._grad_x_and_1)
        return self._grad_x


class FirstDense(Dense):
    """The same, for the data itself, whose rows already end in the 1."""

    def forward(self, x_and_1: Floats) -> Floats:
        self._x_and_1 = x_and_1
        return self._matmul(self._matrix, x_and_1, self._z)

    def backward(self, grad: Floats) -> Floats:
        self._matmul(grad, self._x_and_1.mT, self._gradient)
        # The data cannot be changed, so the chain ends here and nothing reads the result.
        return self._grad_x


class ActivationLayer:
    """a = f(z), unit by unit. It keeps its numbers, so that they can be shown."""

    z: Floats
    a: Floats
    slope: Floats
    """f′(z)."""
    delta: Floats
    """δ = ∂loss/∂z."""

    def __init__(self, activation: Activation, mode: Mode) -> None:
        self.activation, self._parameter = activation, activation.parameter
        self._value, self._value_and_slope = activation.definition.value, activation.joint_kernel()
        self._needs_slope = mode is not Mode.PREDICT

    def forward(self, z: Floats) -> Floats:
        self.z = z
        if self._needs_slope:
            self.a, self.slope = self._value_and_slope(z, self._parameter)
        else:
            self.a = self._value(z, self._parameter)
        return self.a

    def backward(self, grad: Floats) -> Floats:
        # Where the function is flat, nothing gets through: ∂loss/∂z = grad × f′(z).
        self.delta = grad * self.slope
        return self.delta
