"""Notation that readers take in different ways, such as 1/2x. Each check raises with both readings."""

from collections.abc import Callable
from typing import NamedTuple

from .cursor import Cursor
from .tokens import FormulaError, Token, two_readings
from .tree import E, Node


class Factor(NamedTuple):
    """What multiplies or divides next."""

    sign: str
    """ "*", "/", or empty where the factors stand side by side."""
    first: Token
    tree: Node
    end: int


class Ambiguities:
    """Each check is made with the cursor just past the part in question. `start` is where the whole begins."""

    def __init__(self, cursor: Cursor, next_factor: Callable[[], Factor | None]) -> None:
        self._cursor, self._text, self._next_factor = cursor, cursor.text, next_factor

    def check_quotient(self, start: int, slash: Token, first: Token, divisor: Node) -> None:
        """1/2x. With a space, 1/2 x is half of x."""
        after = self._next_factor()
        if not after or after.sign:
            return
        spaced = self._text[self._cursor.last.end : after.first.start].strip("\\left") != ""
        if not (spaced and slash.end == first.start and divisor.kind == "number" and after.tree.varies):
            raise self._reach(start, first, after, f"({self._since(start)})")

    def check_power(self, start: int, base: Node, sign: Token, first: Token, exponent: Node, bare: bool) -> None:
        """e^2x, e^-2*x and e^-x^2/2. But x^2 sin(x) and x^2e^x are products. `bare` is for one inside sin e^2x."""
        cursor = self._cursor
        enclosed = first.kind == "(" or sign.start == first.start or (cursor.last.kind == ")" and base is not E)
        if enclosed or not (after := self._next_factor()):
            return
        constant, typed = not base.varies and not exponent.varies, sign.text == "^"
        if after.sign == "*":
            unclear = typed and constant and after.tree.varies and (base is E or first.kind == "-") and base.value != 10
        elif after.sign == "/":
            unclear = typed and not base.varies and exponent.varies and first.kind == "-" and not after.tree.varies
        else:
            before_letter = after.first.kind == "symbol" and after.first.text != "e"
            unclear = (constant and base is E) or (cursor.touching and (constant or before_letter))
        if unclear:
            closed = f"{self._text[start : first.start]}({self._since(first.start)})"
            raise self._reach(start, first, after, closed if bare else f"({self._since(start)})")

    def check_argument(self, name: Token, first: Token, argument: Node, power: Token | None) -> None:
        """One without brackets: sin x^2, sin x/2, sin 2*x, √2x, and σ x, where σ may be a width."""
        cursor, text = self._cursor, self._text
        head, inside, end = text[name.start : first.start].rstrip(), self._since(first.start), cursor.last.end
        closed = f"{head}({inside})"
        if power:
            other = f"{head}({text[first.start : power.start]}){text[power.start : end]}"
            raise two_readings(text, name.start, end, closed, other)
        if head == "√" and argument.kind == "*" and first is not cursor.last:
            other = f"√({text[first.start : first.end]}){text[first.end : end]}"
            raise two_readings(text, name.start, end, closed, other)
        if text[name.start : name.end] in ("σ", "sigma", r"\sigma"):
            raise two_readings(text, name.start, end, closed, f"k*{inside}")
        if after := self._next_factor():
            divided = after.sign == "/" and not after.tree.varies
            if divided or (after.sign != "/" and not argument.varies and after.tree.varies):
                raise self._reach(name.start, first, after, closed)

    def check_lost_power(self, letter: Token) -> None:
        """Copying a typeset e⁻ˣ gives e−x."""
        cursor = self._cursor
        if not cursor.touching or cursor.next.kind != "-":
            return
        count = 1
        while cursor.ahead(count).kind in ("number", "symbol") and (
            cursor.ahead(count).start == cursor.ahead(count - 1).end
        ):
            count += 1
        if count > 1 and (last := cursor.ahead(count - 1)).text == "x":
            e, rest = self._since(letter.start), self._text[cursor.next.end : last.end]
            raise two_readings(self._text, letter.start, last.end, f"{e} - {rest}", f"{e}^(-{rest})")

    def check_mixed_number(self, before: Token, command: Token, fraction: Node) -> None:
        r"""2\frac{1}{2}."""
        if before.text.isdecimal() and all(each.kind == "number" for each in fraction.arguments):
            part, end = self._since(command.start), self._cursor.last.end
            raise two_readings(self._text, before.start, end, f"{before.text}*{part}", f"({before.text} + {part})")

    def _since(self, start: int) -> str:
        return self._text[start : self._cursor.last.end]

    def _reach(self, start: int, first: Token, after: Factor, closed: str) -> FormulaError:
        """The part that begins at `first` either stops here, or takes in the next factor."""
        text = self._text
        reaching = f"{text[start : first.start].rstrip()}({text[first.start : after.end]})"
        return two_readings(text, start, after.end, closed + text[self._cursor.last.end : after.end], reaching)


def decimal_or_two(before: Token, after: Token) -> FormulaError:
    whole, rest = before.text[:20], after.text[:20]
    advice = f"Write {whole}.{rest} for a decimal, or put a space after the comma."
    return FormulaError(f"{whole},{rest} could be one number or two. {advice}", before.start, after.end)
