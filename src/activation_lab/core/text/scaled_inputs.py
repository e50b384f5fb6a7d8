"""Words for inputs that the network gets scaled, so that no number passes for one in the data's units."""

import math

from activation_lab.core.data.preprocessing import Data

from .numbers import show

_PLAIN_FEATURES = ("x1", "x2")


def scaling_word(data: Data) -> str:
    """Empty if the network gets the inputs as they are."""
    if data.as_pixels:
        return "scaled"
    return "standardised" if data.standardised else ""


def scaled(data: Data, noun: str) -> str:
    """Such as "standardised inputs", or just "inputs"."""
    return f"{scaling_word(data)} {noun}".lstrip()


def input_name(data: Data, index: int, longest: int | None = None) -> str:
    """What the network is fed. A feature such as x₁² is worked out after the scaling."""
    label = data.feature_labels[index][:longest]
    if scaling_word(data) and data.features and data.features[index] not in _PLAIN_FEATURES:
        return f"{label} of the {scaled(data, 'inputs')}"
    return scaled(data, label)


def scaling_formula(data: Data) -> str:
    """Such as "(x − 2) / 3", for data with one input that is scaled and fed by itself. Otherwise empty."""
    mean, scale = float(data.input_mean[0]), float(data.input_scale[0])
    if not scaling_word(data) or data.features != ["x1"] or math.isinf(scale):
        return ""
    # A mean that is large beside the spread needs more digits.
    digits = min(3 + max(math.ceil(math.log10(abs(mean) / scale or 1)), 0), 15)
    name = data.table.input_names[0]
    centred = f"({name} {'+' if mean < 0 else '−'} {show(abs(mean), digits)})" if mean else name
    return f"{centred} / {show(scale)}"


def describe_linked_sliders(data: Data, on_inputs: bool) -> str:
    """`on_inputs` says that the neuron is in the first layer, with no norm between the inputs and its w and b."""
    words = "The sliders edit the linked neuron in the live network."
    if not (on_inputs and scaling_word(data)):
        return words
    if formula := scaling_formula(data):
        return f"{words} It gets {input_name(data, 0)}, {formula}, so −b/w is in those units and not the data’s."
    return f"{words} It gets {scaled(data, 'inputs')}, so −b/w is not in the data’s units."
