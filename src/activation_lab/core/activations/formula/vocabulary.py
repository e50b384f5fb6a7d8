"""The words that a formula may use, and what each one builds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce

from activation_lab.core.activations.catalogue import BUILT_IN

from .operations import FUNCTIONS
from .tree import ONE, PI, TWO, Node, call


@dataclass(frozen=True)
class Signature:
    build: Callable[..., Node]
    fewest: int = 1
    most: int = 1
    options: tuple[str, ...] = ()
    """The names by which its second argument may be given."""


def _chain(kind: str) -> Signature:
    return Signature(lambda *given: reduce(partial(call, kind), given), 2, 20)


def _reciprocal(kind: str) -> Signature:
    return Signature(lambda u: ONE / call(kind, u))


def _of_reciprocal(kind: str) -> Signature:
    return Signature(lambda u: call(kind, ONE / u))


# A library's sinc is not the textbook's.
LIBRARY_SINC = "np.sinc"
CALLABLE = {name: Signature(partial(call, name)) for name in (*FUNCTIONS, *BUILT_IN)}
CALLABLE |= {
    name: Signature(partial(call, name), 1, 2, (each.parameter.name, *(["negative_slope"] if each.leaky else [])))
    for name, each in BUILT_IN.items()
    if each.parameter
}
CALLABLE |= {
    "max": _chain("max"),
    "min": _chain("min"),
    "clip": Signature(lambda u, low, high: call("min", call("max", u, low), high), 3, 3),
    "where": Signature(partial(call, "if"), 3, 3),
    "pow": Signature(partial(call, "^"), 2, 2),
    "square": Signature(lambda u: u**TWO),
    "sinc": Signature(lambda u: call("sin", u) / u),
    LIBRARY_SINC: Signature(lambda u: call("sin", PI * u) / (PI * u)),
    "normal_cdf": Signature(partial(call, "normal")),
    "normal_pdf": Signature(partial(call, "normal'")),
    "erfc": Signature(lambda u: TWO * call("normal", -call("sqrt", TWO) * u)),
    "logsigmoid": Signature(lambda u: call("ln", call("sigmoid", u))),
    "logaddexp": Signature(lambda u, v: call("ln", call("exp", u) + call("exp", v)), 2, 2),
}
_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}
CALLABLE |= {name: _reciprocal(of) for name, of in _RECIPROCALS.items()}
# Books disagree about arccot below 0, so it is left out.
CALLABLE |= {f"arc{name}": _of_reciprocal(f"arc{of}") for name, of in _RECIPROCALS.items() if name != "cot"}
INVERSES = {name.removeprefix("arc"): name for name in CALLABLE if name.startswith("arc")}

# fmt: off
OTHER_NAMES = {
    "log": "ln", "sgn": "sign", "maximum": "max", "minimum": "min", "clamp": "clip", "clip_by_value": "clip",
    "power": "pow", "fabs": "abs", "absolute": "abs", "swish": "silu", "logistic": "sigmoid", "expit": "sigmoid",
    "log_sigmoid": "logsigmoid", "leakyrelu": "leaky_relu", "lrelu": "leaky_relu", "√": "sqrt", "π": "pi",
    "σ": "sigmoid", "sigma": "sigmoid", "Φ": "normal_cdf", "Phi": "normal_cdf", "ndtr": "normal_cdf",
    "φ": "normal_pdf", "ϕ": "normal_pdf", "varphi": "normal_pdf", "α": "alpha", "β": "beta", "γ": "gamma",
    "λ": "lambda", "for": "if", "when": "if", "otherwise": "else",
}
# fmt: on
OTHER_NAMES |= {f"a{name}": inverse for name, inverse in INVERSES.items()}
OTHER_NAMES |= {f"ar{name}": inverse for name, inverse in INVERSES.items() if name.endswith("h")}
PARAMETER_NAMES = ("a", "alpha", "beta", "gamma", "lambda", "k", "negative_slope")
KEYWORDS = ("if", "else", "and", "or")


def standard(word: str) -> str:
    """The one spelling of a word. Letter case counts only between Φ and φ."""
    word = word.removeprefix("\\")
    return OTHER_NAMES.get(word) or OTHER_NAMES.get(word.lower(), word.lower())
