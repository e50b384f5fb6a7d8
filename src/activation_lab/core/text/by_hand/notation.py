"""A line of working, and the names and numbers that lines are made of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.analysis.network.by_hand import LayerWorking, Working
from activation_lab.core.analysis.network.by_hand_steps import WorkingPlan
from activation_lab.core.arrays import Floats
from activation_lab.core.text.network import neuron_name
from activation_lab.core.text.numbers import show, show_unrounded, subscript


@dataclass(frozen=True)
class WrittenLine:
    """name = symbols = numbers = result. Either of the middle two may be empty."""

    name: str
    symbols: str
    numbers: str
    result: str

    def __str__(self) -> str:
        return " = ".join(filter(None, (self.name, self.symbols, self.numbers, self.result)))


@dataclass(frozen=True)
class Written:
    title: str
    lines: Sequence[WrittenLine]
    finding: str
    advice: str = ""


@dataclass(frozen=True)
class Notation:
    working: Working
    plan: WorkingPlan
    digits: int

    def number(self, value: float) -> str:
        return show(float(value), self.digits)

    def factor(self, value: float | Floats) -> str:
        """In brackets if it is negative."""
        return _bracketed(self.number(float(value)))

    def output(self, value: float) -> str:
        """As a factor, with the digits that 1 − value needs."""
        near_limit = math.isfinite(value) and 0.9 < abs(value) < 1
        return _bracketed(show_unrounded(float(value), self.digits)) if near_limit else self.factor(value)

    def product(self, *values: float) -> str:
        return " · ".join(map(self.factor, values))

    def line(self, name: str, symbols: str, numbers: str, value: float) -> WrittenLine:
        result = self.number(value)
        # The network takes a safer route than the written one where that overflows.
        pointless = numbers in (result, f"({result})") or "∞" in numbers or "undefined" in numbers
        return WrittenLine(name, symbols, "" if pointless else numbers, result)

    def neuron(self, column: int, unit: int) -> str:
        return neuron_name(self.working.architecture, self.working.data, column, unit)

    def signal(self, column: int, unit: int) -> str:
        """The symbol for what a neuron passes on."""
        if column:
            return f"a({self.neuron(column, unit)})"
        return f"x{subscript(unit + 1)}" if len(self.working.inputs) > 1 else "x"

    def numbered(self, letter: str, unit: int) -> str:
        """An output's symbol, which needs no number if there is only one."""
        return letter + subscript(unit + 1) if len(self.working.targets) > 1 else letter

    def terms(self, column: int, symbols: Sequence[str], first: Floats, second: Floats) -> tuple[str, str]:
        """A sum of products over a column's units, in symbols and in numbers. `symbols` are for the units shown."""
        shown = self.plan.shown[column]
        numbers = [self.product(first[unit], second[unit]) for unit in shown]
        if len(shown) == len(first):
            return " + ".join(symbols), " + ".join(numbers)
        rest = first[: shown.start] @ second[: shown.start] + first[shown.stop :] @ second[shown.stop :]
        return " + ".join([*symbols, more(len(first) - len(shown))]), " + ".join([*numbers, self.factor(rest)])


def more(count: int) -> str:
    return f"({count:,}\N{NO-BREAK SPACE}more)"


def function_symbol(layer: LayerWorking) -> str:
    if layer.activation is None:
        return "softmax"
    definition = layer.activation.definition
    return definition.symbol or definition.label if definition.name in BUILT_IN else "f"


def parameter_symbol(layer: LayerWorking) -> str:
    """Of the function's parameter. Softplus calls its own β, as a norm does its shift."""
    parameter = layer.activation.definition.parameter if layer.activation else None
    symbol = parameter.symbol if parameter else ""
    return f"{symbol}(f)" if layer.norm and symbol in ("β", "γ") else symbol


def _bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text
