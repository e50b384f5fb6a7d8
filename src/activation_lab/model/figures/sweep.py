"""One number moved through a range, as a slider would move it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from activation_lab.core.activations import lookup
from activation_lab.core.errors import InputError, unknown
from activation_lab.model.editing import declaration, edited
from activation_lab.model.experiment import PARAMETER_PREFIX, SETTINGS, Experiment, parameter_key
from activation_lab.model.lab import Lab
from activation_lab.model.options import PARAMETER_NAMES, with_options
from activation_lab.model.settings import Number, Several

NEURON_KEYS = ("weight", "bias")
_NUMBERS = tuple(key for key, setting in SETTINGS.items() if isinstance(setting, Number))
_FORM = "A sweep is written NAME=FROM:TO, such as bias=-4:4"


@dataclass(frozen=True)
class Sweep:
    key: str
    """A setting's key, a parameter's name or key, or a list's key and a place in it, as in softmax.logits.2."""
    start: float
    end: float

    def __str__(self) -> str:
        return f"{self.key}={self.start!r}:{self.end!r}"

    def values(self, count: int, experiment: Experiment) -> list[float]:
        """From start to end, slowing at both so that a loop turns smoothly. They are short enough to read."""
        number = swept_number(self.key, experiment)
        by_factors = number.log and min(self.start, self.end) > 0
        values = []
        for index in range(1, count - 1):
            share = (1 - math.cos(math.pi * index / (count - 1))) / 2
            if by_factors:
                value = self.start * (self.end / self.start) ** share
                step = value * abs(math.log(self.end / self.start)) / 200
            else:
                value, step = self.start + (self.end - self.start) * share, abs(self.end - self.start) / 200
            value = round(value, 0 if number.whole else -math.floor(math.log10(max(step, 1e-300))))
            values.append(number.check(min(max(value, min(self.start, self.end)), max(self.start, self.end))))
        return [self.start, *values, self.end]

    def applied(self, lab: Lab, value: float) -> Lab:
        experiment = lab.experiment
        if self.key in NEURON_KEYS and (unit := lab.linked_unit()):
            return lab.with_parameters(unit.edited(**{self.key: value}))
        if self.key in PARAMETER_NAMES:
            return lab.changed_to(with_options(experiment, {self.key: value}))
        if item := _list_item(self.key):
            items = list(experiment.value(item[0]))
            items[item[1]] = value
            return lab.changed_to(edited(experiment, {item[0]: items}))
        return lab.changed_to(edited(experiment, {self.key: value}))


def read_sweep(given: Any, experiment: Experiment) -> Sweep:
    """From "bias=-4:4", ("bias", -4, 4) or {"bias": (-4, 4)}."""
    if isinstance(given, Mapping) and len(given) == 1:
        name, ends = next(iter(given.items()))
    elif isinstance(given, tuple | list) and given:
        name, *ends = given
    else:
        name, _, text = str(given).rpartition("=")
        ends = text.split(":")
    if not (name and isinstance(ends, tuple | list) and len(ends) == 2):
        raise InputError(f"{_FORM}, not {str(given)[:40]!r}.")
    key = _full_key(str(name).strip(), experiment)
    number = swept_number(key, experiment)
    start, end = map(number.check, ends)
    if start == end:
        raise InputError(f"A sweep needs two different ends, and both are {start:g}.")
    return Sweep(key, start, end)


def swept_number(key: str, experiment: Experiment) -> Number:
    """Its label and its limits. Raises InputError if `key` does not name a number."""
    if key in PARAMETER_NAMES:
        # The functions whose parameter this name sets are those that a change of it reaches.
        first, second = (with_options(experiment, {key: value}) for value in (1, 2))
        owner = next(each for each in first.function_keys if first.function(each) != second.function(each))
        key = parameter_key(owner)
    if item := _list_item(key):
        several, count = SETTINGS[item[0]], len(experiment.value(item[0]))
        assert isinstance(several, Several) and isinstance(several.item, Number)
        if not 0 <= item[1] < count:
            raise InputError(f"{several.label}: there is no number {item[1] + 1} in a list of {count}.")
        each = several.item
        return Number(f"{several.label}, number {item[1] + 1}", each.help, each.low, each.high, each.whole, each.slider)
    setting = declaration(key)
    if not isinstance(setting, Number):
        raise InputError(f"{setting.label} is not one number, so it cannot be swept.")
    return setting


def parameters_in_use(experiment: Experiment) -> list[str]:
    """The keys of the parameters of the plotted functions and of the network's."""
    functions = dict.fromkeys((experiment.activation, *experiment.overlays, *experiment.layer_keys))
    return [parameter_key(key) for key in functions if lookup.definition(key).parameter]


def _list_item(key: str) -> tuple[str, int] | None:
    """The list's key and the index, if `key` names one of a list of numbers."""
    name, _, place = key.rpartition(".")
    setting = SETTINGS.get(name)
    if isinstance(setting, Several) and isinstance(setting.item, Number):
        with suppress(ValueError):
            return name, int(place) - 1
    return None


def _full_key(name: str, experiment: Experiment) -> str:
    """A page's setting may go without its page's name, where only one page has it."""
    if name.startswith(PARAMETER_PREFIX):
        return name
    name = name.replace("-", "_")
    if name in (*SETTINGS, *PARAMETER_NAMES) or _list_item(name):
        return name
    own = experiment.function().definition.parameter
    if own and name in (own.name, own.symbol):
        return parameter_key(experiment.activation)
    matches = [key for key in _NUMBERS if key.endswith(f".{name}")]
    if len(matches) != 1:
        raise unknown("number to sweep", name, (*_NUMBERS, *PARAMETER_NAMES))
    return matches[0]
