"""LaTeX as it would be read aloud."""

import re
from collections import deque

_TOKEN = re.compile(r"\\(?:text|mathrm|operatorname|begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S")
# fmt: off
_WORDS = {
    "=": "equals", "+": "plus", "-": "minus", "−": "minus", "/": "over", "<": "is less than", ">": "is greater than",
    "'": "prime", "(": "open bracket", ")": "close bracket", "[": "open bracket", "]": "close bracket",
    r"\le": "is at most", r"\leq": "is at most", r"\ge": "is at least", r"\geq": "is at least", r"\ne": "is not",
    r"\neq": "is not", r"\approx": "is about", r"\cdot": "times", r"\times": "times", r"\ln": "the natural log",
    r"\sum": "the sum of", r"\varphi": "phi", r"\Phi": "capital phi", r"\infty": "infinity", r"\land": "and",
    r"\lor": "or", r"\varepsilon": "epsilon", r"\leftarrow": "becomes", "\\\\": ";", "&": "if",
    **dict.fromkeys((r"\left", r"\right", r"\quad", r"\qquad", r"\,", r"\;", r"\!", "\\ ", "}"), ""),
}
# fmt: on
_POWERS = {"2": "squared", "3": "cubed"}
_LONE_ARGUMENT = re.compile(
    r"\b(f|prime|sigma|phi|log|exp|squared|(?:arc)?(?:sin|cos|tan)h?) open bracket (\w+) close bracket"
)


def spoken(latex: str) -> str:
    words = re.sub(r"\s+([,;])", r"\1", _until(deque(_TOKEN.findall(latex)), ""))
    words = _LONE_ARGUMENT.sub(r"\1 of \2", words).replace("if else", "otherwise")
    return re.sub(r",+(?=[,;]|$)", "", words)


def _until(tokens: deque[str], closing: str) -> str:
    words = []
    while tokens and tokens[0] != closing:
        words.append(_next(tokens))
    if tokens:
        tokens.popleft()
    return " ".join(filter(None, words))


def _ended(opening: str, inside: str, name: str) -> str:
    """A listener must be told where a part of several words stops."""
    return f"{opening} {inside}, end of {name}," if " " in inside else f"{opening} {inside}"


def _next(tokens: deque[str]) -> str:
    token = tokens.popleft() if tokens else "}"
    match token:
        case "{":
            return _until(tokens, "}")
        case "|":
            return _ended("the absolute value of", _until(tokens, "|"), "absolute value")
        case r"\frac":
            above, below = _next(tokens), _next(tokens)
            if " " in above + below:
                return f"the fraction {above}, over {below}, end of fraction,"
            return f"{above} over {below}"
        case r"\sqrt":
            return _ended("the square root of", _next(tokens), "root")
        case "^":
            power = _next(tokens)
            return _POWERS.get(power) or _ended("to the power", power, "power")
        case "_":
            return f"sub {_next(tokens)}"
    if token.startswith((r"\begin", r"\end")):
        return ""
    return _WORDS.get(token, token.rpartition("{")[2].strip("\\} "))
