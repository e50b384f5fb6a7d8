"""Cutting a formula's text into numbers, names and signs, and saying where it goes wrong."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial, reduce

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError

from .operations import FUNCTIONS
from .tree import ONE, PI, Node, call


class FormulaError(InputError):
    """`start` and `end` mark the part of the text that is at fault."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start, self.end = start, end


@dataclass(frozen=True)
class Token:
    kind: str
    """ "number", "symbol", "function", "end", or the sign or keyword itself."""
    text: str
    start: int
    end: int

    def error(self, message: str) -> FormulaError:
        return FormulaError(message, self.start, self.end)


@dataclass(frozen=True)
class Signature:
    build: Callable[..., Node]
    fewest: int = 1
    most: int = 1


def _chain(kind: str) -> Signature:
    return Signature(lambda *given: reduce(partial(call, kind), given), 2, 20)


CALLABLE = {name: Signature(partial(call, name)) for name in FUNCTIONS}
CALLABLE |= {name: Signature(partial(call, name), 1, 2 if each.parameter else 1) for name, each in BUILT_IN.items()}
CALLABLE |= {
    "max": _chain("max"),
    "min": _chain("min"),
    "clip": Signature(lambda u, low, high: call("min", call("max", u, low), high), 3, 3),
    "where": Signature(partial(call, "if"), 3, 3),
    "pow": Signature(partial(call, "^"), 2, 2),
    "sech": Signature(lambda u: ONE / call("cosh", u)),
    "sinc": Signature(lambda u: call("sin", u) / u),
    "normal_cdf": Signature(partial(call, "normal")),
}
# A library's sinc is not the textbook's.
_LIBRARY_SINC = "np.sinc"
CALLABLE[_LIBRARY_SINC] = Signature(lambda u: call("sin", PI * u) / (PI * u))
# fmt: off
_OTHER_NAMES = {
    "log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan", "asinh": "arcsinh", "atanh": "arctanh",
    "sgn": "sign", "maximum": "max", "minimum": "min", "clamp": "clip", "power": "pow", "swish": "silu",
    "σ": "sigmoid", "logistic": "sigmoid", "expit": "sigmoid", "leakyrelu": "leaky_relu", "√": "sqrt", "π": "pi",
}
_SIGNS = {
    "**": "^", "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=",
    "{": "(", "}": ")",
}
# fmt: on
PARAMETER_NAMES = ("a", "alpha", "α", "beta", "β")
_LONGEST_NAME = 30
_KEYWORDS = ("if", "else", "and", "or")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+−]?[0-9]+)?)
    |(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
    |(?P<library>(?:(?:np|numpy|math|torch|nn|functional|F|tf|jax|jnp)\.)+)?(?P<name>[a-z_][a-z_0-9]*|[α-ω√])
    |(?P<sign>\*\*|[<>=!]=|[-+*/^(),<>|−–×·⋅∗÷≤≥≠{}])
    |(?P<other>[^\s\ufeff\u200b])""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = re.compile(r"\s*\w+\s*(?:\(\s*([A-Za-z])\s*\))?\s*:?=(?!=)")
_STRAY_HINTS = {"=": "To compare, write ==.", "[": "Use round brackets.", "]": "Use round brackets."}


def tokens(text: str) -> list[Token]:
    """Ends with a word of kind "end". A heading such as "f(t) =" is dropped, and names the variable."""
    heading = _HEADING.match(text)
    variables = (heading[1].lower(),) if heading and heading[1] else ("x", "z")
    found = [
        token for match in _TOKEN.finditer(text, heading.end() if heading else 0) for token in _read(match, variables)
    ]
    for names, advice in ((variables, "for the input"), (PARAMETER_NAMES, "for the parameter; there is only one")):
        used = [token for token in found if token.kind == "symbol" and token.text in names]
        if other := next((token for token in used if token.text != used[0].text), None):
            raise other.error(f"Use either {used[0].text} or {other.text} {advice}.")
    named = [
        Token("symbol", "x" if token.text in variables else "a", token.start, token.end)
        if token.kind == "symbol" and token.text in (*variables, *PARAMETER_NAMES)
        else token
        for token in found
    ]
    return [*named, Token("end", "", len(text), len(text))]


def _read(match: re.Match[str], variables: tuple[str, ...]) -> Iterator[Token]:
    text, (start, end) = match[0], match.span()
    if match["number"]:
        yield Token("number", text.replace("−", "-"), start, end)
    elif match["raised"]:
        yield Token("^", "^", start, end)
        if text.startswith("⁻"):
            yield Token("-", "-", start, end)
        yield Token("number", text.translate(_RAISED).lstrip("-"), start, end)
    elif match["sign"]:
        yield Token(_SIGNS.get(text, text), text, start, end)
    elif match["other"]:
        raise FormulaError(f"{text!r} has no place in a formula. {_STRAY_HINTS.get(text, '')}".strip(), start, end)
    else:
        name = _LIBRARY_SINC if match["library"] and match["name"] == "sinc" else match["name"].lower()
        pieces = _pieces(name, variables) if len(name) <= _LONGEST_NAME else []
        if not pieces:
            raise FormulaError(_unknown(match["name"][:_LONGEST_NAME], variables[0]), start, end)
        yield from (Token(kind, piece, start, end) for kind, piece in pieces)


def _pieces(name: str, variables: tuple[str, ...]) -> list[tuple[str, str]]:
    """A known name, or names run together as in "ax" and "xsinx". Empty if it is neither."""
    known = name if name in variables else _OTHER_NAMES.get(name, name)
    if known in _KEYWORDS:
        return [(known, known)]
    if known in CALLABLE:
        return [("function", known)]
    if known in (*variables, *PARAMETER_NAMES, "e", "pi"):
        return [("symbol", known)]
    if name[-1] in variables and (function := _OTHER_NAMES.get(name[:-1], name[:-1])) in CALLABLE:
        return [("function", function), ("symbol", name[-1])]
    # A doubled letter is a slip, not a product.
    if name[0] in (*variables, "a") and name[1] != name[0] and (rest := _pieces(name[1:], variables)):
        return [("symbol", name[0]), *rest]
    return []


def _unknown(name: str, variable: str) -> str:
    close = get_close_matches(name.lower(), [*CALLABLE, *_OTHER_NAMES], n=1) if len(name) > 1 else []
    hint = f"Did you mean {close[0]!r}?" if close else f"The input is {variable}, and a gets a slider."
    return f"Unknown word {name!r}. {hint}"
