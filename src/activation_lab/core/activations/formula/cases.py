"""A function given in pieces, each with its condition."""

from collections.abc import Callable

from activation_lab.core.text.numbers import show

from .agreement import left_out
from .cursor import Cursor
from .operations import COMPARISONS
from .tokens import FormulaError, Token
from .tree import Node, call

TESTS = (*COMPARISONS, "and", "or")
Case = tuple[Node, Node | None]
"""A value and its condition. None means otherwise."""


def values_first(at: Cursor, expression: Callable[[], Node], closing: str) -> list[Case]:
    """As in print: "0 if x < 0, x otherwise"."""
    cases = []
    while at.next.kind not in (closing, "end"):
        at.skip("&", ",")
        value = expression()
        at.skip(",", ";", ":", "&", "if")
        cases.append((value, None if at.take("else") else expression()))
        at.skip(",", ";", "row")
    return cases


def conditions_first(at: Cursor, expression: Callable[[], Node], part: Node) -> list[Case]:
    """As in Desmos: {x < 0: 0, x}. The first condition, `part`, has been read."""
    cases: list[Case] = []
    while at.take(":"):
        cases.append((expression(), part))
        if not at.take(","):
            return cases
        part = expression()
    return [*cases, (part, None)]


def joined(cases: list[Case], first: Token, last: Token) -> Node:
    """The first case that holds gives the value."""
    span = (first.start, last.end)
    conditions = [condition for _, condition in cases if condition]
    unconditional = any(condition is None for _, condition in cases[:-1])
    if unconditional or not conditions or any(each.kind not in TESTS for each in conditions):
        raise FormulaError("Each case needs a condition such as x > 0. Only the last may go without.", *span)
    tree = cases[-1][0]
    for (value, _), condition in reversed(list(zip(cases[:-1], conditions, strict=False))):
        tree = call("if", condition, value, tree)
    if len(conditions) == len(cases) and (missed := left_out(conditions, tree)) is not None:
        raise FormulaError(f"No case covers x = {show(round(missed, 6))}. Give a value for every x.", *span)
    return tree
