"""What stands before a formula, such as "f(t) =" or "lambda t:", and names its input."""

import re
from dataclasses import dataclass, field
from string import digits

from .vocabulary import CALLABLE, PARAMETER_NAMES, standard

EQUALS = r"(?::?=(?![=>])|[≈≃≡≔≐≜]|\\(?:approx|simeq|equiv|doteq|triangleq|coloneqq)(?![a-z]))"
UPRIGHT = r"\\(?:text(?:rm|it|bf|tt)?|math(?:rm|it|bf|sf|tt|op)|operatorname\*?|mbox|boldsymbol)"
_LEAD = (
    r"(?:[\s$`\ufeff\u200b]|\\[(\[,;! ]|\\displaystyle"
    r"|\\begin\{(?:equation|align|aligned)\*?\}|:math:|\.\. math::)*+"
)
_LETTER = r"(?:[a-zα-ω]|\\?(?:alpha|beta|gamma|lambda|theta))"
_EQUATION = re.compile(
    rf"""{_LEAD}(?:{UPRIGHT}\s*\{{(?P<upright>[^{{}}]*)\}}|\{{\\rm[^{{}}]*\}}|(?P<name>(?:(?:leaky|hard)[ -])?\\?\w++))
    (?:_?\{{[^{{}}]*\}}(?=\s*(?:\\left)?\()|_?\\(?:alpha|beta))?['′]*\s*+
    (?:(?:\\left)?\(\s*(?P<inputs>{_LETTER}(?:\s*[,;]\s*{_LETTER})*)\s*(?:\\right)?\))?(?:[\s&]|\\[,;! ])*+{EQUALS}""",
    re.VERBOSE | re.IGNORECASE,
)
_CODE = (
    re.compile(rf"{_LEAD}def\s+\w+\s*\((?P<inputs>[^()]+)\)\s*(?:->[\w. ]+)?:"),
    re.compile(rf"{_LEAD}lambda\s+(?P<inputs>[^:()]+):"),
    re.compile(rf"{_LEAD}\(?(?P<inputs>[a-z])\)?\s*(?:=>|->|↦|\\mapsto)"),
    re.compile(rf"{_LEAD}=(?![=>])(?P<inputs>)"),
    re.compile(rf"{_LEAD}return\b(?P<inputs>)"),
    re.compile(rf"{_LEAD}[A-Za-z][\w -]*:(?![=:]|math:)(?P<inputs>)"),
)
_INPUT = re.compile(r"\s*(\\?\w+)\s*(?::[^=]*)?(?:=(.*))?", re.DOTALL)


@dataclass
class Heading:
    end: int
    variables: tuple[str, ...] = ("x", "z")
    defaults: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Where the value is written, for each name that has one, as in "def f(x, alpha=0.1):"."""


def read_heading(text: str, start: int) -> Heading:
    heading = Heading(start)
    while match := _next_part(text, heading, is_first=heading.end == start):
        heading.end, names = match.end(), []
        for each in re.compile("[^,;]+").finditer(text, *match.span("inputs")) if match["inputs"] else ():
            given = _INPUT.fullmatch(text, *each.span())
            if given and given[2]:
                heading.defaults[standard(given[1])] = given.span(2)
            elif given and given[1] != "self":
                names.append(standard(given[1]))
        if names:
            heading.variables = (next((name for name in names if name not in PARAMETER_NAMES), names[0]),)
    return heading


def _next_part(text: str, heading: Heading, is_first: bool) -> re.Match[str] | None:
    if match := _EQUATION.match(text, heading.end):
        # In "f(x) = tanh(x) = …" the second part is already the formula.
        name = standard(match["name"] or match["upright"] or "f")
        is_formula = name in CALLABLE or name.startswith((*heading.variables, *digits)) or name[1:] in heading.variables
        return match if is_first or not is_formula else None
    return next(filter(None, (pattern.match(text, heading.end) for pattern in _CODE)), None)
