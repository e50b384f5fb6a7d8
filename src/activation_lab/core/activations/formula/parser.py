"""From text to a tree, by precedence climbing. Anything outside this grammar is refused."""

import math
from functools import partial, reduce

from .lexer import CALLABLE, FormulaError, Token, tokens
from .operations import COMPARISONS, OPERATIONS
from .program import constant
from .tree import A, E, Node, call, number, parts

LONGEST_TEXT, DEEPEST, MOST_OPERATIONS = 500, 50, 120

_ANY, _OR, _AND, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER = range(8)
_BINDING = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARISON)
_TOO_DEEP = f"The formula is nested more than {DEEPEST} deep."


def parse(text: str) -> Node:
    """Raises FormulaError."""
    if len(text) > LONGEST_TEXT:
        raise FormulaError(
            f"A formula has at most {LONGEST_TEXT} characters, not {len(text)}.", LONGEST_TEXT, len(text)
        )
    tree = _Parser(tokens(text)).formula()
    if sum(node.kind in OPERATIONS for node in parts(tree)) > MOST_OPERATIONS:
        raise FormulaError(f"A formula has at most {MOST_OPERATIONS} operations.", 0, len(text))
    return tree


def _decimal_or_two(before: Token, after: Token) -> FormulaError:
    whole, rest = before.text[:20], after.text[:20]
    advice = f"Write {whole}.{rest} for a decimal, or put a space after the comma."
    return FormulaError(f"{whole},{rest} could be one number or two. {advice}", before.start, after.end)


class _Parser:
    def __init__(self, found: list[Token]) -> None:
        self._words, self._place = found, 0
        self._nesting, self._inside_bars = 0, False

    @property
    def _next(self) -> Token:
        return self._words[self._place]

    def _take(self, *kinds: str) -> Token | None:
        token = self._next
        if token.kind not in kinds:
            return None
        self._place += 1
        return token

    def formula(self) -> Node:
        if self._next.kind == "end":
            raise self._next.error("Type a formula in x, such as x*sigmoid(x).")
        tree = self._expression()
        if self._next.kind != "end":
            raise self._unexpected()
        return tree

    def _unexpected(self) -> FormulaError:
        token = self._next
        messages = {
            ")": "This bracket was never opened.",
            ",": "A comma only separates a function’s arguments. Write decimals with a point, as in 0.5.",
            "number": f"An operator such as * is missing before {token.text[:30]}.",
        }
        return token.error(messages.get(token.kind, f"{token.text!r} does not belong here."))

    def _expression(self, least: int = _ANY) -> Node:
        """Takes in every operator that binds at least as tightly as `least`."""
        first = self._next
        self._nesting += 1
        if self._nesting > DEEPEST:
            raise first.error(_TOO_DEEP)
        tree = self._checked(self._operand(), first)
        while True:
            kind = "*" if self._starts_factor() else self._next.kind
            if _BINDING.get(kind, -1) < least:
                break
            tree = self._checked(self._comparisons(tree) if kind in COMPARISONS else self._operation(kind, tree), first)
        if least == _ANY and (keyword := self._take("if")):
            condition = self._expression(_OR)
            if not self._take("else"):
                raise keyword.error("This if needs an else, as in: x if x > 0 else 0.")
            tree = self._checked(call("if", condition, tree, self._expression()), first)
        self._nesting -= 1
        return tree

    def _starts_factor(self) -> bool:
        """Whether a product is written without its sign, as in 2x."""
        return self._next.kind in ("symbol", "function", "(") or (self._next.kind == "|" and not self._inside_bars)

    def _operation(self, kind: str, left: Node) -> Node:
        self._take(kind)
        if kind != "^":
            return call(kind, left, self._expression(_BINDING[kind] + 1))
        exponent = self._expression(_SIGN)
        return call("exp", exponent) if left is E else left**exponent

    def _comparisons(self, left: Node) -> Node:
        tests = []
        while sign := self._take(*COMPARISONS):
            right = self._expression(_SUM)
            tests.append(call(sign.kind, left, right))
            left = right
        return reduce(partial(call, "and"), tests)

    def _checked(self, tree: Node, first: Token) -> Node:
        span = (first.start, self._words[self._place - 1].end)
        if tree.depth > DEEPEST:
            raise FormulaError(_TOO_DEEP, *span)
        if not tree.varies and A not in parts(tree) and not math.isfinite(constant(tree)):
            raise FormulaError("Part of the formula is undefined or too large, whatever x is.", *span)
        return tree

    def _operand(self) -> Node:
        if token := self._take("number"):
            return number(float(token.text))
        if token := self._take("symbol"):
            return call(token.text)
        if token := self._take("function"):
            return self._function(token)
        if token := self._take("+", "-"):
            operand = self._expression(_SIGN)
            return -operand if token.kind == "-" else operand
        if token := self._take("(", "|"):
            (inside,) = self._bracketed(token)
            return inside if token.kind == "(" else call("abs", inside)
        if self._place:
            before = self._words[self._place - 1]
            raise before.error(f"Something is missing after {before.text!r}.")
        raise self._unexpected()

    def _bracketed(self, opening: Token, fewest_arguments: int = 0) -> list[Node]:
        outer, self._inside_bars = self._inside_bars, opening.kind == "|"
        inside, doubts = [self._expression()], []
        while fewest_arguments and self._take(","):
            before, after = self._words[self._place - 2], self._next
            if before.text.isdecimal() and after.text[:1].isdecimal() and before.end + 1 == after.start:
                doubts.append((before, after))
            inside.append(self._expression())
        if doubts and len(inside) > fewest_arguments:
            raise _decimal_or_two(*doubts[0])
        if not self._take("|" if self._inside_bars else ")"):
            raise opening.error("This bracket is never closed.") if self._next.kind == "end" else self._unexpected()
        self._inside_bars = outer
        return inside

    def _function(self, name: Token) -> Node:
        function, power = CALLABLE[name.text], None
        if self._take("^") and not (power := self._take("number")):
            raise name.error(f"Put the power after the brackets, as in {name.text}(x)^2.")
        if opening := self._take("("):
            given = self._bracketed(opening, function.fewest)
        elif self._next.kind in ("symbol", "number") or self._starts_factor():
            given = [self._bare_argument()]
        else:
            raise name.error(f"{name.text} needs something to act on, as in {name.text}(x).")
        if not function.fewest <= len(given) <= function.most:
            count = f"{function.fewest}" + (f" to {function.most}" if function.most > function.fewest else "")
            raise name.error(f"{name.text} takes {count} argument{'s' * (function.most > 1)}, not {len(given)}.")
        if function.fewest == 1 and any(each.varies for each in given[1:]):
            raise name.error(f"The second argument of {name.text} is its parameter, and cannot depend on x.")
        return function.build(*given) ** number(float(power.text)) if power else function.build(*given)

    def _bare_argument(self) -> Node:
        """As in print: sin 2x is sin(2x), while sin x cos x is a product."""
        first, argument = self._next, self._expression(_POWER)
        while self._next.kind == "symbol":
            argument = self._checked(argument * self._expression(_POWER), first)
        return argument
