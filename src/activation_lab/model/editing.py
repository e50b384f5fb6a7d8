"""The one way to get from a valid experiment to another."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import LARGEST_PARAMETER
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.data.datasets import CURVE
from activation_lab.core.data.features import FEATURES
from activation_lab.core.errors import InputError, unknown

from .experiment import OWN_DATA, PARAMETER_PREFIX, SAME, SETTINGS, Experiment, settings_in
from .settings import Function, Group, Number, Setting, Several, canonical

FUNCTION_SETTINGS = tuple(
    key
    for key, setting in SETTINGS.items()
    if isinstance(setting.item if isinstance(setting, Several) else setting, Function)
)
"""The keys of the settings that name one function or several."""
_PREPARATION = ("table", "output", *settings_in(Group.DATA))


def declaration(key: str) -> Setting:
    """The declaration behind a setting's key, or behind a `parameter_key`."""
    if key in SETTINGS:
        return SETTINGS[key]
    if not key.startswith(PARAMETER_PREFIX):
        raise unknown("setting", key, SETTINGS)
    definition = lookup.definition(key.removeprefix(PARAMETER_PREFIX))
    parameter = definition.parameter
    if parameter is None:
        raise InputError(f"{definition.label} has no parameter.")
    return Number(parameter.label, parameter.help, parameter.lowest, LARGEST_PARAMETER, slider=parameter.slider)


def edited(experiment: Experiment, changes: Mapping[str, Any]) -> Experiment:
    """A copy with `changes` applied: values by setting key, `parameter_key` or "table". Raises InputError."""
    before = experiment
    for key, value in changes.items():
        experiment = _with(experiment, key, value if key == "table" else declaration(key).check(value))
    if "curve" in changes and "dataset" not in changes:
        experiment = replace(experiment, dataset=CURVE)
    if before.version_1_data and any(before.value(key) != experiment.value(key) for key in _PREPARATION):
        experiment = replace(experiment, version_1_data=False)
    if before.log_derivative != experiment.log_derivative and "slope_range" not in changes:
        experiment = replace(experiment, slope_range=())
    if changes.get("weights") is not None and experiment.weights:
        if "hidden" not in changes:
            hidden = declaration("hidden").check([len(bias) for _, bias in experiment.weights[:-1]])
            experiment = replace(experiment, hidden=hidden)
    elif experiment.weights and _what_weights_suit(before) != _what_weights_suit(experiment):
        experiment = replace(experiment, weights=())
    return _reconciled(experiment)


def _what_weights_suit(experiment: Experiment) -> tuple[object, ...]:
    """Given weights last until the network takes another shape, or another start is asked for."""
    table = experiment.table_in_use
    data = (table.points.shape[1], table.task, table.target_count) if table else experiment.dataset
    softmax = experiment.output == "softmax"
    return data, experiment.features, experiment.hidden, softmax, experiment.init, experiment.seed


def validated(experiment: Experiment) -> Experiment:
    """An experiment that came from outside, put through every check."""
    parameters = {PARAMETER_PREFIX + key: value for key, value in experiment.parameters.items()}
    return edited(experiment, {key: experiment.value(key) for key in SETTINGS} | parameters)


def _with(experiment: Experiment, key: str, value: Any) -> Experiment:
    if key.startswith(PARAMETER_PREFIX):
        return replace(experiment, parameters=experiment.parameters | {key.removeprefix(PARAMETER_PREFIX): value})
    group, _, name = key.partition(".")
    return replace(experiment, **{group: replace(getattr(experiment, group), **{name: value}) if name else value})


def _reconciled(experiment: Experiment) -> Experiment:
    """Check the settings that depend on each other, and drop what points at something now gone."""
    for formula in experiment.formulas:
        lookup.definition(formula)
    for key in FUNCTION_SETTINGS:
        value = experiment.value(key)
        known = (*experiment.function_keys, *((SAME,) if key == "layer_activations" else ()))
        found = _known(value, known) if isinstance(value, str) else tuple(_known(each, known) for each in value)
        if found != value:
            experiment = _with(experiment, key, declaration(key).check(found))
    if experiment.dataset == OWN_DATA and experiment.table is None:
        raise InputError("There is no table of your own yet. Open one first.")
    if len(experiment.map_inputs) == 1:
        raise InputError("Map inputs takes two inputs, or none for the two most informative.")
    if experiment.log_derivative and min(experiment.slope_range, default=1) <= 0:
        raise InputError("On a log axis, both ends of the slope range must be above 0.")

    hidden, linked = experiment.hidden, experiment.linked
    link_holds = len(linked) == 2 and linked[0] <= len(hidden) and linked[1] <= hidden[linked[0] - 1]
    return replace(
        experiment,
        linked=linked if link_holds else (),
        layer_activations=experiment.layer_activations[: len(hidden)],
        features=tuple(name for name in FEATURES if name in experiment.features),
        parameters={
            key: value
            for key, value in experiment.parameters.items()
            if (key in BUILT_IN or key in experiment.formulas) and value != lookup.activation(key).parameter
        },
    )


def _known(name: str, keys: tuple[str, ...]) -> str:
    if name in keys:
        return name
    if canonical(name) in keys:
        return canonical(name)
    raise unknown("activation", name, keys)
