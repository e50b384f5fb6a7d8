"""What is said about a function and about the neuron that is plotted."""

import math

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.activations.properties import SATURATED_BELOW, Landmark, Properties, Span
from activation_lab.core.analysis.curves.curve_sampling import QUANTITY_NAMES, Quantity, quantity_of

from .grammar import listed
from .numbers import show, show_unrounded

_FRACTIONS = {0.1: "a tenth", 0.2: "a fifth", 0.25: "a quarter"}
SATURATED_SLOPE = f"under {_FRACTIONS[SATURATED_BELOW]} of its peak"
"""Completes "its slope is …"."""

_LANDMARKS: dict[Landmark, str] = {
    "jump": "jump",
    "kink": "kink",
    "zero": "zero",
    "midpoint": "midpoint",
    "bend": "bend",
    "point": "point z = 0",
}
_MOST_LEVELS = 4


def _factor(value: float) -> str:
    """A weight of 1.0004 is not shown as the 1 that would change nothing."""
    return show_unrounded(value) if show(abs(value)) == "1" else show(value)


def weighted_sum(neuron: Neuron, x: str = "x") -> str:
    """As it would be written by hand: x, not 1x + 0."""
    if not neuron.weight:
        return show(neuron.bias)
    weight = _factor(neuron.weight)
    # Run together, 1e−5x would read as a subtraction.
    term = {1.0: "", -1.0: "−"}.get(neuron.weight, f"{weight}·" if "e" in weight else weight) + x
    return f"{term} {'−' if neuron.bias < 0 else '+'} {show(abs(neuron.bias))}" if neuron.bias else term


def range_text(properties: Properties) -> str:
    """Empty if the range is not established."""
    values = properties.range
    if values is None:
        return ""
    if isinstance(values, Span):
        low, high = values.low, values.high
        digits = next((count for count in range(3, 17) if show(low.value, count) != show(high.value, count)), 3)
        ends = f"{show(low.value, digits)}, {show(high.value, digits)}"
        return f"{'[' if low.reached else '('}{ends}{']' if high.reached else ')'}"
    return "{" + ", ".join(map(show, values[:_MOST_LEVELS])) + (", …}" if len(values) > _MOST_LEVELS else "}")


def range_caption(neuron: Neuron) -> str:
    """Of the neuron's output, which with w = 0 is one value."""
    if neuron.weight:
        text = range_text(neuron.properties)
    else:
        value = float(neuron.a(0.0))
        text = f"{{{show_unrounded(value)}}}" if math.isfinite(value) else ""
    return f"range {text}" if text else ""


def centre_label(neuron: Neuron, centre: float) -> str:
    landmark = neuron.properties.landmark
    return f"{'z = 0 at' if landmark == 'point' else _LANDMARKS[landmark]} −b/w = {show(centre)}"


def peak_label(neuron: Neuron, with_weight: bool) -> str:
    """For the plot of da/dx, or else that of f′(z)."""
    properties = neuron.properties
    peak, reached = properties.peak[1], properties.peak_approached_at is None
    if not with_weight and neuron.weight != 1:
        return f"f\N{HAIR SPACE}′(z) {'peaks at' if reached else 'approaches'} {show(peak)}"
    working = f"{show(peak)}·w = " if abs(peak - 1) > 1e-9 and neuron.weight != 1 else ""
    return f"{'steepest slope' if reached else 'slope approaches'} {working}{show(neuron.steepest)}"


def describe(neuron: Neuron, normalised: bool = False) -> str:
    """What the weight and the bias do, in one line."""
    weight, centre, name = neuron.weight, neuron.centre, _LANDMARKS[neuron.properties.landmark]
    if not weight:
        value = float(neuron.a(0.0))
        if not math.isfinite(value):
            return f"With w = 0 the input is ignored, and the function has no finite value at z = {show(neuron.bias)}."
        return f"With w = 0 the input is ignored: a is {show_unrounded(value)} everywhere, and the slope is 0."
    if neuron.properties.linear and not neuron.properties.peak[1]:
        return f"This function is {show(float(neuron.a(0.0)))} everywhere, so Weight and Bias change nothing."
    if centre is None:
        return f"Weight {show(weight)} is so small that the {name} is too far away to show."
    if (weight, neuron.bias) == (1, 0):
        if normalised:
            return "The norm’s scale is 1 and nothing shifts it, so z is the normalised sum itself."
        change = "make it steeper" if _has_slope(neuron) else "squeeze or mirror it"
        return f"This is the plain function. Drag Bias to slide its {name} sideways, and Weight to {change}."
    place = f"The {name} stays at x = 0 because b is 0."
    if neuron.bias:
        side = "right" if (neuron.bias < 0) == (weight > 0) else "left"
        place = f"Bias {show(neuron.bias)} moves the {name} {side}, to −b/w = {show(centre)}."
    return f"{place} Weight {_factor(weight)} {_weight_effect(neuron)}."


def _has_slope(neuron: Neuron) -> bool:
    return 0 < abs(neuron.properties.peak[1]) < math.inf


def _weight_effect(neuron: Neuron) -> str:
    size, properties = abs(neuron.weight), neuron.properties
    effects = ["mirrors the curve, so a larger bias now moves it right"] if neuron.weight < 0 else []
    if size != 1 and _has_slope(neuron):
        effects.insert(0, f"makes it {_factor(size)} times as steep")
    elif size != 1 and (properties.peak[1] or properties.breaks != (0,)):
        effects.insert(0, f"{'squeezes' if size > 1 else 'stretches'} it sideways")
    if not effects:
        return "leaves its shape as it is"
    if not _has_slope(neuron):
        return " and ".join(effects)
    steepest = "the steepest slope is" if properties.peak_approached_at is None else "the slope approaches"
    return f"{' and '.join(effects)}; {steepest} {show(neuron.steepest)}"


def curve_sentence(neuron: Neuron, quantity: Quantity, low: float, high: float, probe: float | None) -> str:
    """For a screen reader: the function's plot or the derivative's, between two values of x."""
    name, places = QUANTITY_NAMES[quantity], [low, (low + high) / 2, high] if probe is None else [probe]
    heights = quantity_of(neuron, quantity)(neuron.z(places)).tolist()
    values = listed([f"{show(height)} at x = {show(x, 4)}" for x, height in zip(places, heights, strict=True)])
    if probe is not None:
        return f"{name} is {values}."
    return f"For {neuron.activation.label} of z = {weighted_sum(neuron)}, {name} is {values}."
