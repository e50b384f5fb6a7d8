"""A tree as one short line of ordinary text, for labelling a formula that was written in LaTeX."""

from activation_lab.core.activations.activation import FREE_SYMBOL
from activation_lab.core.text.numbers import show

from .operations import COMPARISONS
from .tree import Node

_CASES, _OR, _AND, _COMPARISON, _SUM, _PRODUCT, _POWER, _ATOM = range(8)
_SYMBOLS = {"a": FREE_SYMBOL, "pi": "π"}
_BETWEEN = {
    **{sign: (f" {sign} ", _COMPARISON) for sign in COMPARISONS},
    "or": (" or ", _OR),
    "and": (" and ", _AND),
    "+": (" + ", _SUM),
    "-": (" − ", _SUM),
    "*": ("·", _PRODUCT),
    "/": ("/", _PRODUCT),
}


def plain(node: Node, at_least: int = _CASES) -> str:
    """In brackets, if it holds together less tightly than `at_least`."""
    match node.kind, node.arguments:
        case "number", _:
            text, level = show(node.value, 8), _SUM if node.value < 0 else _ATOM
        case symbol, ():
            text, level = _SYMBOLS.get(symbol, symbol), _ATOM
        case "negative", (inner,):
            text, level = f"−{plain(inner, _PRODUCT)}", _SUM
        case "^", (base, exponent):
            text, level = f"{plain(base, _ATOM)}^{plain(exponent, _ATOM)}", _POWER
        case "if", (condition, chosen, other):
            text, level = f"{plain(chosen, _SUM)} if {plain(condition, _OR)} else {plain(other)}", _CASES
        case sign, (left, right) if sign in _BETWEEN:
            joint, level = _BETWEEN[sign]
            text = (
                plain(left, _POWER if left.kind == "/" and level == _PRODUCT else level)
                + joint
                + plain(right, level + 1)
            )
        case name, arguments:
            text, level = f"{name}({', '.join(map(plain, arguments))})", _ATOM
    return text if level >= at_least else f"({text})"
