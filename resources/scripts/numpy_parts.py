"""What an exported NumPy script is put together from. It takes only the definitions that it uses."""

import math

import numpy as np


def linear(z, k=1.0):
    return k * z


def linear_slope(z, k=1.0):
    return k * np.ones_like(z)


def linear_slope_in_parameter(z, k):
    return z


def step(z):
    return np.where(z > 0, 1.0, 0.0)


def step_slope(z):
    return np.zeros_like(z)


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + e^-z), without overflow


def sigmoid_slope(z):
    return sigmoid(z) * sigmoid(-z)


def tanh(z):
    return np.tanh(z)


def tanh_slope(z):
    return 1 - np.tanh(z) ** 2


def arctan(z):
    return np.arctan(z)


def arctan_slope(z):
    return 1 / (1 + z**2)


def relu(z):
    return np.maximum(z, 0.0)


def relu_slope(z):
    return np.where(z > 0, 1.0, 0.0)


def relu6(z):
    return np.clip(z, 0.0, 6.0)


def relu6_slope(z):
    return np.where((z > 0) & (z < 6), 1.0, 0.0)


def leaky_relu(z, alpha=0.01):
    return np.where(z > 0, z, alpha * z)


def leaky_relu_slope(z, alpha=0.01):
    return np.where(z > 0, 1.0, alpha)


def leaky_relu_slope_in_parameter(z, alpha):
    return np.minimum(z, 0.0)


def softplus(z, beta=1.0):
    return np.logaddexp(0, beta * z) / beta


def softplus_slope(z, beta=1.0):
    return sigmoid(beta * z)


def softplus_slope_in_parameter(z, beta):
    return (z * sigmoid(beta * z) - softplus(z, beta)) / beta


def elu(z, alpha=1.0):
    return np.where(z > 0, z, alpha * np.expm1(np.minimum(z, 0.0)))


def elu_slope(z, alpha=1.0):
    return np.where(z > 0, 1.0, alpha * np.exp(np.minimum(z, 0.0)))


def elu_slope_in_parameter(z, alpha):
    return np.expm1(np.minimum(z, 0.0))


def selu(z):
    return 1.0507009873554805 * elu(z, 1.6732632423543772)


def selu_slope(z):
    return 1.0507009873554805 * elu_slope(z, 1.6732632423543772)


def erf(z):
    return np.vectorize(math.erf, otypes=[float])(z)


def normal(z):
    """The standard normal distribution function."""
    return np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2)) / 2


def normal_slope(z):
    return np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)


def gelu(z):
    return z * normal(z)


def gelu_slope(z):
    return normal(z) + z * normal_slope(z)


def silu(z):
    return z * sigmoid(z)


def silu_slope(z):
    return sigmoid(z) + z * sigmoid_slope(z)


def mish(z):
    return z * np.tanh(softplus(z))


def mish_slope(z):
    gate = np.tanh(softplus(z))
    return gate + z * sigmoid(z) * (1 - gate**2)


def softsign(z):
    return z / (1 + np.abs(z))


def softsign_slope(z):
    return 1 / (1 + np.abs(z)) ** 2


def hardtanh(z):
    return np.clip(z, -1.0, 1.0)


def hardtanh_slope(z):
    return np.where(np.abs(z) < 1, 1.0, 0.0)


def hardsigmoid(z):
    return np.clip(z / 6 + 0.5, 0.0, 1.0)


def hardsigmoid_slope(z):
    return np.where(np.abs(z) < 3, 1 / 6, 0.0)


def hardswish(z):
    return z * hardsigmoid(z)


def hardswish_slope(z):
    return hardsigmoid(z) + z * hardsigmoid_slope(z)


