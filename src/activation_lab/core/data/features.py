"""Playground's seven input features, for data with one or two inputs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats


@dataclass(frozen=True)
class Feature:
    label: str
    inputs_needed: int
    of: Callable[[Floats], Floats]
    """From points of shape (inputs, rows)."""


FEATURES = {
    "x1": Feature("x₁", 1, lambda x: x[0]),
    "x2": Feature("x₂", 2, lambda x: x[1]),
    "x1_squared": Feature("x₁²", 1, lambda x: x[0] ** 2),
    "x2_squared": Feature("x₂²", 2, lambda x: x[1] ** 2),
    "x1_x2": Feature("x₁x₂", 2, lambda x: x[0] * x[1]),
    "sin_x1": Feature("sin x₁", 1, lambda x: np.sin(x[0])),
    "sin_x2": Feature("sin x₂", 2, lambda x: np.sin(x[1])),
}
