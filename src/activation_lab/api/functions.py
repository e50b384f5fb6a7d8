"""Activation functions by name."""

from collections.abc import Mapping
from typing import Unpack, get_args

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError, unknown
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import parameter_key
from activation_lab.model.settings import canonical

from .keywords import ActivationName, Parameters

ACTIVATIONS: tuple[ActivationName, ...] = get_args(ActivationName)


def activation(name: ActivationName, **parameters: Unpack[Parameters]) -> Activation:
    """A built-in function, such as `activation("leaky_relu", alpha=0.2)`."""
    key = canonical(str(name))
    if key not in BUILT_IN:
        raise unknown("activation", name, BUILT_IN)
    return _with_parameters(key, parameters)


def formula(text: str, **parameters: Unpack[Parameters]) -> Activation:
    """A function typed as a formula in x, such as `formula("x * sigmoid(a * x)", a=2)`."""
    return _with_parameters(str(text).strip(), parameters)


def _with_parameters(key: str, parameters: Mapping[str, object]) -> Activation:
    definition = lookup.definition(key)
    value = None
    for name, given in parameters.items():
        if definition.parameter is None or name != definition.parameter.name:
            raise InputError(f"{definition.label} has no parameter {name!r}.")
        value = declaration(parameter_key(key)).check(given)
    return lookup.activation(key, value)


def _html(function: Activation) -> str:
    from activation_lab.api.notebook.display import activation_html

    return activation_html(function)


# The class lies in core, which knows nothing of drawing.
Activation._repr_html_ = _html  # type: ignore[attr-defined]
