"""What a button that sets several things at once would change, in words."""

from collections.abc import Mapping
from typing import Any

from activation_lab.core.text.grammar import listed
from activation_lab.core.text.numbers import show

from .experiment import SETTINGS, Experiment
from .settings import Choice, Function, LayerWeights, Setting, Several, Switch


def _value_text(experiment: Experiment, setting: Setting, value: Any) -> str:
    if isinstance(setting, Several | LayerWeights) and not value:
        return "none"
    if isinstance(setting, Several):
        return ", ".join(_value_text(experiment, setting.item, each) for each in value)
    if isinstance(setting, Choice):
        return setting.options[value]
    if isinstance(setting, Switch):
        return "on" if value else "off"
    if isinstance(setting, Function):
        return experiment.function(value).label
    return value if isinstance(value, str) else show(value, 6)


def describe_changes(experiment: Experiment, changes: Mapping[str, Any]) -> str:
    """Settings that already have their value are left out."""
    parts = [
        f"{SETTINGS[key].label} to {_value_text(experiment, SETTINGS[key], value)}"
        for key, given in changes.items()
        if (value := SETTINGS[key].check(given)) != experiment.value(key)
    ]
    return f"This sets {listed(parts)}. Undo brings your own set-up back." if parts else ""
