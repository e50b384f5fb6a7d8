"""Words for the Kink lines view."""

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.analysis.network.kinks import KinkMap, Place, levels_of
from activation_lab.core.analysis.network.regions import plain_inputs

from .grammar import counted, listed
from .numbers import show
from .space import NOT_FINITE


def _crossing(function: Activation) -> str:
    properties, levels = properties_of(function), levels_of(function)
    where = " or ".join(map(show, levels))
    if len(properties.without_slope) > 3:
        return "at one of its function’s kinks or jumps"
    if properties.without_slope:
        kind = "kink" if not properties.jumps else "break" if properties.kinks else "jump"
        return f"{where}, {'the' if len(properties.without_slope) == 1 else 'a'} {kind}"
    return f"{where}, the {properties.landmark}" if properties.landmark in ("midpoint", "bend") else where


def describe_line(kinks: KinkMap, neuron: Place) -> str:
    column, unit = neuron
    function, name = kinks.functions[column - 1], f"Layer {column}, unit {unit + 1}"
    levels = levels_of(function)
    if not len(kinks.line(neuron)):
        return f"{name} has no line in view. Its z is below {show(levels[0])} wherever the map is shaded."
    return f"{name}: on its line, z is {_crossing(function)}. In the shaded part, z is below {show(levels[0])}."


def _regions(kinks: KinkMap) -> str:
    assert kinks.regions
    count, exact = kinks.regions.count, kinks.regions.exact
    if exact and count == 1:
        straight = ", so the boundary is straight" if kinks.answers == 2 and len(kinks.boundary) else ""
        return f"1 region in view: no neuron switches anywhere in it{straight}."
    said = f"{'' if exact else 'At least '}{counted(count, 'region')} in view; within each, no neuron switches"
    if not (kinks.continuous and len(kinks.boundary)):
        return f"{said} and the output’s z is linear in the inputs."
    meet = " or where three classes meet" if kinks.answers > 2 else ""
    return f"{said}. So the boundary’s edges are straight, and it turns only where it meets a neuron’s line{meet}."


def describe_kinks(kinks: KinkMap, drawn: list[Place]) -> str:
    if not kinks.finite:
        return NOT_FINITE
    if not kinks.neurons():
        straight = f" {_regions(kinks)}" if kinks.regions else " Any curve comes from a feature, a gate or a norm."
        return f"A straight function has no kink, so there are no lines.{straight}"
    if kinks.regions:
        return _regions(kinks)
    if not drawn:
        return "This layer’s function is straight, so it has no lines."
    crossings = list(dict.fromkeys(_crossing(kinks.functions[column - 1]) for column, _ in drawn))
    level = crossings[0] if len(crossings) == 1 else "at a kink of its function, or 0 if it has none"
    seen = sum(len(kinks.line(neuron)) > 0 for neuron in drawn)
    said = f"Each line is where a neuron’s z is {level}: {seen} of {len(drawn)} in view."
    options = kinks.architecture.options
    if kinks.only_functions_bend:
        if len(kinks.functions) == 1:
            return f"{said} They are straight, since z is a weighted sum of the inputs."
        return f"{said} The first layer’s are straight; deeper ones can be bent by the layers before."
    causes = {
        "the input features": not plain_inputs(kinks.plane),
        "the gates": options.gated,
        "the norm": options.norm in ("layer", "rms"),
    }
    cause = listed([words for words, present in causes.items() if present])
    return f"{said} Because of {cause}, the network need not be linear between them."
