"""Formulas to start from."""

from typing import NamedTuple


class Example(NamedTuple):
    label: str
    advice: str


# fmt: off
EXAMPLES = {
    "exp(-x^2)": Example(
        "Gaussian", "Responds only near 0, as in radial-basis networks. Its gradient fades on both sides."),
    "sin(x)": Example(
        "Sine", "Periodic: used for images and sound in SIREN networks. Large weights make the loss very bumpy."),
    "sin(x)/x": Example(
        "Sinc", "A bump with fading ripples. At 0 the quotient is 0/0, and takes its limit, 1."),
    "(sqrt(x^2 + 1) - 1)/2 + x": Example(
        "Bent identity", "Its slope stays between 0.5 and 1.5, so nothing saturates; but it hardly bends."),
    "1.7159*tanh(2x/3)": Example(
        "LeCun tanh", "Tanh scaled so that ±1 maps to ±1, which keeps standardised signals at their size."),
    "ln(sigmoid(x))": Example(
        "Log-sigmoid", "The logarithm of a probability: softplus turned through half a circle. Always negative."),
    "x + sin(a*x)^2/a": Example(
        "Snake", "A line with a ripple of frequency k, for data that repeats. Its slope is never negative."),
    "x*sigmoid(a*x)": Example(
        "Swish", "SiLU with a slider: a straight line at k = 0, and ever closer to ReLU as k grows."),
    "relu(x)^2": Example(
        "Squared ReLU", "Used in some transformers. Its slope grows without limit, so it wants a low learning rate."),
    "(x + sqrt(x^2 + 4))/2": Example(
        "Squareplus", "Softplus’s shape with no exponential. Its left tail fades much more slowly."),
    "x - tanh(x)": Example(
        "Tanhshrink", "Shrinks small inputs to almost nothing. Its slope is 0 at 0, just where training starts."),
    "sign(x)*max(abs(x) - a, 0)": Example(
        "Soft shrink", "For k > 0 it is exactly 0 within ±k, as in sparse coding. A unit that stays there is dead."),
}
# fmt: on