def softmax(z):
    exponentials = np.exp(z - z.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


class Parameter:
    """An array that is learnt, with the gradient of the loss with respect to it."""

    def __init__(self, value):
        self.value = np.array(value, dtype=float)
        self.grad = np.zeros_like(self.value)


class Dense:
    """z = Wx + b. Arrays have a row for each point."""

    def __init__(self, weight, bias):
        self.weight, self.bias = Parameter(weight), Parameter(bias)
        self.parameters = [self.weight, self.bias]

    def forward(self, x, training):
        self.x = x
        return x @ self.weight.value.T + self.bias.value

    def backward(self, grad):
        self.weight.grad, self.bias.grad = grad.T @ self.x, grad.sum(axis=0)
        return grad @ self.weight.value


class Activation:
    """a = f(z)."""

    def __init__(self, function, slope, *settings):
        self.function, self.slope, self.settings = function, slope, settings
        self.parameters = []

    def forward(self, z, training):
        self.z = z
        return self.function(z, *self.settings)

    def backward(self, grad):
        return grad * self.slope(self.z, *self.settings)


class LearntActivation(Activation):
    """a = f(z), where f has a parameter that the layer learns."""

    def __init__(self, function, slope, slope_in_parameter, weight):
        self.weight, self.slope_in_parameter = Parameter(weight), slope_in_parameter
        super().__init__(function, slope, self.weight.value)
        self.parameters = [self.weight]

    def backward(self, grad):
        self.weight.grad[:] = np.sum(grad * self.slope_in_parameter(self.z, self.weight.value))
        return super().backward(grad)


class BatchNorm:
    """Standardises each unit over the batch or, outside training, by running averages. Then scales and shifts it."""

    def __init__(self, weight, bias, running_mean, running_var):
        self.scale, self.shift = Parameter(weight), Parameter(bias)
        self.mean, self.variance = np.array(running_mean), np.array(running_var)
        self.parameters = [self.scale, self.shift]

    def forward(self, x, training):
        mean, variance = self.mean, self.variance
        self.by_batch = training and len(x) > 1
        if self.by_batch:
            mean, variance = x.mean(axis=0), x.var(axis=0)
            self.mean += 0.1 * (mean - self.mean)
            self.variance += 0.1 * (x.var(axis=0, ddof=1) - self.variance)
        self.spread = np.sqrt(variance + 1e-5)
        self.y = (x - mean) / self.spread
        return self.scale.value * self.y + self.shift.value

    def backward(self, grad):
        self.scale.grad, self.shift.grad = (grad * self.y).sum(axis=0), grad.sum(axis=0)
        grad = grad * self.scale.value
        if self.by_batch:
            grad = grad - grad.mean(axis=0) - self.y * (grad * self.y).mean(axis=0)
        return grad / self.spread


class RMSNorm:
    """Divides each point by its root mean square over the units. Then scales each unit."""

    def __init__(self, weight):
        self.scale = Parameter(weight)
        self.parameters = [self.scale]

    def forward(self, x, training):
        self.spread = np.sqrt((x**2).mean(axis=1, keepdims=True) + 1e-5)
        self.y = x / self.spread
        return self.scale.value * self.y

    def backward(self, grad):
        self.scale.grad = (grad * self.y).sum(axis=0)
        grad = grad * self.scale.value
        return (grad - self.y * (grad * self.y).mean(axis=1, keepdims=True)) / self.spread


class LayerNorm(RMSNorm):
    """RMS norm, with each point's mean taken off first and a shift added last."""

    def __init__(self, weight, bias):
        super().__init__(weight)
        self.shift = Parameter(bias)
        self.parameters = [self.scale, self.shift]

    def forward(self, x, training):
        return super().forward(x - x.mean(axis=1, keepdims=True), training) + self.shift.value

    def backward(self, grad):
        self.shift.grad = grad.sum(axis=0)
        grad = super().backward(grad)
        return grad - grad.mean(axis=1, keepdims=True)


class Sequential:
    """Layers, one after the other."""

    def __init__(self, *layers):
        self.layers = layers
        self.parameters = [parameter for layer in layers for parameter in layer.parameters]

    def forward(self, x, training=False):
        for layer in self.layers:
            x = layer.forward(x, training)
        return x

    def backward(self, grad):
        for layer in reversed(self.layers):
            grad = layer.backward(grad)
        return grad


class Gated:
    """a = f(z) * (Vx + c)."""

    def __init__(self, inner, gate):
        self.inner, self.gate = inner, gate
        self.parameters = inner.parameters + gate.parameters

    def forward(self, x, training):
        self.f, self.g = self.inner.forward(x, training), self.gate.forward(x, training)
        return self.f * self.g

    def backward(self, grad):
        return self.inner.backward(grad * self.g) + self.gate.backward(grad * self.f)


class Skip:
    """a = inner(x) + x."""

    def __init__(self, inner):
        self.inner, self.parameters = inner, inner.parameters

    def forward(self, x, training):
        return self.inner.forward(x, training) + x

    def backward(self, grad):
        return self.inner.backward(grad) + grad


class SGD:
    def __init__(self, parameters, lr):
        self.parameters, self.lr = parameters, lr

    def step(self):
        for parameter in self.parameters:
            parameter.value -= self.lr * parameter.grad


class Momentum:
    def __init__(self, parameters, lr):
        self.parameters, self.lr = parameters, lr
        self.velocities = [np.zeros_like(parameter.value) for parameter in parameters]

    def step(self):
        for parameter, velocity in zip(self.parameters, self.velocities, strict=True):
            velocity[:] = 0.9 * velocity + parameter.grad
            parameter.value -= self.lr * velocity


class Adam:
    def __init__(self, parameters, lr):
        self.parameters, self.lr, self.steps = parameters, lr, 0
        self.moments = [np.zeros((2, *parameter.value.shape)) for parameter in parameters]

    def step(self):
        self.steps += 1
        for parameter, (mean, square) in zip(self.parameters, self.moments, strict=True):
            mean[:] = 0.9 * mean + 0.1 * parameter.grad
            square[:] = 0.999 * square + 0.001 * parameter.grad**2
            size = np.sqrt(square / (1 - 0.999**self.steps)) + 1e-8
            parameter.value -= self.lr * mean / (1 - 0.9**self.steps) / size
