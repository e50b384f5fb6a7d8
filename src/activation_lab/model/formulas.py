"""Adding, rewriting and removing the user's formulas, wherever they are in use."""

from typing import Any

from .editing import FUNCTION_SETTINGS
from .experiment import SAME, Experiment, parameter_key


def rewritten(experiment: Experiment, old: str | None, new: str) -> dict[str, Any]:
    """The changes that choose `new`, and put it in every place of `old`, or else at the end of the list."""
    if old not in experiment.formulas:
        return {"formulas": (*experiment.formulas, new), "activation": new}
    changes = {key: _swapped(experiment.value(key), old, new) for key in ("formulas", *FUNCTION_SETTINGS)}
    if old in experiment.parameters and experiment.function(new).definition.parameter:
        changes[parameter_key(new)] = experiment.parameters[old]
    return changes | {"activation": new}


def removed(experiment: Experiment, old: str) -> dict[str, Any]:
    """The changes that take it out of every list. If it was chosen, the first function takes over."""
    stand_ins = {"activation": Experiment().activation, "layer_activations": SAME}
    return {key: _swapped(experiment.value(key), old, stand_ins.get(key)) for key in ("formulas", *FUNCTION_SETTINGS)}


def _swapped(value: str | tuple[str, ...], old: str | None, new: str | None) -> object:
    if isinstance(value, str):
        return new if value == old else value
    return tuple(filter(None, (new if each == old else each for each in value)))
