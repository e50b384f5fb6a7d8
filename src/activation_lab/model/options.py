"""The keywords of the Python API, which are also the command line's options."""

from collections.abc import Mapping
from typing import Any

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN, LEAKY
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError, unknown

from .editing import FUNCTION_SETTINGS, edited
from .experiment import SAME, SETTINGS, Experiment, parameter_key, settings_in
from .settings import Group

PARAMETER_NAMES = tuple(dict.fromkeys(each.parameter.name for each in BUILT_IN.values() if each.parameter))
TRAINING_OPTIONS = settings_in(Group.NEURON, Group.NETWORK, Group.DATA, Group.LEARNING)
DISPLAY_OPTIONS = settings_in(Group.PLOTS, Group.MAP)


def with_options(experiment: Experiment, options: Mapping[str, Any]) -> Experiment:
    """Apply settings by key, and also `formula`, the parameter names, and function objects as values."""
    changes = {key: value for key, value in options.items() if value is not None}
    for key in changes:
        if key not in (*SETTINGS, *PARAMETER_NAMES, "formula", "table"):
            raise unknown("setting", key, (*TRAINING_OPTIONS, *PARAMETER_NAMES, "formula", *DISPLAY_OPTIONS))
    if not isinstance(changes.get("table"), Table | None):
        raise InputError("A table cannot be given as a setting. Name its file with the data option.")
    parameters = {name: changes.pop(name) for name in PARAMETER_NAMES if name in changes}
    formulas = list(SETTINGS["formulas"].check(changes.pop("formulas", experiment.formulas)))

    if "formula" in changes:
        if "activation" in changes:
            raise InputError("Give either an activation or a formula, not both.")
        formula = changes.pop("formula")
        changes["activation"] = formula if isinstance(formula, Activation) else lookup.activation(str(formula).strip())

    def key_of(function: Any) -> Any:
        if not isinstance(function, Activation):
            return function
        if function.name not in BUILT_IN:
            formulas.append(function.name)
        if function.definition.parameter:
            changes[parameter_key(function.name)] = function.parameter
        return function.name

    for key in FUNCTION_SETTINGS:
        if key in changes:
            value = changes[key]
            changes[key] = [*map(key_of, value)] if isinstance(value, list | tuple) else key_of(value)
    experiment = edited(experiment, changes | {"formulas": formulas})
    for name, value in parameters.items():
        experiment = edited(experiment, {parameter_key(key): value for key in _owners(experiment, name, changes)})
    return experiment


def _owners(experiment: Experiment, parameter_name: str, given: Mapping[str, Any]) -> list[str]:
    """The functions in use that have this parameter. α falls to Leaky ReLU, whose slider is always there."""
    # Another page's functions count only when they were named along with the parameter.
    values = [experiment.value(key) for key in FUNCTION_SETTINGS if "." not in key or key in given]
    in_use = [key for value in values for key in ([value] if isinstance(value, str) else value) if key != SAME]
    for candidates in (in_use, [LEAKY.name]):
        owners = [
            key
            for key in candidates
            if (parameter := lookup.definition(key).parameter) and parameter.name == parameter_name
        ]
        if owners:
            return owners
    raise InputError(f"{experiment.function().label} has no parameter {parameter_name!r}.")


def options_in_force(experiment: Experiment) -> dict[str, Any]:
    """The settings that decide a run, under their option names, ready for JSON."""
    options = {key: experiment.value(key) for key in TRAINING_OPTIONS} | dict.fromkeys(PARAMETER_NAMES)
    for key in (*experiment.layer_keys, experiment.activation):
        function = experiment.function(key)
        if function.definition.parameter:
            options[function.definition.parameter.name] = function.parameter
    options["formula"] = None
    if experiment.activation not in BUILT_IN:
        options["activation"], options["formula"] = None, experiment.activation
    return {key: list(value) if isinstance(value, tuple) else value for key, value in options.items()}
