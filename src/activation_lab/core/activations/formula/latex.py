"""A tree as LaTeX in terms of z, with only the brackets that it needs."""

from activation_lab.core.activations.activation import FREE_SYMBOL
from activation_lab.core.activations.piecewise import cases

from .operations import COMPARISONS, OPERATIONS
from .tree import TWO, Node

LARGEST_TYPESET = 64
"""Nodes. A longer formula would be too small to read, and slow to typeset."""

_CASES, _LOGIC, _COMPARISON, _SUM, _NEGATIVE, _PRODUCT, _FRACTION, _POWER, _ATOM = range(9)
_SYMBOLS = {"x": "z", "a": FREE_SYMBOL, "e": "e", "pi": r"\pi"}


def latex(tree: Node) -> str:
    return _written(tree)[0] if tree.size <= LARGEST_TYPESET else r"\text{(too long to show)}"


def _bracketed(text: str, opening: str = "(", closing: str = ")") -> str:
    # Stretching brackets are slow to typeset, and look loose around a single line.
    tall = any(command in text for command in (r"\frac", r"\begin"))
    return rf"\left{opening} {text} \right{closing}" if tall else f"{opening}{text}{closing}"


def _at_least(level: int, node: Node) -> str:
    text, own = _written(node)
    if node.kind in (*COMPARISONS, "and", "or") and level > _COMPARISON:
        return _bracketed(text, "[", "]")
    return text if own >= level else _bracketed(text)


def _number(value: float) -> tuple[str, int]:
    digits, _, exponent = f"{value:.8g}".partition("e")
    text = rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits
    return text, _NEGATIVE if value < 0 else _PRODUCT if exponent else _ATOM


def _written(node: Node) -> tuple[str, int]:
    """The text, and how tightly it holds together."""
    match node.kind, node.arguments:
        case "number", _:
            return _number(node.value)
        case symbol, ():
            return _SYMBOLS[symbol], _ATOM
        case "+" | "-", (left, right):
            after = _at_least(_SUM if node.kind == "+" else _PRODUCT, right)
            after = _bracketed(after) if after.startswith("-") else after
            return f"{_at_least(_SUM, left)} {node.kind} {after}", _SUM
        case "negative", (inner,):
            return f"-{_at_least(_PRODUCT, inner)}", _NEGATIVE
        case "*", (left, right):
            first, second = _at_least(_NEGATIVE, left), _at_least(_PRODUCT, right)
            joint = r" \cdot " if second[0].isdigit() or second.startswith(r"\frac") else r"\,"
            return first + joint + second, _NEGATIVE if first.startswith("-") else _PRODUCT
        case "/", (above, below):
            return rf"\frac{{{_written(above)[0]}}}{{{_written(below)[0]}}}", _FRACTION
        case "^", (Node("sin" | "cos" | "tan" | "sinh" | "cosh" | "tanh" as name, (inner,)), two) if two is TWO:
            return rf"\{name}^{{2}}" + _bracketed(_written(inner)[0]), _POWER
        case "^", (base, exponent):
            return f"{{{_at_least(_ATOM, base)}}}^{{{_written(exponent)[0]}}}", _POWER
        case "exp", (exponent,) if exponent.size <= 8 and r"\frac" not in (raised := _written(exponent)[0]):
            return f"e^{{{raised}}}", _POWER
        case "sqrt", (inner,):
            return rf"\sqrt{{{_written(inner)[0]}}}", _POWER
        case "abs", (inner,):
            return "{" + _bracketed(_written(inner)[0], "|", "|") + "}", _ATOM
        case "if", _:
            return _cases(node), _CASES
        case "and" | "or", both:
            return OPERATIONS[node.kind].latex.join(_at_least(_COMPARISON, each) for each in both), _LOGIC
        case sign, both if sign in COMPARISONS:
            return f" {OPERATIONS[sign].latex} ".join(_at_least(_SUM, each) for each in both), _COMPARISON
    inside = ", ".join(_written(each)[0] for each in node.arguments)
    return OPERATIONS[node.kind].latex + _bracketed(inside), _ATOM


def _cases(node: Node) -> str:
    rows = []
    while node.kind == "if":
        condition, chosen, node = node.arguments
        rows.append((_at_least(_SUM, chosen), _written(condition)[0]))
    return cases(*rows, (_at_least(_SUM, node), r"\text{else}"))
