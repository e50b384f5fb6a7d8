"""Words about a function that several pages share."""

from activation_lab.core.activations.activation import Activation

from .neuron import SATURATED_SLOPE
from .numbers import show

SATURATED_HELP = f"How often a bounded function’s slope is {SATURATED_SLOPE}."
AUTOMATIC_START_HELP = "Automatic is He for a function shaped like ReLU, built in or typed, and otherwise Xavier."
INITIALISATION_HELP = f"How the starting weights are drawn. {AUTOMATIC_START_HELP}"


def function_name(activation: Activation) -> str:
    """With its parameter, if that is not the usual one."""
    parameter = activation.definition.parameter
    if parameter is None or activation.parameter == parameter.default:
        return activation.label
    return f"{activation.label} ({parameter.symbol} = {show(activation.parameter)})"
