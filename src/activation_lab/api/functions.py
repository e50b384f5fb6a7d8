"""Activation functions by name."""

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError, unknown
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import parameter_key
from activation_lab.model.settings import canonical

ACTIVATIONS = tuple(BUILT_IN)


def activation(name: str, **parameters: float) -> Activation:
    """A built-in function, such as `activation("leaky_relu", alpha=0.2)`."""
    key = canonical(str(name))
    if key not in BUILT_IN:
        raise unknown("activation", name, BUILT_IN)
    return _with_parameters(key, parameters)


def formula(text: str, **parameters: float) -> Activation:
    """A function typed as a formula in x, such as `formula("x * sigmoid(a * x)", a=2)`."""
    return _with_parameters(str(text).strip(), parameters)


def _with_parameters(key: str, parameters: dict[str, float]) -> Activation:
    definition = lookup.definition(key)
    value = None
    for name, given in parameters.items():
        if definition.parameter is None or name != definition.parameter.name:
            raise InputError(f"{definition.label} has no parameter {name!r}.")
        value = declaration(parameter_key(key)).check(given)
    return lookup.activation(key, value)
