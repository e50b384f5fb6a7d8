"""What happened in a deep stack, in words."""

from collections.abc import Sequence

from activation_lab.core.analysis.depth import Flow

from .grammar import listed
from .numbers import show

# By the gradient's size at the input, where it left the last layer with size 1.
_FATES = ((1e-3, "vanishes"), (0.1, "fades"), (10.0, "holds"), (1e3, "grows"))
_MOST_TOLD_IN_FULL = 4


def fate(flow: Flow) -> str:
    """What becomes of the gradient, as a verb."""
    if flow.stopped_at:
        return "is lost"
    if flow.gradient_factor == 0:
        return "is exactly 0"
    ratio = flow.gradient_ratio
    return next((word for limit, word in _FATES if ratio is not None and ratio < limit), "explodes")


def stop_words(flow: Flow) -> str:
    """Why the signal did not reach the last layer; empty if it did."""
    if flow.overflow_layer:
        return f"overflows at layer {flow.overflow_layer}"
    return f"has no value at layer {flow.undefined_layer}" if flow.undefined_layer else ""


def _in_full(flow: Flow) -> str:
    name, factor = flow.activation.label, flow.gradient_factor
    if flow.stopped_at:
        return f"{name} {stop_words(flow)}, so no gradient comes back."
    if flow.gradient_overflow_layer:
        detail = f", and overflows at layer {flow.gradient_overflow_layer}"
        detail = f"{detail}; its signal stays within {show(flow.largest)}"
    elif not factor or fate(flow) == "holds":
        detail = ""
    else:
        detail = f", ÷{show(1 / factor, 2)} a layer" if factor < 1 else f", ×{show(factor, 2)} a layer"
    return f"{name}’s gradient {fate(flow)}{detail}."


def finding(flows: Sequence[Flow]) -> str:
    if not flows:
        return "Tick a function to send a signal through its layers."
    layers = len(flows[0].signal) - 1
    opening = f"Through {layers} layer{'s' * (layers > 1)}"
    if len(flows) <= _MOST_TOLD_IN_FULL:
        return f"{opening}: " + " ".join(map(_in_full, flows))
    groups: dict[str, list[str]] = {}
    for flow in flows:
        groups.setdefault(fate(flow), []).append(flow.activation.label)
    fates = "; ".join(f"{word} with {listed(names)}" for word, names in groups.items())
    stops = [f"{flow.activation.label} {stop_words(flow)}." for flow in flows if flow.stopped_at]
    return " ".join([f"{opening}, the gradient {fates}.", *stops])
