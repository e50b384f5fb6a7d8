"""The built-in activation functions, each with its derivative beneath it.

Every function takes an array and its parameter (ignored if it has none), and relies on the caller to
silence overflow: an exponential that overflows to ∞ gives the right limit. Derivatives are taken from
x, never from the output, which has already lost the tail. NaN in gives NaN out.
"""

import numpy as np

from activation_lab.core.arrays import Floats

from . import normal

SELU_SCALE = 1.0507009873554805
SELU_ALPHA = 1.6732632423543772
# e⁻ˣ is exactly 0 out here, so stopping x at this distance avoids ∞ × 0 and changes nothing else.
_FAR = 800.0
# NumPy converts a Python float anew on every call, which doubles its cost on a small batch.
_ZERO, _HALF, _ONE = (
    {np.dtype(kind): np.array(value, kind) for kind in (np.float64, np.float32)} for value in (0.0, 0.5, 1.0)
)


def _clip(x: Floats, low: float, high: float) -> Floats:
    # np.clip costs three times as much on the small arrays of a training batch.
    return np.minimum(np.maximum(x, low), high)


def _times(factor: float, x: Floats) -> Floats:
    """factor × x, where 0 × ∞ is 0."""
    return factor * x if isinstance(factor, np.ndarray) or factor else np.minimum(np.abs(x), 0.0)


def linear(x: Floats, a: float) -> Floats:
    return _times(a, x)


def linear_slope(x: Floats, a: float) -> Floats:
    return _times(0.0, x) + a


def linear_slope_in_a(x: Floats, _: float) -> Floats:
    return x


def step(x: Floats, _: float = 0.0) -> Floats:
    return np.heaviside(x, 0.0)


def step_slope(x: Floats, _: float = 0.0) -> Floats:
    return _times(0.0, x)


def sigmoid(x: Floats, _: float = 0.0) -> Floats:
    return np.reciprocal(_ONE[x.dtype] + np.exp(-x))


def sigmoid_slope(x: Floats, _: float = 0.0) -> Floats:
    return _HALF[x.dtype] / (_ONE[x.dtype] + np.cosh(x))


def tanh(x: Floats, _: float = 0.0) -> Floats:
    return np.tanh(x)


def tanh_slope(x: Floats, _: float = 0.0) -> Floats:
    return np.reciprocal(np.square(np.cosh(x)))


def tanh_and_slope(x: Floats, _: float = 0.0) -> tuple[Floats, Floats]:
    slope = np.cosh(x)
    return np.tanh(x), np.reciprocal(np.square(slope, slope), slope)


def arctan(x: Floats, _: float = 0.0) -> Floats:
    return np.arctan(x)


def arctan_slope(x: Floats, _: float = 0.0) -> Floats:
    return np.reciprocal(1.0 + x * x)


def relu(x: Floats, _: float = 0.0) -> Floats:
    return np.maximum(x, _ZERO[x.dtype])


def relu_slope(x: Floats, _: float = 0.0) -> Floats:
    """0 at 0."""
    return np.sign(relu(x))


def relu_and_slope(x: Floats, _: float = 0.0) -> tuple[Floats, Floats]:
    a = relu(x)
    return a, np.sign(a)


def relu6(x: Floats, _: float = 0.0) -> Floats:
    return _clip(x, 0.0, 6.0)


def relu6_slope(x: Floats, _: float = 0.0) -> Floats:
    """0 at 0 and at 6."""
    return relu_slope(np.minimum(x, 6.0 - x))


def leaky_relu(x: Floats, alpha: float) -> Floats:
    return relu(x) + _times(alpha, np.minimum(x, 0.0))


def leaky_relu_slope(x: Floats, alpha: float) -> Floats:
    """α at 0."""
    active = relu_slope(x)
    return active + alpha * (1.0 - active)


def leaky_relu_slope_in_alpha(x: Floats, _: float) -> Floats:
    return np.minimum(x, 0.0)


def softplus(x: Floats, beta: float = 1.0) -> Floats:
    return relu(x) + np.log1p(np.exp(-beta * np.abs(x))) / beta


