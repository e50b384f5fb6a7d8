"""What a gated unit does on the data, in words."""

from activation_lab.core.analysis.network.gate import GatedUnit

from .grammar import counted
from .layer_parts import gated_name
from .numbers import percent, show


def describe_gate(unit: GatedUnit, name: str) -> str:
    skip = " before its skip" if unit.skips else ""
    opening = f"{gated_name(unit.activation)}: {name} gives {unit.activation.label}(z) × g{skip}."
    if unit.negative_share is None:
        return f"{opening} It has no finite value on the training points."
    points = counted(len(unit.z), "training point")
    if not unit.largest:
        return f"{opening} On {points} that product is always 0."
    span = f"On {points} that product runs from {show(unit.output.min(), 2)} to {show(unit.output.max(), 2)}."
    if not unit.negative_share:
        return f"{opening} {span} g is never negative there, so it only scales the function."
    return f"{opening} {span} g is negative on {percent(unit.negative_share, 0)} of them, which flips the sign of f(z)."
