"""What an activation function is: a record in a table, and that record with its parameter set."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.core.text.numbers import show

from .facts import Shape

Kernel = Callable[[Floats, float], Floats]
JointKernel = Callable[[Floats, float], tuple[Floats, Floats]]
LearnableKernel = Callable[[Floats, Any], tuple[Floats, Floats, Floats]]
Breaks = Callable[[float], tuple[float, ...]]

LARGEST_PARAMETER = 1e6
FREE_SYMBOL = "k"
"""How the parameter named a is shown, since on screen a is a neuron's output."""


def together(value: Kernel, slope: Kernel, slope_in_parameter: Kernel) -> LearnableKernel:
    return lambda z, parameter: (value(z, parameter), slope(z, parameter), slope_in_parameter(z, parameter))


def breaks_at(*positions: float) -> Breaks:
    return lambda _parameter: positions


@dataclass(frozen=True)
class Parameter:
    name: str
    """The keyword and command-line option."""
    symbol: str
    """In equations and beside its value, such as α."""
    label: str
    help: str
    default: float
    slider: tuple[float, float]
    lowest: float = -LARGEST_PARAMETER
    advice_at: Callable[[float], str | None] = lambda _value: None
    """What to say instead, at a value for which the function's usual advice is untrue."""

    def check(self, value: float) -> float:
        if not self.lowest <= value <= LARGEST_PARAMETER:
            limits = f"from {show(self.lowest)} to {show(LARGEST_PARAMETER)}"
            raise InputError(f"{self.name} must be {limits}, not {value:g}.")
        return float(value)


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    """The key in settings and files. For a typed formula it is the formula's text."""
    label: str
    value: Kernel
    slope: Kernel
    latex: str
    """The right-hand side of f(z) = …"""
    slope_latex: str
    advice: str
    """Where to use it, and what goes wrong with it."""
    symbol: str = ""
    """Its name inside an equation, if that is not the label."""
    breaks: Breaks = breaks_at()  # noqa: RUF009
    """For a parameter value, each z where there may be a kink, a jump or a pole."""
    parameter: Parameter | None = None
    leaky: bool = False
    """Its parameter is the slope of its left arm."""
    joint: JointKernel | None = None
    """Value and slope together, where that is cheaper than one after the other."""
    learnable: LearnableKernel | None = None
    """With a parameter: value, slope, and slope in the parameter, which is an array with an entry for each network."""
    shape: Callable[["Activation", tuple[float, ...]], Shape] | None = None
    """For a typed formula: from the function and its breaks to what can be proved about it."""


@dataclass(frozen=True, repr=False)
class Activation:
    """Call it for f(x). A number or an array goes in, and float64 of the same shape comes out."""

    definition: Definition
    parameter: float = 0.0

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def label(self) -> str:
        return self.definition.label

    @property
    def advice(self) -> str:
        parameter = self.definition.parameter
        return (parameter and parameter.advice_at(self.parameter)) or self.definition.advice

    def __call__(self, x: ArrayLike) -> Floats:
        return self._apply(self.definition.value, x)

    def derivative(self, x: ArrayLike) -> Floats:
        return self._apply(self.definition.slope, x)

    def joint_kernel(self) -> JointKernel:
        """From z and the parameter to the value and the slope. For inner loops, which silence overflow themselves."""
        value, slope = self.definition.value, self.definition.slope
        return self.definition.joint or (lambda z, parameter: (value(z, parameter), slope(z, parameter)))

    def _apply(self, kernel: Kernel, x: ArrayLike) -> Floats:
        values = np.asarray(x, dtype=np.float64)
        with np.errstate(all="ignore"):
            return kernel(values.reshape(-1), self.parameter).reshape(values.shape)[()]

    def __repr__(self) -> str:
        parameter = self.definition.parameter
        setting = f", {parameter.name}={self.parameter}" if parameter else ""
        return f"Activation({self.name!r}{setting})"
