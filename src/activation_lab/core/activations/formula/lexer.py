"""Cutting text into numbers, words and signs. Plain text, code and LaTeX all give the same tokens."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches

from .heading import EQUALS, UPRIGHT
from .tokens import FormulaError, Token
from .vocabulary import CALLABLE, KEYWORDS, LIBRARY_SINC, OTHER_NAMES, PARAMETER_NAMES, standard

_LONGEST_NAME = 30
_SPELLINGS = {
    "^": "** .^",
    "-": "− –",
    "*": r".* × · ⋅ ∗ ∙ ⊙ \cdot \times \ast \odot",
    "/": r"./ ÷ ⁄ ∕ \div",
    "<": r"\lt",
    ">": r"\gt",
    "<=": r"≤ ⩽ \le \leq \leqslant",
    ">=": r"≥ ⩾ \ge \geq \geqslant",
    "!=": r"≠ \ne \neq",
    "(": r"{ [ \{ \lbrace \lbrack",
    ")": r"} ] \} \rbrace \rbrack \rvert \rfloor \rceil ⌋ ⌉",
    "|": r"∣ \vert \mid",
    "and": r"\land \wedge",
    "or": r"\lor \vee",
    "frac": r"\frac \dfrac \tfrac \cfrac",
    "over": r"\over",
    "root": r"\sqrt",
}
_SIGNS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ENCLOSING = {r"\lvert": "abs", r"\lfloor": "floor", "⌊": "floor", r"\lceil": "ceil", "⌈": "ceil"}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ˣᶻᵃ", "0123456789-+xza")
_CONDITION = r"\s*(?:if|for|when|otherwise|else|and|or|where|with)\b[^{}]*"
_LIBRARIES = "np|numpy|math|torch|nn|functional|F|tf|jax|jnp|K|keras|backend|activations|ops|scipy|special|sp|self"
_TOKEN = re.compile(
    rf"""(?P<cases>(?:\\left\s*\\\{{\s*)?\\begin\{{(?:d?cases\*?|matrix|array\}}\s*\{{[lcr\s]*)\}})
    |(?P<end_cases>\\end\{{(?:d?cases\*?|matrix|array)\}})
    |(?P<equals>(?:(?:\\\\\s*)?&\s*)?{EQUALS})
    |(?P<gap>(?:,\s*)?\\q?quad)
    |(?P<row>\\\\(?:\[[\d.]+[a-z]{{2}}\])?)
    |\{{{UPRIGHT}\s*\{{(?P<braced_words>{_CONDITION})\}}\}}
    |(?:{UPRIGHT}\s*\{{|\{{\\rm\b)(?P<words>{_CONDITION}|\s*[a-z](?:[\w ]|\\_)*|\s*,\s*(?:{_CONDITION})?)\}}
    |\\(?:left|bigg?l)\s*(?P<opening_bar>\||\\vert)|\\(?:right|bigg?r)\s*(?P<closing_bar>\||\\vert)
    |(?P<layout>[$`~\ufeff\u200b\u2061\u2062]|:math:|\.\.\ math::|\\[,;:!\s()\[\]]|\\(?:left|right)\.
        |\\(?:tag|label)\{{[^{{}}]*\}}
        |\\(?:begin|end)\{{(?:equation|align|aligned)\*?\}}|\\(?:mathbb|mathbf|textbf)\s*(?:1|\{{1\}})_(?=\{{)
        |(?:{UPRIGHT}|\\(?:left|right|bigg?[lr]?|displaystyle|textstyle|rm|nonumber))(?![a-z]))
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+−]?[0-9]+)?)
    |(?P<fraction>[¼-¾⅐-⅞])
    |(?P<raised>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]*[ˣᶻᵃ]+|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|⁺)
    |\\?log_(?P<base>2|10|e|\{{(?:2|10|e)\}})(?![0-9])
    |(?P<library>(?:(?:{_LIBRARIES})\.)+)?
        (?P<word>leaky[ -]relu|hard[ -](?:tanh|sigmoid|swish)|\\[a-z]+|[a-z_](?:[a-z_0-9]|\\_)*|[α-ωϕ√])
    |(?P<sign>\*\*|\.[*/^]|[<>=!]=|\\[{{}}]|[-+*/^(),;:?&<>|−–×·⋅∗∙⊙÷⁄∕≤≥⩽⩾≠∣{{}}\[\]⌊⌋⌈⌉])
    |(?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_KINDS = {"cases": "cases", "end_cases": "end cases", "equals": "=", "row": "row", "closing_bar": ")"}


def scanned(text: str, start: int, end: int) -> Iterator[Token]:
    """Words are still of kind "word", and what has no place in a formula is of kind "other"."""
    for match in _TOKEN.finditer(text, start, end):
        group, span = match.lastgroup or "", match.span()
        found = match[group]
        if group in _PLAIN_KINDS:
            yield Token(_PLAIN_KINDS[group], found, *span)
        elif group in ("words", "braced_words"):
            inside = list(scanned(text, *match.span(group)))
            yield from [replace(inside[0], start=span[0], end=span[1])] if len(inside) == 1 else inside
        elif group == "opening_bar" or found in _ENCLOSING:
            yield from (Token("function", _ENCLOSING.get(found, "abs"), *span), Token("(", found, *span))
        elif group == "gap":
            # A wide space parts a value from its condition. It never means a product.
            yield Token(",", ",", *span)
        elif group == "number":
            yield Token("number", found.replace("−", "-"), *span)
        elif group == "fraction":
            yield Token("number", repr(unicodedata.numeric(found)), *span)
        elif group == "raised":
            plain = found.translate(_RAISED)
            plain = plain if plain[-1].isdigit() else f"({plain})"
            yield Token("^", found, *span)
            yield from (Token(each.kind, each.text, *span) for each in scanned(plain, 0, len(plain)))
        elif group == "base":
            yield Token("word", "log" + found.strip("{e}"), *span)
        elif group == "sign" or found in _SIGNS:
            yield Token(_SIGNS.get(found, found), found, *span)
        elif group == "word":
            name = re.sub("[ -]", "", found).replace(r"\_", "_")
            yield Token("word", LIBRARY_SINC if match["library"] and name == "sinc" else name, *span)
        elif group == "other":
            yield Token("other", found, *span)


def resolved(found: list[Token], variables: tuple[str, ...], defined: Collection[str]) -> list[Token]:
    """Each word as a function, keyword, option or symbol. The input becomes x, and the parameter a."""
    symbols = (*variables, *defined, *PARAMETER_NAMES, "e", "pi")
    known: list[Token] = []
    for place, token in enumerate(found):
        if token.kind == "other":
            raise token.error(f"{token.text!r} has no place in a formula.")
        if token.kind != "word":
            known.append(token)
        elif _is_option(found, place):
            known.append(replace(token, kind="option", text=token.text.lower()))
        else:
            known += _meaning(token, variables, symbols)
    parameters = [name for name in PARAMETER_NAMES if name not in (*variables, *defined)]
    for names, advice in ((variables, "for the input"), (parameters, "for the parameter; there is only one")):
        used = [token for token in known if token.kind == "symbol" and token.text in names]
        if other := next((token for token in used if token.text != used[0].text), None):
            raise other.error(f"Use either {used[0].text} or {other.text} {advice}.")
    letters = dict.fromkeys(parameters, "a") | {name: f"={name}" for name in defined} | dict.fromkeys(variables, "x")
    return [replace(each, text=letters.get(each.text, each.text)) if each.kind == "symbol" else each for each in known]


def _is_option(found: list[Token], place: int) -> bool:
    """As in elu(x, alpha=2). In {x<0: 1, x=0: 2}, x is no option."""
    around = [token.text for token in found[max(place - 1, 0) : place + 2 : 2]]
    return around == [",", "="] and found[place].text not in ("x", "z")


def _meaning(word: Token, variables: tuple[str, ...], symbols: tuple[str, ...]) -> list[Token]:
    pieces = _pieces(word.text, variables, symbols) if len(word.text) <= _LONGEST_NAME else []
    if not pieces:
        raise word.error(_unknown(word.text[:_LONGEST_NAME], variables[0]))
    kinds = [kind for kind, _ in pieces]
    if "function" in kinds[1:]:
        # It may as well be a function that is not known here, as acot is not a·cot.
        count = kinds.index("function")
        apart = " ".join([*word.text[:count], word.text[count:]])
        message = f"Unknown word {word.text!r}. If it is a product, write {apart.replace(' ', '*')}."
        raise FormulaError(message, word.start, word.end, (apart,))
    if len(pieces) == 1:
        return [Token(*pieces[0], word.start, word.end)]
    # Each piece has its own place, so that a message can quote a part of the word.
    first = word.end - len(word.text)
    cuts = [word.end - 1] if kinds[0] == "function" else range(first + 1, first + len(pieces))
    spans = zip([word.start, *cuts], [*cuts, word.end], strict=True)
    return [Token(*piece, *span) for piece, span in zip(pieces, spans, strict=True)]


def _pieces(word: str, variables: tuple[str, ...], symbols: tuple[str, ...]) -> list[tuple[str, str]]:
    """A known word, or words run together as in "ax" and "sinx". Empty if it is neither."""
    name, letters = standard(word), word.lower()
    if name in KEYWORDS:
        return [(name, name)]
    if name in symbols:
        return [("symbol", name)]
    if name in CALLABLE:
        return [("function", name)]
    if letters[-1] in variables and standard(word[:-1]) in CALLABLE:
        return [("function", standard(word[:-1])), ("symbol", letters[-1])]
    # A doubled letter is a slip, not a product.
    is_factor = letters[0] in symbols and letters[0] in (*variables, "a", "k") and letters[1:2] != letters[0]
    if is_factor and (rest := _pieces(word[1:], variables, symbols)):
        return [("symbol", letters[0]), *rest]
    return []


def _unknown(word: str, variable: str) -> str:
    name = word.removeprefix("\\").lower()
    if name == "phi":
        return "phi could mean normal_cdf (Φ) or normal_pdf (φ). Write the one you mean."
    close = get_close_matches(name, [*CALLABLE, *OTHER_NAMES], n=1, cutoff=0.7) if len(name) > 1 else []
    hint = f"Did you mean {close[0]!r}?" if close else f"The input is {variable}, and k gets a slider."
    return f"Unknown word '{word}'. {hint}"
