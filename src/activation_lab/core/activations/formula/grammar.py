"""From tokens to a tree, by precedence climbing."""

import math
from functools import partial, reduce

from .ambiguity import Ambiguities, Factor, decimal_or_two
from .calls import applied
from .cases import TESTS, conditions_first, joined, values_first
from .cursor import Cursor
from .operations import COMPARISONS
from .program import constant
from .tokens import FormulaError, Token
from .tree import ONE, ZERO, A, E, Node, call, number, parts
from .vocabulary import CALLABLE, INVERSES

DEEPEST = 50
_LARGEST = 3000
"""Nodes when written out. sinc(u) holds u twice, so a short text can stand for a huge tree."""

_ANY, _OR, _AND, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER = range(8)
_BINDING = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARISON)


class Grammar:
    def __init__(self, cursor: Cursor, defined: dict[str, Node]) -> None:
        self._at, self._defined = cursor, defined
        self._ambiguities = Ambiguities(cursor, self._next_factor)
        self._factors: dict[int, Factor] = {}
        self._nesting, self._bare = 0, False
        self._opening = ""
        """The innermost bracket that is open."""

    def sides(self) -> list[tuple[Node, int, int]]:
        """Each side of "A = B", with where it starts and ends. Most formulas have one."""
        if self._at.next.kind == "end":
            raise self._at.next.error("Type a formula in x, such as x*sigmoid(x).")
        found: list[tuple[Node, int, int]] = []
        while not found or self._at.take("="):
            start = self._at.next.start
            found.append((self._expression(), start, self._at.last.end))
        if self._at.next.kind != "end":
            raise self._at.unexpected()
        return found

    def _expression(self, least: int = _ANY) -> Node:
        """Takes in every operator that binds at least as tightly as `least`."""
        first = self._at.next
        if self._nesting > DEEPEST:
            raise first.error(f"The formula is nested more than {DEEPEST} deep.")
        self._nesting += 1
        tree = self._checked(self._operand(), first)
        while _BINDING.get(kind := self._operator(), -1) >= least:
            tree = self._comparisons(tree) if kind in COMPARISONS else self._operation(kind, tree, first)
            tree = self._checked(tree, first)
        if least == _ANY:
            tree = self._checked(self._choice(tree, first), first)
        self._nesting -= 1
        return tree

    def _operator(self) -> str:
        if self._at.next.text == "=" and self._opening in ("cases", "[", "{", r"\{"):
            return "=="
        if self._at.next.kind == "&" and self._opening != "cases" and self._at.last.kind == ")":
            return "and"
        return "*" if self._starts_factor() else self._at.next.kind

    def _starts_factor(self) -> bool:
        """Whether a product is written without its sign, as in 2x."""
        kind = self._at.next.kind
        return kind in ("symbol", "function", "(", "frac", "root", "cases") or (kind == "|" and self._opening != "|")

    def _next_factor(self) -> Factor | None:
        """Looks ahead. Each place is read once, or nested brackets would double the work at every level."""
        at, place = self._at, self._at.place
        if place not in self._factors and self._operator() in ("*", "/"):
            sign = at.take("*", "/")
            self._factors[place] = Factor(sign.kind if sign else "", at.next, self._expression(_SIGN), at.last.end)
            at.place = place
        return self._factors.get(place)

    def _operation(self, kind: str, left: Node, start: Token) -> Node:
        at = self._at
        sign, first = at.take(kind, "&") or at.next, at.next
        if kind != "^":
            right = self._expression(_BINDING[kind] + 1)
            if kind == "/":
                self._ambiguities.check_quotient(start.start, sign, first, right)
            return call(kind, left, right)
        if at.take_all("(", "+", ")") or (at.ahead(1).kind in ("=", "end", ")") and at.take("+")):
            return call("max", left, ZERO)
        exponent = self._expression(_SIGN)
        self._ambiguities.check_power(start.start, left, sign, first, exponent, self._bare)
        return call("exp", exponent) if left is E else left**exponent

    def _comparisons(self, left: Node) -> Node:
        tests = []
        while (kind := self._operator()) in COMPARISONS:
            self._at.place += 1
            right = self._expression(_SUM)
            tests.append(call(kind, left, right))
            left = right
        return reduce(partial(call, "and"), tests)

    def _choice(self, tree: Node, first: Token) -> Node:
        """What may follow a whole expression: "if … else", "? :", or more cases after a comma."""
        at = self._at
        if at.take("?"):
            chosen = self._expression()
            if not at.take(":"):
                raise at.unexpected()
            return call("if", tree, chosen, self._expression())
        if not (at.take("if") or at.take_all(",", "if")):
            return tree
        keyword = at.last
        at.skip(",")
        condition = self._expression(_OR)
        if at.take("else") or at.take_all(",", "else"):
            return call("if", condition, tree, self._expression())
        if self._nesting > 1 or not at.take(",", ";"):
            raise keyword.error("This if needs an else, as in: x if x > 0 else 0.")
        return joined([(tree, condition), *values_first(at, partial(self._expression, _OR), "=")], first, at.last)

    def _checked(self, tree: Node, first: Token) -> Node:
        span = (first.start, self._at.last.end)
        if tree.depth - 1 > DEEPEST:
            raise FormulaError(f"The formula has more than {DEEPEST} operations in a row, or nested.", *span)
        if tree.size > _LARGEST:
            raise FormulaError("The formula is too large when it is written out in full.", *span)
        if not tree.varies and A not in parts(tree) and not math.isfinite(constant(tree)):
            raise FormulaError("Part of the formula is undefined or too large, whatever x is.", *span)
        return tree

    def _operand(self) -> Node:
        at = self._at
        if token := at.take("number"):
            return number(float(token.text))
        if token := at.take("symbol"):
            if token.text == "e":
                self._ambiguities.check_lost_power(token)
            return self._defined.get(token.text) or call(token.text)
        if token := at.take("function"):
            return self._function(token)
        if token := at.take("+", "-"):
            operand = self._expression(_SIGN)
            return -operand if token.kind == "-" else operand
        if at.next.kind == "frac":
            return self._fraction()
        if at.take("root"):
            return self._root()
        if at.next.kind in ("(", "|", "cases"):
            return self._group()
        if at.place:
            raise at.last.error(f"Something is missing after '{at.text[at.last.start : at.last.end]}'.")
        raise at.unexpected()

    def _fraction(self) -> Node:
        at = self._at
        before, command = at.last, at.next
        at.take("frac")
        tree = self._latex_argument() / self._latex_argument()
        self._ambiguities.check_mixed_number(before, command, tree)
        return tree

    def _latex_argument(self) -> Node:
        r"""A group, or one character: \frac12 is a half."""
        at, token = self._at, self._at.next
        if token.kind == "number" and len(token.text) > 1 and token.text.isdecimal():
            rest = Token("number", token.text[1:], token.start + 1, token.end)
            at.tokens[at.place] = Token("number", token.text[0], token.start, rest.start)
            at.tokens.insert(at.place + 1, rest)
            self._factors.clear()
        elif token.kind not in ("(", "symbol", "number"):
            raise at.last.error(r"Braces are missing here, as in \frac{1}{2} or \sqrt{x}.")
        return self._operand()

    def _root(self) -> Node:
        degree = self._group() if self._at.next.text == "[" else None
        inside = self._latex_argument()
        if degree is None or degree is number(3):
            return call("cbrt" if degree else "sqrt", inside)
        return inside ** (ONE / degree)

    def _group(self) -> Node:
        at = self._at
        follows_operand = at.place and at.touching and at.last.kind in ("symbol", ")")
        opening, outer = self._open()
        if opening.kind == "cases":
            tree = joined(values_first(at, partial(self._expression, _OR), "end cases"), opening, at.last)
        else:
            tree = self._expression()
            if at.take("over"):
                tree /= self._expression()
            elif at.next.kind == ":" and opening.text.endswith("{"):
                tree = joined(conditions_first(at, self._expression, tree), opening, at.last)
        self._close(opening, outer)
        if opening.text == r"\{" and tree.kind in TESTS:
            raise opening.error("A lone condition could mean 0 elsewhere or no value elsewhere. Write both cases.")
        if opening.text == "[" and follows_operand and not (tree.varies and tree.kind in ("+", "-")):
            raise opening.error("An index has no place in a formula. For a product, use round brackets.")
        return call("abs", tree) if opening.kind == "|" else tree

    def _open(self) -> tuple[Token, str]:
        opening, outer = self._at.next, self._opening
        self._at.place += 1
        self._opening = opening.text if opening.kind == "(" and opening.text != "|" else opening.kind
        return opening, outer

    def _close(self, opening: Token, outer: str) -> None:
        at = self._at
        if not at.take({"(": ")", "|": "|", "cases": "end cases"}[opening.kind]):
            raise opening.error("This bracket is never closed.") if at.next.kind == "end" else at.unexpected()
        self._opening = outer

    def _function(self, name: Token) -> Node:
        at, power = self._at, None
        if at.take_all("^", "-", "1") or at.take_all("^", "(", "-", "1", ")"):
            if name.text not in INVERSES:
                raise name.error(f"{name.text}^-1 could mean the inverse function or 1/{name.text}(x). Write it out.")
            name = Token(name.kind, INVERSES[name.text], name.start, at.last.end)
        elif at.take("^"):
            power = at.ahead(1) if at.next.kind == "(" else at.next
            if power.kind != "number" or not (at.take("number") or at.take_all("(", power.text, ")")):
                raise name.error(f"Put the power after the brackets, as in {name.text}(x)^2.")
        if at.next.kind == "(":
            tree = self._call(name)
        elif at.next.kind == "number" or self._starts_factor():
            tree = applied(name, [self._bare_argument(name)], {})
        else:
            raise name.error(f"{name.text} needs something to act on, as in {name.text}(x).")
        return tree ** number(float(power.text)) if power else tree

    def _call(self, name: Token) -> Node:
        at, fewest = self._at, CALLABLE[name.text].fewest
        doubled = fewest > 1 and at.at_doubled_bracket()
        opened = [self._open() for _ in range(2 if doubled else 1)]
        given, options, doubts = [self._expression()], {}, []
        if at.take("over"):
            given[0] /= self._expression()
        while before := at.take(",") and at.tokens[at.place - 2]:
            if before.text.isdecimal() and at.next.text[:1].isdecimal() and before.end + 1 == at.next.start:
                doubts.append((before, at.next))
            if option := at.take("option"):
                at.take("=")
                options[option] = self._expression()
            else:
                given.append(self._expression())
        if doubts and len(given) > fewest:
            raise decimal_or_two(*doubts[0])
        for each in reversed(opened):
            self._close(*each)
        return applied(name, given, options)

    def _bare_argument(self, name: Token) -> Node:
        """As in print: sin 2x is sin(2x), while sin x cos x is a product."""
        at, outer, self._bare = self._at, self._bare, True
        first, power, factors = at.next, None, list[Node]()
        while not factors or at.next.kind == "symbol":
            if (at.next.text, at.ahead(1).kind) == ("x", "^"):
                power = at.ahead(1)
            factors.append(self._expression(_POWER))
        argument, self._bare = self._checked(reduce(partial(call, "*"), factors), first), outer
        self._ambiguities.check_argument(name, first, argument, power)
        return argument
