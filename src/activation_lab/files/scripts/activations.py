"""A hidden layer's function, as a layer of a script."""

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.formula.derivative import derivative
from activation_lab.core.activations.formula.parser import parse
from activation_lab.core.activations.formula.program import Program
from activation_lab.core.activations.formula.singularities import Singularities
from activation_lab.core.activations.formula.tree import Node

from .expressions import Expression, function_name, number_code

_TORCH_LAYERS = {
    "sigmoid": "nn.Sigmoid()",
    "tanh": "nn.Tanh()",
    "relu": "nn.ReLU()",
    "relu6": "nn.ReLU6()",
    "leaky_relu": "nn.LeakyReLU({})",
    # At the usual threshold of 20, softplus is cut short by 2e-9.
    "softplus": "nn.Softplus({}, threshold=40)",
    "elu": "nn.ELU({})",
    "selu": "nn.SELU()",
    "gelu": "nn.GELU()",
    "silu": "nn.SiLU()",
    "mish": "nn.Mish()",
    "softsign": "nn.Softsign()",
    "hardtanh": "nn.Hardtanh()",
    "hardsigmoid": "nn.Hardsigmoid()",
    "hardswish": "nn.Hardswish()",
}
_MOST_GAPS_FILLED = 3
_ORDINARY_POINTS = np.array([-2.31, -0.73, 0.37, 1.29])
_NEAR_ZERO = 1e-8
"""Any closer, and rounding would ruin (exp(kx) − 1)/k."""


class ActivationCode:
    """Collects in `definitions` the functions that typed formulas need."""

    def __init__(self, library: str) -> None:
        self._library = library
        self._formula_names: dict[str, str] = {}
        self.definitions: list[str] = []

    def layer(self, activation: Activation, learnt: str | None) -> str:
        """`learnt` is the code for the parameter's value, if the layer learns it."""
        built_in, torch = activation.name in BUILT_IN, self._library == "torch"
        settings = [repr(_usable_parameter(activation))] if activation.definition.parameter else []
        if torch and learnt and activation.definition.leaky:
            return "nn.PReLU()"
        if torch and not learnt and activation.name in _TORCH_LAYERS:
            return _TORCH_LAYERS[activation.name].format(*settings)
        name = activation.name if built_in else self._formula(activation, bool(learnt))
        if torch:
            name = function_name(name, self._library)
            return f"LearntActivation({name})" if learnt else f"Activation({', '.join([name, *settings])})"
        if learnt:
            return f"LearntActivation({name}, {name}_slope, {name}_slope_in_parameter, {learnt})"
        return f"Activation({', '.join([name, f'{name}_slope', *settings])})"

    def _formula(self, activation: Activation, learnt: bool) -> str:
        if activation.name in self._formula_names:
            return self._formula_names[activation.name]
        name = self._formula_names[activation.name] = f"formula{len(self._formula_names) + 1}"
        tree = parse(activation.name)
        arguments = "z, k" if activation.definition.parameter else "z"
        gaps = _removable_gaps(tree, activation)
        self._define(f"{name}({arguments})", tree, {at: float(activation(at)) for at in gaps})
        if self._library == "numpy":
            slopes = {at: float(activation.derivative(at)) for at in gaps}
            self._define(f"{name}_slope({arguments})", derivative(tree), slopes)
        if self._library == "numpy" and learnt:
            self.definitions.append(
                f"def {name}_slope_in_parameter(z, k):\n    return ({name}(z, k + 1e-6) - {name}(z, k - 1e-6)) / 2e-6"
            )
        return name

    def _define(self, signature: str, tree: Node, limits: dict[float, float]) -> None:
        expression = Expression(tree, self._library)
        where = "torch.where" if self._library == "torch" else "np.where"
        before, code = [], expression.code
        for number, (at, limit) in enumerate(limits.items(), start=1):
            before.append(f"gap{number} = z == {number_code(at)}  # 0/0 there, so the limit is used")
            before.append(f"z = {where}(gap{number}, z + 1e-3, z)")
            code = f"{where}(gap{number}, {number_code(limit)}, {code})"
        lines = [f"def {signature}:", *before, *expression.setup, f"return {code}"]
        quiet = '@np.errstate(all="ignore")\n' if "np.where" in code else ""
        self.definitions.append(quiet + "\n    ".join(lines))


def _usable_parameter(activation: Activation) -> float:
    """At k = 0 the app takes the limit of a formula such as sin(kx)/k, which a script can only come close to."""
    if activation.parameter or activation.name in BUILT_IN:
        return activation.parameter
    with np.errstate(all="ignore"):
        missing = np.isnan(Program([parse(activation.name)], 0.0).run(_ORDINARY_POINTS)[0])
    return _NEAR_ZERO if (missing & np.isfinite(activation(_ORDINARY_POINTS))).any() else 0.0


def _removable_gaps(tree: Node, activation: Activation) -> list[float]:
    """Points such as 0 in sin(x)/x, where the plain formula has no value but the app takes its limit."""
    points = np.array(sorted(Singularities(tree).find(activation.parameter), key=abs))
    with np.errstate(all="ignore"):
        missing = np.isnan(Program([tree], activation.parameter).run(points)[0])
    return points[missing & np.isfinite(activation(points))].tolist()[:_MOST_GAPS_FILLED]
