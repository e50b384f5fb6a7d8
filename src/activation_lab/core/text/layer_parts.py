"""Names for what a hidden layer may have besides its weights and its function."""

from itertools import pairwise

from activation_lab.core.activations.activation import Activation
from activation_lab.core.nn.architecture import Architecture, LayerOptions

from .grammar import listed
from .numbers import show

NORM_NAMES = {"batch": "batch norm", "layer": "layer norm", "rms": "RMS norm"}
"""As they are written within a sentence."""
_GATED_NAMES = {"sigmoid": "GLU", "relu": "ReGLU", "gelu": "GEGLU", "silu": "SwiGLU"}


def added_parts(options: LayerOptions) -> list[str]:
    norm = [] if options.norm == "none" else [NORM_NAMES[options.norm]]
    return [*norm, "skips"] if options.skip else norm


def gated_name(activation: Activation) -> str:
    """SwiGLU for SiLU, and so on. Other gated functions have no name of their own."""
    return _GATED_NAMES.get(activation.name, f"Gated {activation.label}")


def layer_names(activation: Activation, options: LayerOptions) -> list[str]:
    """Ways to name a layer's function, with what it has learnt, the longest first."""
    name, parameter = gated_name(activation) if options.gated else activation.label, activation.definition.parameter
    symbol = activation.definition.symbol or "f"
    if not (options.learn_parameter and parameter):
        return [name, symbol]
    if activation.name == "leaky_relu" and not options.gated:
        name = "PReLU"
    value = show(activation.parameter, 2)
    return [f"{name}, {parameter.symbol} = {value}", f"{parameter.symbol} = {value}", value, symbol]


def describe_parts(architecture: Architecture) -> str:
    """Empty for a plain network."""
    options, sizes = architecture.options, architecture.sizes[:-1]
    parts = [] if options.norm == "none" else [NORM_NAMES[options.norm]]
    parts += ["gates"] if options.gated else []
    skipped = [str(number) for number, pair in enumerate(pairwise(sizes), start=1) if options.skips(*pair)]
    sentences = [f"The hidden layers have {listed(parts)}."] if parts and architecture.hidden else []
    if skipped:
        sentences.append(f"A skip goes round hidden layer {listed(skipped)}.")
    return " ".join(sentences)
