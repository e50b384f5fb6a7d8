"""Names for what a hidden layer may have besides its weights and its function."""

from activation_lab.core.activations.activation import Activation
from activation_lab.core.nn.architecture import LayerOptions

NORM_NAMES = {"batch": "batch norm", "layer": "layer norm", "rms": "RMS norm"}
"""As they are written within a sentence."""
_GATED_NAMES = {"sigmoid": "GLU", "relu": "ReGLU", "gelu": "GEGLU", "silu": "SwiGLU"}


def added_parts(options: LayerOptions) -> list[str]:
    norm = [] if options.norm == "none" else [NORM_NAMES[options.norm]]
    return [*norm, "skips"] if options.skip else norm


def gated_name(activation: Activation) -> str:
    """SwiGLU for SiLU, and so on. Other gated functions have no name of their own."""
    return _GATED_NAMES.get(activation.name, f"Gated {activation.label}")
