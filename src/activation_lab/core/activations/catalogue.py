"""The table of built-in activations. Lists, sliders, the command line and the tests all read it."""

from . import functions as f
from .activation import FREE_SYMBOL, Definition, Parameter, breaks_at, together
from .piecewise import cases

_ELSE = r"\text{else}"
_POSITIVE, _NOT_POSITIVE = "z > 0", r"z \le 0"


def _linear_advice(slope: float) -> str | None:
    return None if slope else f"With {FREE_SYMBOL} = 0 the output is always 0, and no gradient passes."


def _leaky_advice(alpha: float) -> str | None:
    if alpha == 0:
        return "With α = 0 there is no leak: this is ReLU, and a unit that is off for every input is dead."
    if alpha == 1:
        return "With α = 1 this is a straight line, so any number of such layers collapses into one."
    if alpha < 0:
        return "With α below 0 both arms rise from the kink, so two inputs can give the same output."
    if alpha > 1:
        return "With α above 1 the arm for z < 0 is the steeper one. The usual leak is small, such as 0.01."
    return None


def _elu_advice(alpha: float) -> str | None:
    if alpha == 0:
        return "With α = 0 this is ReLU, and a unit that is off for every input is dead."
    return "With α below 0 the output is never negative. As z falls it levels off at −α." if alpha < 0 else None


