"""A function's parameter, which is a setting until the network learns it."""

from dataclasses import replace

from activation_lab.core.activations.activation import Activation
from activation_lab.core.arrays import frozen

from .editing import declaration, edited
from .experiment import parameter_key
from .lab import Lab


def is_learnt(lab: Lab, key: str) -> bool:
    return lab.experiment.learn_parameter and key in lab.experiment.layer_keys


def _linked_layer(lab: Lab, key: str) -> int | None:
    """The linked neuron's layer, if that learns this function's parameter."""
    linked = lab.experiment.linked
    uses_it = linked and is_learnt(lab, key) and lab.experiment.layer_keys[linked[0] - 1] == key
    return linked[0] - 1 if uses_it else None


def shown_function(lab: Lab, key: str) -> Activation:
    """As `Lab.function`, except that the linked neuron's layer comes first."""
    layer = _linked_layer(lab, key)
    return (
        lab.function(key) if layer is None else lab.config.architecture.activations_at(lab.progress.parameters)[layer]
    )


def with_learnt_parameter(lab: Lab, key: str, value: float) -> Lab:
    """Set in the linked neuron's layer, or else in every layer that learns it. Raises InputError."""
    value, linked = declaration(parameter_key(key)).check(value), _linked_layer(lab, key)
    if linked is None:
        lab = lab.changed_to(edited(lab.experiment, {parameter_key(key): value}))
    parameters = lab.progress.parameters.copy()
    layers = zip(lab.experiment.layer_keys, lab.config.architecture.unpack(parameters), strict=False)
    for index, (name, layer) in enumerate(layers):
        if name == key and linked in (None, index) and layer.alpha is not None:
            layer.alpha[...] = value
    if linked is None:
        return lab.with_progress(replace(lab.progress, parameters=frozen(parameters)))
    return lab.with_parameters(parameters)