def softplus_slope(x: Floats, beta: float) -> Floats:
    return sigmoid(beta * x)


def softplus_slope_in_beta(x: Floats, beta: float) -> Floats:
    return (x * sigmoid(beta * x) - softplus(x, beta)) / beta


def elu(x: Floats, alpha: float) -> Floats:
    return relu(x) + alpha * np.expm1(np.minimum(x, 0.0))


def elu_slope(x: Floats, alpha: float) -> Floats:
    """α at 0."""
    return np.where(x > 0.0, 1.0, alpha * np.exp(x))


def elu_slope_in_alpha(x: Floats, _: float) -> Floats:
    return np.expm1(np.minimum(x, 0.0))


def selu(x: Floats, _: float = 0.0) -> Floats:
    return SELU_SCALE * elu(x, SELU_ALPHA)


def selu_slope(x: Floats, _: float = 0.0) -> Floats:
    """The left slope at 0."""
    return SELU_SCALE * elu_slope(x, SELU_ALPHA)


def gelu(x: Floats, _: float = 0.0) -> Floats:
    return np.maximum(x, -_FAR) * normal.cumulative(x)


def gelu_slope(x: Floats, _: float = 0.0) -> Floats:
    return gelu_and_slope(x)[1]


def gelu_and_slope(x: Floats, _: float = 0.0) -> tuple[Floats, Floats]:
    below, near = normal.cumulative(x), np.maximum(x, -_FAR)
    return near * below, below + np.minimum(near, _FAR) * normal.density(x)


def silu(x: Floats, _: float = 0.0) -> Floats:
    return np.maximum(x, -_FAR) * sigmoid(x)


def silu_slope(x: Floats, _: float = 0.0) -> Floats:
    return sigmoid(x) + _clip(x, -_FAR, _FAR) * sigmoid_slope(x)


def _mish_parts(x: Floats) -> tuple[Floats, Floats, Floats]:
    """With u = eˣ and n = u(u + 2), tanh(ln(1 + u)) is n/(n + 2): one exponential in place of three."""
    u = np.exp(np.minimum(x, 100.0))
    n = u * (u + 2.0)
    return u, n, np.reciprocal(n + 2.0)


def mish(x: Floats, _: float = 0.0) -> Floats:
    _u, n, inverse = _mish_parts(x)
    return np.maximum(x, -_FAR) * (n * inverse)


def mish_slope(x: Floats, _: float = 0.0) -> Floats:
    return mish_and_slope(x)[1]


def mish_and_slope(x: Floats, _: float = 0.0) -> tuple[Floats, Floats]:
    u, n, inverse = _mish_parts(x)
    gate, near = n * inverse, np.maximum(x, -_FAR)
    return near * gate, gate + np.minimum(near, _FAR) * (n - u) * np.square(inverse + inverse)


def softsign(x: Floats, _: float = 0.0) -> Floats:
    finite = _clip(x, -1e300, 1e300)
    return finite / (1.0 + np.abs(finite))


def softsign_slope(x: Floats, _: float = 0.0) -> Floats:
    return np.reciprocal(np.square(1.0 + np.abs(x)))


def hardtanh(x: Floats, _: float = 0.0) -> Floats:
    return _clip(x, -1.0, 1.0)


def hardtanh_slope(x: Floats, _: float = 0.0) -> Floats:
    """0 at ±1."""
    return relu_slope(1.0 - np.abs(x))


def hardsigmoid(x: Floats, _: float = 0.0) -> Floats:
    return relu6(x + 3.0) / 6.0


def hardsigmoid_slope(x: Floats, _: float = 0.0) -> Floats:
    """0 at ±3."""
    return relu_slope(3.0 - np.abs(x)) / 6.0


def hardswish(x: Floats, _: float = 0.0) -> Floats:
    return np.maximum(x, -3.0) * hardsigmoid(x)


def hardswish_slope(x: Floats, _: float = 0.0) -> Floats:
    """0 at −3, 1 at 3."""
    return np.where(np.abs(x) >= 3.0, x > 0.0, (x + 1.5) / 3.0)
