"""Everything a formula can do, each with its derivative, its notation and where it is not smooth."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations import functions, normal
from activation_lab.core.activations.activation import Definition, Kernel
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.arrays import Floats

from .tree import ONE, PI, TWO, ZERO, Node, call, number

_ERF = np.vectorize(math.erf, otypes=[np.float64])


@dataclass(frozen=True)
class Operation:
    apply: Callable[..., Floats]
    slope: Callable[..., Node] | None = None
    """For a function: its derivative with respect to its first argument. Operators are in derivative.py."""
    latex: str = ""
    edges: Callable[..., tuple[Node, ...]] = lambda *_: ()
    """Expressions that are 0 wherever it has a kink, a jump, a pole or an end."""


def _test(compare: np.ufunc, latex: str) -> Operation:
    return Operation(lambda u, v: compare(u, v).astype(np.float64), latex=latex, edges=lambda u, v: (u - v,))


def _at_zero(u: Node) -> tuple[Node, ...]:
    return (u,)


def _at_one(u: Node) -> tuple[Node, ...]:
    return u - ONE, u + ONE


def _at_whole_numbers(u: Node) -> tuple[Node, ...]:
    return (call("sin", PI * u),)


def _power_edges(base: Node, exponent: Node) -> tuple[Node, ...]:
    polynomial = exponent.kind == "number" and exponent.value >= 0 and exponent.value.is_integer()
    return () if polynomial else (base,)


def _named(name: str) -> str:
    return rf"\mathrm{{{name.replace(' ', '')}}}"


COMPARISONS = {
    "<": _test(np.less, "<"),
    "<=": _test(np.less_equal, r"\le"),
    ">": _test(np.greater, ">"),
    ">=": _test(np.greater_equal, r"\ge"),
    "==": _test(np.equal, "="),
    "!=": _test(np.not_equal, r"\ne"),
}
_OPERATORS = {
    "+": Operation(np.add),
    "-": Operation(np.subtract),
    "*": Operation(np.multiply),
    "/": Operation(np.divide, edges=lambda _, below: (below,)),
    "^": Operation(np.power, edges=_power_edges),
    "negative": Operation(np.negative),
    "square": Operation(np.square),
    "if": Operation(np.where),
    "and": Operation(lambda u, v: np.logical_and(u, v).astype(np.float64), latex=r"\ \text{and}\ "),
    "or": Operation(lambda u, v: np.logical_or(u, v).astype(np.float64), latex=r"\ \text{or}\ "),
    "max": Operation(np.maximum, latex=r"\max", edges=lambda u, v: (u - v,)),
    "min": Operation(np.minimum, latex=r"\min", edges=lambda u, v: (u - v,)),
}
FUNCTIONS = {
    "exp": Operation(np.exp, lambda u: call("exp", u), r"\exp"),
    "expm1": Operation(np.expm1, lambda u: call("exp", u), _named("expm1")),
    "ln": Operation(np.log, lambda u: ONE / u, r"\ln", _at_zero),
    "log1p": Operation(np.log1p, lambda u: ONE / (ONE + u), _named("log1p"), lambda u: (ONE + u,)),
    "log2": Operation(np.log2, lambda u: ONE / (u * call("ln", TWO)), r"\log_{2}", _at_zero),
    "log10": Operation(np.log10, lambda u: ONE / (u * call("ln", number(10))), r"\log_{10}", _at_zero),
    "sqrt": Operation(np.sqrt, lambda u: ONE / (TWO * call("sqrt", u)), edges=_at_zero),
    "cbrt": Operation(np.cbrt, lambda u: ONE / (number(3) * call("cbrt", u) ** TWO), _named("cbrt"), _at_zero),
    "abs": Operation(np.abs, lambda u: call("sign", u), edges=_at_zero),
    "sign": Operation(np.sign, lambda _: ZERO, _named("sign"), _at_zero),
    "floor": Operation(np.floor, lambda _: ZERO, _named("floor"), _at_whole_numbers),
    "ceil": Operation(np.ceil, lambda _: ZERO, _named("ceil"), _at_whole_numbers),
    "round": Operation(np.rint, lambda _: ZERO, _named("round"), lambda u: (call("cos", PI * u),)),
    "sin": Operation(np.sin, lambda u: call("cos", u), r"\sin"),
    "cos": Operation(np.cos, lambda u: -call("sin", u), r"\cos"),
    "tan": Operation(np.tan, lambda u: ONE / call("cos", u) ** TWO, r"\tan", lambda u: (call("cos", u),)),
    "sinh": Operation(np.sinh, lambda u: call("cosh", u), r"\sinh"),
    "cosh": Operation(np.cosh, lambda u: call("sinh", u), r"\cosh"),
    "tanh": Operation(np.tanh, lambda u: ONE / call("cosh", u) ** TWO, r"\tanh"),
    "arcsin": Operation(np.arcsin, lambda u: ONE / call("sqrt", ONE - u**TWO), r"\arcsin", _at_one),
    "arccos": Operation(np.arccos, lambda u: -ONE / call("sqrt", ONE - u**TWO), r"\arccos", _at_one),
    "arctan": Operation(np.arctan, lambda u: ONE / (ONE + u**TWO), r"\arctan"),
    "arcsinh": Operation(np.arcsinh, lambda u: ONE / call("sqrt", ONE + u**TWO), _named("arcsinh")),
    "arccosh": Operation(np.arccosh, lambda u: ONE / call("sqrt", u**TWO - ONE), _named("arccosh"), _at_one),
    "arctanh": Operation(np.arctanh, lambda u: ONE / (ONE - u**TWO), _named("arctanh"), _at_one),
    "erf": Operation(_ERF, lambda u: TWO * call("exp", -(u**TWO)) / call("sqrt", PI), _named("erf")),
    "sigmoid": Operation(functions.sigmoid, lambda u: call("sigmoid", u) * call("sigmoid", -u), r"\sigma"),
}
_NORMAL = {
    "normal": Operation(normal.cumulative, lambda u: call("normal'", u), r"\Phi"),
    "normal'": Operation(normal.density, lambda u: -u * call("normal'", u), r"\varphi"),
}


def _built_in(definition: Definition) -> dict[str, Operation]:
    """The function and its slope. Its parameter, if it has one, is an optional second argument."""
    name, latex = definition.name, _named(definition.symbol if definition.name == "softplus" else definition.label)
    default = definition.parameter.default if definition.parameter else 0.0

    def applying(kernel: Kernel) -> Callable[..., Floats]:
        # A learnt parameter is an array, with an entry for each network.
        return lambda u, parameter=default: kernel(u, parameter if np.ndim(parameter) else float(parameter))

    def edges(u: Node, *_: Node) -> tuple[Node, ...]:
        return tuple(u - number(at) for at in definition.breaks(default))

    return {
        name: Operation(applying(definition.value), lambda *given: call(f"{name}'", *given), latex, edges),
        f"{name}'": Operation(applying(definition.slope), latex=f"{latex}'"),
    }


OPERATIONS = {key: each for definition in BUILT_IN.values() for key, each in _built_in(definition).items()}
OPERATIONS |= COMPARISONS | _OPERATORS | FUNCTIONS | _NORMAL
