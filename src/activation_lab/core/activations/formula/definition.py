"""A typed formula as a record like those of the built-in functions."""

import re
from functools import lru_cache, partial
from typing import Any

import numpy as np

from activation_lab.core.activations.activation import FREE_SYMBOL, Definition, Parameter
from activation_lab.core.arrays import Floats

from .algebra import stabilised
from .derivative import derivative
from .evaluation import Evaluation
from .examples import EXAMPLES, Example
from .latex import latex
from .parser import parse
from .plain import plain
from .program import Program
from .shape import FormulaShape
from .singularities import Singularities
from .tree import A, Node, parts

_SLIDER_LABEL_LENGTH = 26
_LONE_A = re.compile(r"(?<![A-Za-z_\\])a(?=[xz]?\b)")
_ADVICE = "Your own formula. Its derivative is worked out exactly."


def as_shown(text: str) -> str:
    """With the parameter named a under the symbol that its slider shows."""
    return text if re.search(rf"\b{FREE_SYMBOL}", text) else _LONE_A.sub(FREE_SYMBOL, text)


_EXAMPLES_IN_EITHER_SPELLING = EXAMPLES | {as_shown(text): example for text, example in EXAMPLES.items()}


def _label(text: str, tree: Node) -> str:
    """As typed, unless that was LaTeX, but with the parameter under the symbol that its slider shows."""
    if "\\" in text or "{" in text:
        return plain(tree)
    label = " ".join(text.split())
    return as_shown(label) if A in parts(tree) else label


def define(text: str) -> Definition:
    """Raises FormulaError. Use `lookup.definition`, which gives one record for each text."""
    tree = parse(text)
    slope = derivative(tree)
    stable_value, stable_slope, edges = stabilised(tree), stabilised(slope), Singularities(tree)
    label, advice = _EXAMPLES_IN_EITHER_SPELLING.get(text) or Example(_label(text, tree), _ADVICE)
    short = label if len(label) <= _SLIDER_LABEL_LENGTH else label[: _SLIDER_LABEL_LENGTH - 1] + "…"
    parameter = Parameter("a", FREE_SYMBOL, f"{FREE_SYMBOL} in {short}", f"The parameter of {label}.", 1.0, (-3.0, 3.0))

    @lru_cache(maxsize=4)
    def evaluation(a: float) -> Evaluation:
        return Evaluation(stable_value, stable_slope, edges, a)

    def learnable(x: Floats, a: Any) -> tuple[Floats, Floats, Floats]:
        # A central difference in a is right to about ten digits, and works where a is a built-in's own parameter.
        nudge = 1e-6 * np.maximum(np.abs(a, dtype=np.float64), 1)
        up, down = (Program([stable_value], a + step).run(x)[0] for step in (nudge, -nudge))
        value, slope = Program([stable_value, stable_slope], a).run(x)
        return value, slope, (up - down) / (2 * nudge)

    return Definition(
        text,
        label,
        lambda x, a: evaluation(a).value(x),
        lambda x, a: evaluation(a).slope(x),
        latex(tree),
        latex(slope),
        advice,
        breaks=lambda a: evaluation(a).breaks,
        parameter=parameter if A in parts(tree) else None,
        joint=lambda x, a: evaluation(a).joint(x),
        learnable=learnable,
        shape=partial(FormulaShape, tree),
    )
