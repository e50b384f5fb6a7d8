"""What a neuron's settings do, in one line."""

import math

from activation_lab.core.activations.neuron import Neuron

from .numbers import show


def weighted_sum(neuron: Neuron, x: str = "x") -> str:
    sign = "−" if neuron.bias < 0 else "+"
    return f"{show(neuron.weight)}{x} {sign} {show(abs(neuron.bias))}"


def describe(neuron: Neuron) -> str:
    weight, centre, name = neuron.weight, neuron.centre, neuron.activation.definition.centre
    if centre is None:
        return (
            f"With w = 0 the input is ignored: a is {show(float(neuron.a(0.0)))} everywhere, the slope is 0, "
            f"and there is no {name}."
        )
    if (weight, neuron.bias) == (1, 0):
        return f"This is the plain function. Drag Bias to slide its {name} sideways, and Weight to {_sharpen(neuron)}."
    place = f"The {name} stays at x = 0 because b is 0."
    if centre:
        place = (
            f"Bias {show(neuron.bias)} moves the {name} {'right' if centre > 0 else 'left'}, to −b/w = {show(centre)}."
        )
    return f"{place} Weight {show(weight)} {_weight_effect(neuron)}."


def _has_slope(neuron: Neuron) -> bool:
    return 0 < abs(neuron.properties.peak[1]) < math.inf


def _sharpen(neuron: Neuron) -> str:
    return "make it steeper" if _has_slope(neuron) else "squeeze or mirror it"


def _weight_effect(neuron: Neuron) -> str:
    size = abs(neuron.weight)
    effects = ["mirrors the curve, so a larger bias now moves it right"] if neuron.weight < 0 else []
    if size != 1 and neuron.properties.peak[1]:
        effects.insert(0, f"makes it {show(size)} times as steep")
    if not effects:
        return "leaves its shape as it is"
    steepest = f"; the steepest slope is {show(neuron.steepest)}" if _has_slope(neuron) else ""
    return " and ".join(effects) + steepest
