"""Layers that rescale z before it enters the function. The conventions are PyTorch's."""

import numpy as np

from activation_lab.core.arrays import Floats

from .architecture import NormParameters
from .layers import Mode

EPSILON, MOMENTUM = 1e-5, 0.1
_UNITS, _POINTS = -2, -1


def _mean(values: Floats, axis: int) -> Floats:
    return np.add.reduce(values, axis, keepdims=True) / values.shape[axis]


class LayerNorm:
    """z = scale × (x − mean) / √(variance + ε) + shift, with each point's mean and variance over the units."""

    axis, centres = _UNITS, True
    normalised: Floats
    """What the scale multiplies."""

    def __init__(self, own: NormParameters, gradient: NormParameters | None, mode: Mode) -> None:
        self._own, self._gradient, self._mode = own, gradient, mode
        self._statistics_depend_on_x = True

    def forward(self, x: Floats) -> Floats:
        centred, variance = self._centre(x)
        self._inverse_spread = 1 / np.sqrt(variance + EPSILON)
        self.normalised = centred * self._inverse_spread
        z = self._own.scale * self.normalised
        return z if self._own.shift is None else z + self._own.shift

    def backward(self, grad: Floats) -> Floats:
        if self._gradient is not None:
            self._gradient.scale[...] = np.add.reduce(grad * self.normalised, _POINTS, keepdims=True)
            if self._gradient.shift is not None:
                self._gradient.shift[...] = np.add.reduce(grad, _POINTS, keepdims=True)
        grad = grad * self._own.scale
        if self._statistics_depend_on_x:
            # Each x also moves the variance and the mean, and through them all the others.
            through_variance = self.normalised * _mean(grad * self.normalised, self.axis)
            grad = grad - through_variance - (_mean(grad, self.axis) if self.centres else 0.0)
        return grad * self._inverse_spread

    def _centre(self, x: Floats) -> tuple[Floats, Floats]:
        """x less its mean, and its variance."""
        self._batch_mean = _mean(x, self.axis) if self.centres else 0.0
        centred = x - self._batch_mean
        return centred, _mean(centred * centred, self.axis)


class RmsNorm(LayerNorm):
    """The same without the mean or the shift."""

    centres = False


class BatchNorm(LayerNorm):
    """The same with each unit's mean and variance over the batch. Outside training, it uses their running averages."""

    axis = _POINTS

    def _centre(self, x: Floats) -> tuple[Floats, Floats]:
        mean, variance, points = self._own.running_mean, self._own.running_variance, x.shape[_POINTS]
        assert mean is not None and variance is not None
        # A last batch of one row has no spread of its own.
        self._statistics_depend_on_x = self._mode is Mode.TRAIN and points > 1
        if not self._statistics_depend_on_x:
            return x - mean, variance
        centred, batch_variance = super()._centre(x)
        mean += MOMENTUM * (self._batch_mean - mean)
        variance += MOMENTUM * (batch_variance * (points / (points - 1)) - variance)
        return centred, batch_variance


NORM_LAYERS = {"batch": BatchNorm, "layer": LayerNorm, "rms": RmsNorm}
