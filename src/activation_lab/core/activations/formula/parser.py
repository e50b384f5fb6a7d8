"""From text, as it is typed or pasted, to a tree. Anything outside the grammar is refused."""

import re
import unicodedata
from itertools import pairwise

from .agreement import agree
from .cursor import Cursor
from .grammar import Grammar
from .heading import read_heading
from .lexer import resolved, scanned
from .operations import OPERATIONS
from .tokens import FormulaError, Token, nesting, shortened
from .tree import Node, parts
from .vocabulary import standard

LONGEST_TEXT, MOST_OPERATIONS = 500, 120

_COMMENT = re.compile(r"#.*")
_MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
# What copying a formula from Wikipedia gives.
_DISPLAYED = re.compile(r"\s*\{\\(?:display|text)style\b(.*)\}[\s.,]*", re.DOTALL)


def parse(text: str) -> Node:
    """Raises FormulaError."""
    if len(text) > LONGEST_TEXT:
        raise FormulaError(
            f"A formula has at most {LONGEST_TEXT} characters, not {len(text)}.", LONGEST_TEXT, len(text)
        )
    # Blanks keep every other character in its place, for the underline.
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    text = _MATHS_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    displayed = _DISPLAYED.fullmatch(text)
    start, end = displayed.span(1) if displayed else (0, len(text))
    heading = read_heading(text, start)
    body, definitions = _split(list(scanned(text, heading.end, end)), heading.variables)
    definitions = {name: list(scanned(text, *span)) for name, span in heading.defaults.items()} | definitions

    def grammar(found: list[Token], defined: dict[str, Node]) -> Grammar:
        tokens = resolved(found, heading.variables, defined)
        return Grammar(Cursor(text, tokens, end), {f"={name}": tree for name, tree in defined.items()})

    used = {standard(token.text) for token in body} | {token.text[0].lower() for token in body if token.text}
    defined = {name: _one_function(text, grammar(found, {})) for name, found in definitions.items() if name in used}
    tree = _one_function(text, grammar(body, defined))
    if sum(node.kind in OPERATIONS for node in parts(tree)) > MOST_OPERATIONS:
        raise FormulaError(f"A formula has at most {MOST_OPERATIONS} operations.", 0, len(text))
    return tree


def _split(found: list[Token], variables: tuple[str, ...]) -> tuple[list[Token], dict[str, list[Token]]]:
    """The formula, and the names defined after it, as in "z tanh(s), where s = softplus(z)"."""
    depths = nesting(found)
    starts = [
        place
        for place in range(1, len(found) - 2)
        if not depths[place]
        and (found[place].kind, found[place + 1].kind) == ("word", "=")
        and found[place - 1].text in (",", ";", "where", "with", "and")
        and standard(found[place].text) not in variables
    ]
    body, *rest = (found[start:end] for start, end in pairwise([0, *starts, len(found)]))
    for part in (body, *rest):
        while len(part) > 1 and part[-1].text in (".", ",", ";", "where", "with", *(["and"] if rest else [])):
            part.pop()
    definitions: dict[str, list[Token]] = {}
    for part in rest:
        if standard(part[0].text) in definitions:
            raise part[0].error(f"{part[0].text} is given two values.")
        definitions[standard(part[0].text)] = part[2:]
    return body, definitions


def _one_function(text: str, grammar: Grammar) -> Node:
    """The first side of "A = B = C", if the others are the same function."""
    (tree, start, end), *others = grammar.sides()
    for other, other_start, other_end in others:
        if not agree(tree, other):
            readings = text[start:end], text[other_start:other_end]
            message = f"{' and '.join(map(shortened, readings))} are different functions. Keep the one you mean."
            raise FormulaError(message, start, other_end, readings)
    return tree