# fmt: off
_DEFINITIONS = (
    Definition(
        "linear", "Linear", f.linear, f.linear_slope, f"{FREE_SYMBOL} z", FREE_SYMBOL,
        "Use it at the output for regression. In hidden layers it adds nothing: any number of linear "
        "layers collapses into one.",
        symbol="linear",
        parameter=Parameter(
            "a", FREE_SYMBOL, f"Slope {FREE_SYMBOL}", "The slope of the straight line.", 1.0, (-3.0, 3.0),
            advice_at=_linear_advice,
        ),
        learnable=together(f.linear, f.linear_slope, f.linear_slope_in_a),
    ),
    Definition(
        "step", "Step", f.step, f.step_slope, cases(("1", _POSITIVE), ("0", _NOT_POSITIVE)), "0",
        "The perceptron’s yes-or-no decision. Its slope is 0 on both sides of the jump, so gradient "
        "descent cannot train it.",
        symbol="step", breaks=breaks_at(0),
    ),
    Definition(
        "sigmoid", "Sigmoid", f.sigmoid, f.sigmoid_slope,
        r"\frac{1}{1 + e^{-z}}", r"\sigma(z)\,(1 - \sigma(z))",
        "Use it at the output for two classes. σ′(z) is at most 0.25 and fades in both tails, so "
        "gradients vanish in deep networks.",
        symbol="σ",
    ),
    Definition(
        "tanh", "Tanh", f.tanh, f.tanh_slope,
        r"\frac{e^{z} - e^{-z}}{e^{z} + e^{-z}}", r"1 - \tanh^2(z)",
        "Use it in small or recurrent networks, and for targets within ±1. It is centred on zero, but "
        "saturates as the sigmoid does.",
        symbol="tanh",
        joint=f.tanh_and_slope,
    ),
    Definition(
        "arctan", "Arctan", f.arctan, f.arctan_slope, r"\arctan(z)", r"\frac{1}{1 + z^2}",
        "An alternative to tanh whose tails fade more slowly. It still saturates, and its limits are "
        "±π/2 rather than ±1.",
        symbol="arctan",
    ),
    Definition(
        "relu", "ReLU", f.relu, f.relu_slope, r"\max(0, z)", cases(("1", _POSITIVE), ("0", _NOT_POSITIVE)),
        "The usual first choice for hidden layers, and cheap. A unit that is off for every input gets no "
        "gradient and is dead.",
        breaks=breaks_at(0),
        joint=f.relu_and_slope,
    ),
    Definition(
        "relu6", "ReLU6", f.relu6, f.relu6_slope,
        r"\min(\max(0, z), 6)", cases(("1", "0 < z < 6"), ("0", _ELSE)),
        "Use it on low-precision hardware, where the cap keeps values in range. A unit can stall at z < 0 "
        "and also at z > 6.",
        breaks=breaks_at(0, 6),
    ),
    Definition(
        "leaky_relu", "Leaky ReLU", f.leaky_relu, f.leaky_relu_slope,
        cases(("z", _POSITIVE), (r"\alpha z", _NOT_POSITIVE)),
        cases(("1", _POSITIVE), (r"\alpha", _NOT_POSITIVE)),
        "Use it where ReLUs die: the leak keeps a gradient for z < 0. As α nears 1 it turns linear and can "
        "no longer bend.",
        symbol="LReLU", breaks=breaks_at(0), leaky=True,
        parameter=Parameter(
            "alpha", "α", "Leaky α", "Leaky ReLU’s slope below 0. At 0 it is ReLU; at 1 it is linear.",
            0.01, (0.0, 1.0), advice_at=_leaky_advice,
        ),
        learnable=together(f.leaky_relu, f.leaky_relu_slope, f.leaky_relu_slope_in_alpha),
    ),
    Definition(
        "softplus", "Softplus", f.softplus, f.softplus_slope,
        r"\frac{\ln(1 + e^{\beta z})}{\beta}", r"\sigma(\beta z)",
        "A smooth ReLU: use it for an output that must be positive. It costs more than ReLU and is never "
        "exactly 0.",
        symbol="softplus",
        parameter=Parameter(
            "beta", "β", "Sharpness β", "The larger β is, the closer softplus comes to ReLU.",
            1.0, (0.1, 10.0), lowest=1e-6,
        ),
        learnable=together(f.softplus, f.softplus_slope, f.softplus_slope_in_beta),
    ),
    Definition(
        "elu", "ELU", f.elu, f.elu_slope,
        cases(("z", _POSITIVE), (r"\alpha (e^{z} - 1)", _NOT_POSITIVE)),
        cases(("1", _POSITIVE), (r"\alpha e^{z}", _NOT_POSITIVE)),
        "Use it in hidden layers to keep the mean output near 0. As z falls it levels off at −α and its "
        "gradient fades.",
        breaks=breaks_at(0),
        parameter=Parameter(
            "alpha", "α", "ELU α", "Far below 0, ELU levels off at −α.", 1.0, (0.0, 3.0), advice_at=_elu_advice,
        ),
        learnable=together(f.elu, f.elu_slope, f.elu_slope_in_alpha),
    ),
    Definition(
        "selu", "SELU", f.selu, f.selu_slope,
        "1.0507" + cases(("z", _POSITIVE), ("1.6733 (e^{z} - 1)", _NOT_POSITIVE)),
        "1.0507" + cases(("1", _POSITIVE), ("1.6733 e^{z}", _NOT_POSITIVE)),
        "Keeps deep, plain stacks near mean 0 and variance 1. That holds only with standardised inputs and "
        "weights of variance 1/inputs.",
        breaks=breaks_at(0),
    ),
    Definition(
        "gelu", "GELU", f.gelu, f.gelu_slope, r"z\,\Phi(z)", r"\Phi(z) + z\,\varphi(z)",
        "The usual choice in transformers; it costs more than ReLU. Φ is the standard normal distribution "
        "function, and φ is its density.",
        joint=f.gelu_and_slope,
    ),
    Definition(
        "silu", "SiLU", f.silu, f.silu_slope, r"z\,\sigma(z)", r"\sigma(z)\,(1 + z\,(1 - \sigma(z)))",
        "Also called swish; used in large vision and language models. It dips below 0, so two inputs can "
        "give the same output.",
    ),
    Definition(
        "mish", "Mish", f.mish, f.mish_slope,
        r"z \tanh(s),\ s = \ln(1 + e^{z})", r"\tanh(s) + z\,\sigma(z)\,(1 - \tanh^2(s))",
        "A smooth ReLU used in object detectors. It is close to SiLU in shape and results, and costs more.",
        joint=f.mish_and_slope,
    ),
    Definition(
        "softsign", "Softsign", f.softsign, f.softsign_slope, r"\frac{z}{1 + |z|}", r"\frac{1}{(1 + |z|)^2}",
        "Use it for tanh’s shape without an exponential. It nears ±1 so slowly that confident outputs need "
        "large inputs.",
        symbol="softsign",
    ),
    Definition(
        "hardtanh", "Hard tanh", f.hardtanh, f.hardtanh_slope,
        r"\min(\max(-1, z), 1)", cases(("1", "|z| < 1"), ("0", _ELSE)),
        "A cheap tanh for quantised networks. For |z| > 1 its slope is exactly 0, so units can die on "
        "either side.",
        symbol="hardtanh", breaks=breaks_at(-1, 1),
    ),
    Definition(
        "hardsigmoid", "Hard sigmoid", f.hardsigmoid, f.hardsigmoid_slope,
        r"\min(\max(0, z/6 + 1/2), 1)", cases(("1/6", "|z| < 3"), ("0", _ELSE)),
        "A cheap sigmoid for gates in mobile networks. f\N{HAIR SPACE}′(z) is only 1/6, and exactly 0 for |z| > 3.",
        symbol="hardσ", breaks=breaks_at(-3, 3),
    ),
    Definition(
        "hardswish", "Hard swish", f.hardswish, f.hardswish_slope,
        r"z\,\min(\max(0, z/6 + 1/2), 1)",
        r"z/3 + 1/2 \ \text{for}\ |z| < 3;\ 0 \ \text{below};\ 1 \ \text{above}",
        "A cheap SiLU for mobile networks. Its slope jumps at z = ±3 and is exactly 0 for z < −3, so units can "
        "die.",
        symbol="hardswish", breaks=breaks_at(-3, 3),
    ),
)
# fmt: on

BUILT_IN = {definition.name: definition for definition in _DEFINITIONS}
RELU, LEAKY = BUILT_IN["relu"], BUILT_IN["leaky_relu"]
