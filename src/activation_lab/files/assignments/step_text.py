"""The present set-up as a step of a lesson file."""

from typing import Any

import msgspec
import tomli_w

from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.core.errors import InputError
from activation_lab.model.editing import FUNCTION_SETTINGS
from activation_lab.model.experiment import SAME, SETTINGS, Experiment
from activation_lab.model.lab import Lab
from activation_lab.model.lessons.lesson import MOST_LESSON_EPOCHS

_OWN_TABLE = "A step cannot hold your own data. Choose a built-in data set, or give the lesson a table of its own."
_CHANGED_BY_HAND = "# The network was changed as it trained. This step trains afresh, with the last settings.\n"


def step_text(lab: Lab, page: str, panels: tuple[str, ...], probe: float | None) -> str:
    """To paste at the end of a lesson file, or under a title. Raises InputError."""
    experiment, usual = lab.experiment, Experiment()
    if experiment.table_in_use:
        raise InputError(_OWN_TABLE)
    changed = {key: experiment.value(key) for key in SETTINGS if experiment.value(key) != usual.value(key)}
    changed.pop("hidden_controls", None)
    if "curve" in changed:
        changed["dataset"] = experiment.dataset
    if page == "compare":
        changed["compare.rates"] = experiment.compare.rates
    changed |= _parameters(experiment, changed)
    step: dict[str, Any] = {"title": "A title", "text": "What to look at.", "page": page, "panels": panels}
    if probe is not None:
        step["probe"] = float(f"{probe:.6g}")
    if lab.progress.epoch:
        step["train"] = min(lab.progress.epoch, MOST_LESSON_EPOCHS)
    text = "[[step]]\n" + tomli_w.dumps(step)
    if changed:
        text += "\n[step.set]\n" + tomli_w.dumps(msgspec.to_builtins(changed))
    return _CHANGED_BY_HAND + text if lab.progress.marks else text


def _parameters(experiment: Experiment, changed: dict[str, Any]) -> dict[str, float]:
    """A lesson sets a parameter by its name, for all the functions that the step names."""
    values = [experiment.value(key) for key in FUNCTION_SETTINGS if "." not in key or key in changed]
    named = [key for value in values for key in ([value] if isinstance(value, str) else value) if key != SAME]
    found: dict[str, set[float]] = {}
    for function in map(experiment.function, named):
        if parameter := function.definition.parameter:
            found.setdefault(parameter.name, set()).add(function.parameter)
    found.setdefault("alpha", {experiment.function(LEAKY.name).parameter})
    wanted = {name: held for name, held in found.items() if held & set(experiment.parameters.values())}
    for name, held in wanted.items():
        if len(held) > 1:
            raise InputError(f"A step has one value of {name} for all its functions, and here they differ.")
    return {name: held.pop() for name, held in wanted.items()}
