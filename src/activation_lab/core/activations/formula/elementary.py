"""A formula rewritten in the few operations that interval arithmetic bounds tightly."""

from collections.abc import Callable

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.functions import SELU_ALPHA, SELU_SCALE

from .algebra import tidied
from .derivative import derivative
from .operations import COMPARISONS
from .program import constants
from .tree import ONE, TWO, ZERO, Node, call, number, rewritten

_LARGEST_ARGUMENT = 200
"""Nodes. A spelling repeats its argument, so each level of nesting doubles the work. Past this, nothing is proved."""


def _clip(u: Node, low: float, high: float) -> Node:
    return call("min", call("max", u, number(low)), number(high))


def _elu(u: Node, alpha: Node) -> Node:
    return call("if", call(">", u, ZERO), u, alpha * call("expm1", u))


def _hardsigmoid(u: Node) -> Node:
    return _clip(u + number(3), 0, 6) / number(6)


_SPELLED_OUT: dict[str, Callable[[Node, Node], Node]] = {
    "linear": lambda u, slope: slope * u,
    "step": lambda u, _: call(">", u, ZERO),
    "relu": lambda u, _: call("max", ZERO, u),
    "relu6": lambda u, _: _clip(u, 0, 6),
    "leaky_relu": lambda u, alpha: call("if", call(">", u, ZERO), u, alpha * u),
    "softplus": lambda u, beta: call("softplus", beta * u) / beta,
    "elu": _elu,
    "selu": lambda u, _: number(SELU_SCALE) * _elu(u, number(SELU_ALPHA)),
    "gelu": lambda u, _: u * call("normal", u),
    "silu": lambda u, _: u * call("sigmoid", u),
    "mish": lambda u, _: u * call("tanh", call("softplus", u)),
    "softsign": lambda u, _: u / (ONE + call("abs", u)),
    "hardtanh": lambda u, _: _clip(u, -1, 1),
    "hardsigmoid": lambda u, _: _hardsigmoid(u),
    "hardswish": lambda u, _: u * _hardsigmoid(u),
}


def value_and_slope(tree: Node, parameter: float) -> tuple[Node, Node]:
    known = constants([tree], parameter)

    def spelled_out(node: Node) -> Node:
        if node in known:
            return number(float(known[node]))
        if node.kind not in _SPELLED_OUT:
            return _without_overflow(node)
        own = BUILT_IN[node.kind].parameter
        u, setting, *_ = *node.arguments, number(own.default if own else 0.0)
        return _SPELLED_OUT[node.kind](u, setting) if u.size <= _LARGEST_ARGUMENT else node

    value = rewritten(rewritten(tree, spelled_out), _tightened)
    return value, rewritten(derivative(value), _tightened)


def _without_overflow(node: Node) -> Node:
    """The usual spellings of sigmoid, softplus, tanh and Φ, which far out would give ∞/∞ or 1 − 1."""
    match node:
        case Node("^", (base, u)) if base.kind == "number" and base.value > 0:
            return call("exp", call("ln", base) * u)
        case Node("/", (above, Node("+", (Node("exp", (u,)), one) | (one, Node("exp", (u,)))))) if one is ONE:
            return call("sigmoid", u) if above is call("exp", u) else above * call("sigmoid", -u)
        case Node("ln", (Node("+", (Node("exp", (u,)), one) | (one, Node("exp", (u,)))),)) if one is ONE:
            return call("softplus", u)
        case Node("+", (Node("tanh", (u,)), one) | (one, Node("tanh", (u,)))) if one is ONE:
            return TWO * call("sigmoid", TWO * u)
        case Node("+", (Node("erf", (u,)), one) | (one, Node("erf", (u,)))) if one is ONE:
            return TWO * call("normal", call("sqrt", TWO) * u)
        case Node("log1p", (u,)):
            return _without_overflow(call("ln", ONE + u))
        case Node("ln", (Node("sigmoid", (u,)),)):
            return -call("softplus", -u)
        case Node("/", (Node("-", (Node("exp", (u,)), Node("exp", (v,))) as both), below)) if below is call("+", *both):
            return call("tanh", tidied(u - v) / TWO)
    return node


def _tightened(node: Node) -> Node:
    if node.arguments and not node.varies:
        return number(float(constants([node], 0.0)[node]))
    if node.kind in COMPARISONS:
        # The intervals of x and 0.1x overlap, but that of 0.9x is clear of 0.
        return call(node.kind, tidied(call("-", *node.arguments), expand=True), ZERO)
    if node.kind == "softplus'":
        return call("sigmoid", *node.arguments)
    return node
