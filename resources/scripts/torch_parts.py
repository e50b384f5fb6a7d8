"""What an exported PyTorch script is put together from. It takes only the definitions that it uses."""

import math

import torch
from torch import nn
from torch.nn import functional as F


def linear(z, k=1.0):
    return k * z


def step(z):
    return torch.sign(z).clamp(min=0)


def leaky_relu(z, alpha=0.01):
    return torch.where(z > 0, z, alpha * z)


def softplus(z, beta=1.0):
    return F.softplus(beta * z, threshold=40) / beta


def elu(z, alpha=1.0):
    return torch.where(z > 0, z, alpha * torch.expm1(z.clamp(max=0)))


def cbrt(z):
    return torch.sign(z) * torch.abs(z) ** (1 / 3)


def normal_slope(z):
    return torch.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)


class Activation(nn.Module):
    """a = f(z), for a function that PyTorch has no layer for."""

    def __init__(self, function, *settings):
        super().__init__()
        self.function, self.settings = function, settings

    def forward(self, z):
        return self.function(z, *self.settings)


class LearntActivation(nn.Module):
    """a = f(z), where f has a parameter that the layer learns."""

    def __init__(self, function):
        super().__init__()
        self.function, self.weight = function, nn.Parameter(torch.ones(1))

    def forward(self, z):
        return self.function(z, self.weight)


class Gated(nn.Module):
    """a = f(z) * (Vx + c)."""

    def __init__(self, inner, gate):
        super().__init__()
        self.inner, self.gate = inner, gate

    def forward(self, x):
        return self.inner(x) * self.gate(x)


class Skip(nn.Module):
    """a = inner(x) + x."""

    def __init__(self, inner):
        super().__init__()
        self.inner = inner

    def forward(self, x):
        return self.inner(x) + x
