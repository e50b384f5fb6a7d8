"""The pieces of a formula's text, and the errors that point at them."""

from dataclasses import dataclass

from activation_lab.core.errors import InputError

_LONGEST_QUOTE = 60


class FormulaError(InputError):
    """`start` and `end` mark the part of the text that is at fault. Each of `readings` could take its place."""

    def __init__(self, message: str, start: int = 0, end: int = 0, readings: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.start, self.end, self.readings = start, end, readings


def two_readings(text: str, start: int, end: int, first: str, second: str) -> FormulaError:
    """`first` is what a strict order of operations would give."""
    found, one, other = map(shortened, (text[start:end], first, second))
    return FormulaError(f"{found} could mean {one} or {other}. Write the one you mean.", start, end, (first, second))


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE // 2]}…{text[-_LONGEST_QUOTE // 2 :]}"


@dataclass(frozen=True)
class Token:
    kind: str
    """ "number", "symbol", "function", "option" (as in alpha=), "end", or the sign or keyword itself."""
    text: str
    start: int
    end: int

    def error(self, message: str) -> FormulaError:
        return FormulaError(message, self.start, self.end)


def nesting(found: list[Token]) -> list[int]:
    """For each token, how many brackets are open after it."""
    depths, depth = [], 0
    for token in found:
        depth += (token.kind in ("(", "cases")) - (token.kind in (")", "end cases"))
        depths.append(depth)
    return depths
