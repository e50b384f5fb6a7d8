"""What happened in a deep stack, in words."""

from collections.abc import Mapping, Sequence

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import RELU
from activation_lab.core.analysis.collapse import Collapse
from activation_lab.core.analysis.depth import Flow
from activation_lab.core.analysis.depth_verdict import FADED, GROWN, Outcome, judge_gradient, zero_signal_layer

from .functions import function_name
from .grammar import counted, listed
from .numbers import show, show_unrounded

COLLAPSE_OVERFLOWS = "Even 64-bit numbers overflow here. Lower the gain, the number of layers or Linear’s slope."
_VERBS: dict[Outcome, str] = {
    "lost": "is lost",
    "cut": "is cut to 0",
    "varies": "varies widely",
    "vanishes": "vanishes",
    "fades": "fades",
    "holds": "holds",
    "grows": "grows",
    "explodes": "explodes",
}
_MOST_TOLD_IN_FULL = 4
_LARGEST_ROUNDING_ERROR = 1e-9


def gradient_verb(flow: Flow) -> str:
    return _VERBS[judge_gradient(flow).outcome]


def signal_ending(flow: Flow) -> str:
    """Why the signal's line ends before the last layer; empty if it does not."""
    if flow.overflow_layer:
        return f"overflows at layer {flow.overflow_layer}"
    if flow.undefined_layer:
        return f"has no value or slope at layer {flow.undefined_layer}"
    layer = zero_signal_layer(flow)
    return f"is 0 from layer {layer}" if layer else ""


def _gradient_in_full(flow: Flow) -> str:
    verdict, factor = judge_gradient(flow), flow.gradient_factor
    verb = _VERBS[verdict.outcome]
    if flow.gradient_overflow_layer:
        return (
            f"{verb}, and overflows at layer {flow.gradient_overflow_layer}; "
            f"its signal stays within {show(flow.largest)}"
        )
    if verdict.outcome == "cut":
        cut = f"cut to 0 at layer {verdict.last_layer}"
        if verdict.largest >= GROWN:
            return f"grows to {show(verdict.largest, 2)} and is then {cut}"
        if verdict.last_size < FADED:
            return f"shrinks to {show(verdict.last_size, 2)} and is then {cut}"
        return f"is {cut}"
    if verdict.outcome == "varies":
        return f"{verb}, between {show(verdict.smallest, 2)} and {show(verdict.largest, 2)}"
    if verdict.outcome == "holds" or not factor:
        return verb
    step = f"÷{show_unrounded(1 / factor, 2)}" if factor < 1 else f"×{show_unrounded(factor, 2)}"
    return f"{verb}, {step} a layer"


def _in_full(flow: Flow) -> str:
    name = function_name(flow.activation)
    if flow.stopped_at:
        return f"{name} {signal_ending(flow)}, so no gradient comes back."
    return f"{name}’s gradient {_gradient_in_full(flow)}."


def describe_flows(flows: Sequence[Flow]) -> str:
    if not flows:
        return "Tick a function to send a signal through its layers."
    opening = f"Through {counted(len(flows[0].signal) - 1, 'layer')}"
    if len(flows) <= _MOST_TOLD_IN_FULL:
        return f"{opening}: " + " ".join(map(_in_full, flows))
    groups: dict[Outcome, list[str]] = {}
    for flow in flows:
        groups.setdefault(judge_gradient(flow).outcome, []).append(function_name(flow.activation))
    outcomes = "; ".join(f"{_VERBS[outcome]} with {listed(names)}" for outcome, names in groups.items())
    stops = [f"{function_name(flow.activation)} {signal_ending(flow)}." for flow in flows if flow.stopped_at]
    return " ".join([f"{opening}, the gradient {outcomes}.", *stops])


def describe_collapse(collapse: Collapse, linear: Activation, layers: int) -> str:
    name, outputs = function_name(linear), f"{collapse.deep.size:,} outputs"
    if layers == 1:
        return f"With {name}, one layer is y = Wx + b. Add layers, and they still multiply out into one."
    claim = f"With {name}, {layers} layers and their random biases multiply out into one: y = Wx + b."
    moral = "without a nonlinear activation, depth adds nothing."
    if not collapse.deep.any():
        return f"{claim}\n\nHere all {outputs} are 0, worked out either way."
    if collapse.error == 0:
        return f"{claim}\n\nAll {outputs} agree exactly: {moral}"
    difference = f"Over {outputs}, the largest difference is {show(collapse.error, 2)} of the largest output."
    if collapse.error > _LARGEST_ROUNDING_ERROR:
        return f"{claim}\n\n{difference}"
    return f"{claim}\n\n{difference} That is rounding: {moral}"


def describe_costs(costs: Mapping[Activation, float]) -> str:
    """From nanoseconds per value, which include ReLU's."""
    if not costs:
        return "How long does each function take on this machine?"
    relu, slowest = Activation(RELU), max(costs, key=costs.__getitem__)
    words = f"Here ReLU takes {show(costs[relu], 2)} ns a value."
    if slowest == relu:
        return words
    ratio = show_unrounded(costs[slowest] / costs[relu], 2)
    return f"{words} The slowest measured is {function_name(slowest)}, at {ratio} times that."
