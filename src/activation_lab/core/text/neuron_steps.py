"""One neuron's working, a step at a time, and how a unit with several weights comes to have one w."""

from typing import NamedTuple

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.network.inspection import Unit
from activation_lab.core.data.preprocessing import Data

from .layer_parts import NORM_NAMES
from .network import neuron_name
from .neuron import range_caption
from .numbers import show, show_unrounded
from .scaled_inputs import input_name, scaled, scaling_formula

_MOST_WEIGHTS_WRITTEN, _MOST_LETTERS_WRITTEN = 3, 16
"""With more, the sum would not fit its two lines."""


class NeuronStep(NamedTuple):
    """Each text comes in three lengths, the longest first."""

    texts: tuple[str, str, str]
    captions: tuple[str, str, str]
    is_value: bool
    """x, z and a are values; the steps between them are operations."""


def neuron_steps(neuron: Neuron, x: float) -> list[NeuronStep]:
    """x, × w, + b, z, f, a."""
    definition, output = neuron.activation.definition, float(neuron.a(x))
    function = (definition.symbol or definition.label) if definition.name in BUILT_IN else "f"
    span = range_caption(neuron)

    def value(symbol: str, number: str, *captions: str) -> NeuronStep:
        return NeuronStep(
            (f"{symbol} = {number}", f"{symbol} = {number}", number), (captions[0], captions[1], symbol), True
        )

    def operation(text: str, word: str, symbol: str) -> NeuronStep:
        return NeuronStep((text, text, text), (f"{word} {symbol}", symbol, symbol), False)

    return [
        value("x", show(x, 4), "input", "input"),
        operation(f"× {show(neuron.weight)}", "weight", "w"),
        operation(f"{'−' if neuron.bias < 0 else '+'} {show(abs(neuron.bias))}", "bias", "b"),
        value("z", show(float(neuron.z(x))), "z = wx + b", "wx + b"),
        NeuronStep((function, function, "f"), ("function f", "f", ""), False),
        value("a", show_unrounded(output), f"output, {span}" if span else "output", "output"),
    ]


def _sum(factors: list[float], names: list[str]) -> str:
    terms = [f"{'−' if each < 0 else '+'} {show(abs(each))}·{name}" for each, name in zip(factors, names, strict=True)]
    first = terms[0].replace(" ", "", 1).removeprefix("+")
    return " ".join([first, *terms[1:]])


def unit_as_neuron(unit: Unit, data: Data) -> str:
    architecture, options = unit.architecture, unit.architecture.options
    name, count = neuron_name(architecture, data, unit.layer + 1, unit.index), architecture.sizes[unit.layer]
    sources = [neuron_name(architecture, data, unit.layer, index) for index in range(count)]
    weights, w = architecture.unpack(unit.parameters)[unit.layer].weights[unit.index].tolist(), unit.neuron.weight
    sign, inputs = "−" if w < 0 else "", "inputs" if unit.layer else scaled(data, "inputs")
    if unit.normalised:
        shift = "; it has no shift, so b is 0" if options.norm == "rms" else " and b its shift"
        words = f"x is {name}’s weighted sum after {NORM_NAMES[options.norm]}. w is the norm’s scale{shift}."
    elif count == 1:
        words = f"{name} has one input, {sources[0] if unit.layer else input_name(data, 0)}, and w is its weight."
        if not unit.layer and (formula := scaling_formula(data)):
            words += (
                " In terms of the data, the x of these plots is " + formula.replace(" ", "\N{NO-BREAK SPACE}") + "."
            )
    elif count <= _MOST_WEIGHTS_WRITTEN and sum(map(len, sources)) <= _MOST_LETTERS_WRITTEN:
        opening = f"On {inputs}, " if inputs != "inputs" else ""
        squares = " + ".join(f"{show(abs(each))}²" for each in weights)
        words = (
            f"{opening}{name}’s sum {_sum(weights, sources)} is w·x, with w = {sign}√({squares}) = {show(w)} "
            f"and x = {_sum(unit.direction.tolist(), sources)}."
        )
    else:
        words = (
            f"{name} has {count} weights. w = {sign}√(the sum of their squares) = {show(w)}, "
            f"and x is its {inputs}, measured along their direction."
        )
    skips = options.skip and count == architecture.sizes[unit.layer + 1]
    after = [part for part, holds in (("a gate scales the output", options.gated), ("a skip is added", skips)) if holds]
    return f"{words} After f, {' and '.join(after)}." if after else words
