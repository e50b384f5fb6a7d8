"""How a setting declares its label, help and allowed values, once, for every way of setting it.

A declaration is the annotation of a struct's field: `bias: Annotated[float, Number(...)] = 0.0`.
`check` takes a value as a file or a program gives it, or as text from a field or the command line.
"""

import math
import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any, get_type_hints

import numpy as np

from activation_lab.core.errors import InputError, unknown
from activation_lab.core.nn.initialisation import Weights
from activation_lab.core.text import numbers as numerals

_GROUPED = re.compile(r",|\d\.\d{3}\s*$")
"""In a count, neither 1,000 nor 1.000 must pass as 1."""


class Group(Enum):
    """What a setting acts on. The options, the settings panel and the rule for restarting all follow from it."""

    NEURON = "The plotted neuron"
    LEARNING = "Learning"
    NETWORK = "Network"
    DATA = "Data"
    MAP = "Map"
    PLOTS = "Plots"

    @property
    def restarts(self) -> bool:
        """Whether a change starts training again. Otherwise it applies to the network as it runs."""
        return self in (Group.NETWORK, Group.DATA)


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    group: Group | None = field(default=None, kw_only=True)
    """None for a setting that has no option of its own."""
    advanced: bool = field(default=False, kw_only=True)
    """Folded away in the settings panel until it is wanted."""
    short: str = field(default="", kw_only=True)
    """Its name where room is tight, as in a mark on the loss curve."""

    def check(self, value: Any) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False
    slider: tuple[float, float] | None = None
    """The part of the range that a slider covers, if not all of it."""
    log: bool = False
    """A slider moves by factors, not by amounts."""

    def check(self, value: Any) -> float:
        if isinstance(value, str):
            if self.whole and _GROUPED.search(value):
                raise InputError(f"{self.label} is a whole number. Type {value.strip()[:40]!r} without its separator.")
            try:
                value = numerals.read(value)
            except InputError as error:
                raise InputError(f"{self.label}: {error}") from None
        real = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (real and self.low <= value <= self.high and (not self.whole or value == math.floor(value))):
            kind = "a whole number" if self.whole else "a number"
            limits = f"from {numerals.show(self.low, 10)} to {numerals.show(self.high, 10)}"
            given = f"{value:.10g}" if isinstance(value, float) else repr(value)[:40]
            raise InputError(f"{self.label} must be {kind} {limits}, not {given}.")
        return int(value) if self.whole else float(value) + 0.0


@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, str]
    """Each allowed value, with its label."""

    def check(self, value: Any) -> str:
        name = canonical(str(value)) if isinstance(value, str | int) else ""
        if name not in self.options:
            raise unknown(self.label.lower(), value, self.options)
        return name


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, value: Any) -> bool:
        if str(value).lower() not in ("true", "false"):
            raise InputError(f"{self.label} must be true or false, not {str(value)[:40]!r}.")
        return str(value).lower() == "true"


@dataclass(frozen=True)
class Text(Setting):
    longest: int = 500

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise InputError(f"{self.label} must be text of at most {self.longest} characters.")
        # Half of a character, as from a terminal with another encoding, could never be saved.
        return value.encode(errors="replace").decode().strip()


@dataclass(frozen=True)
class Function(Text):
    """A built-in's name, or the text of one of the experiment's formulas."""


@dataclass(frozen=True)
class Several(Setting):
    item: Setting
    most: int
    fewest: int = 0
    distinct: bool = False

    def check(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = value.strip(" ()[]").replace(",", " ").split()
        items = list(value) if isinstance(value, Iterable) else [value]
        if not self.fewest <= len(items) <= self.most:
            raise InputError(f"{self.label} takes {self.fewest} to {self.most} values, not {len(items)}.")
        checked = tuple(self.item.check(item) for item in items)
        return tuple(dict.fromkeys(checked)) if self.distinct else checked


@dataclass(frozen=True)
class AxisRange(Several):
    """Its two ends, or nothing for an axis that fits itself."""

    item: Setting = Number("An axis’s end", "", -1e12, 1e12)
    most: int = 2

    def check(self, value: Any) -> tuple[Any, ...]:
        ends = super().check(value)
        if ends and not ends[0] < ends[-1]:
            raise InputError(f"{self.label} takes two numbers, the lower first, such as -4, 4.")
        return ends


@dataclass(frozen=True)
class LayerWeights(Setting):
    """[(W, b), …]: for each layer, a row of weights for each unit, and its biases."""

    most_layers: int
    largest: float

    def check(self, value: Any) -> Weights:
        shape = f"{self.label} must be a list of (W, b), with a row of W and an entry of b for each unit"
        try:
            layers = [(np.array(weights, np.float64, ndmin=2), np.array(bias, np.float64)) for weights, bias in value]
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"{shape}.") from None
        if len(layers) > self.most_layers:
            raise InputError(f"{self.label} has {len(layers)} layers; the most is {self.most_layers}.")
        for number, (weights, bias) in enumerate(layers, start=1):
            if weights.ndim != 2 or bias.shape not in ((), weights.shape[:1]):
                raise InputError(f"{shape}. In layer {number}, W has the shape {weights.shape} and b {bias.shape}.")
            if not ((np.abs(weights) <= self.largest).all() and (np.abs(bias) <= self.largest).all()):
                raise InputError(f"{self.label} must be numbers within ±{self.largest:g}. Layer {number}’s are not.")
        return tuple(
            (tuple(map(tuple, weights.tolist())), tuple(np.broadcast_to(bias, len(weights)).tolist()))
            for weights, bias in layers
        )


def canonical(name: str) -> str:
    """A name as people type it ("Leaky ReLU", "three-blobs") in the form that settings store."""
    return name.strip().lower().replace("-", "_").replace(" ", "_")


@cache
def declarations(struct: type) -> dict[str, Setting]:
    """Every setting of a struct by its key. Those of a nested group have keys like "depth.layers"."""
    found: dict[str, Setting] = {}
    for name, hint in get_type_hints(struct, include_extras=True).items():
        if hasattr(hint, "__metadata__"):
            found[name] = hint.__metadata__[0]
        elif hasattr(hint, "__struct_fields__"):
            found |= {f"{name}.{key}": setting for key, setting in declarations(hint).items()}
    return found
