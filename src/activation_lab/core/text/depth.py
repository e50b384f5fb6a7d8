"""What happened in a deep stack, in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import RELU
from activation_lab.core.analysis.depth.collapse import Collapse, collapses
from activation_lab.core.analysis.depth.stack import Flow
from activation_lab.core.analysis.depth.verdict import (
    FADED,
    GROWN,
    Outcome,
    is_worse,
    judge_gradient,
    loses_small_signals,
    signal_explodes,
    zero_signal_layer,
)
from activation_lab.core.nn.architecture import NORMS, PLAIN, LayerOptions

from .functions import function_name
from .grammar import counted, listed
from .layer_parts import added_parts
from .numbers import show, show_unrounded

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


def _in_full(flow: Flow, plain: Flow | None) -> str:
    name = function_name(flow.activation)
    before = f" (plain: {gradient_verb(plain)})" if plain else ""
    if flow.stopped_at:
        return f"{name} {signal_ending(flow)}, so no gradient comes back{before}."
    words = f"{name}’s gradient {_gradient_in_full(flow)}{before}."
    if signal_explodes(flow) and not flow.gradient_overflow_layer:
        return f"{words} Its signal explodes to {show(flow.signal[-1], 2)}."
    return words


def _names(flows: Iterable[Flow]) -> str:
    return listed([function_name(flow.activation) for flow in flows])


def _in_brief(flows: Sequence[Flow]) -> str:
    groups: dict[Outcome, list[Flow]] = {}
    for flow in flows:
        groups.setdefault(judge_gradient(flow).outcome, []).append(flow)
    outcomes = "; ".join(f"{_VERBS[outcome]} with {_names(group)}" for outcome, group in groups.items())
    sentences = [f"the gradient {outcomes}."]
    sentences += [f"{function_name(flow.activation)} {signal_ending(flow)}." for flow in flows if flow.stopped_at]
    if exploding := list(filter(signal_explodes, flows)):
        sentences.append(f"The signal explodes with {_names(exploding)}.")
    return " ".join(sentences)


def _remarks(flows: Sequence[Flow], plain: Sequence[Flow]) -> list[str]:
    remarks = []
    if worse := [flow for flow, before in zip(flows, plain, strict=False) if is_worse(flow, before)]:
        remarks.append(f"For {_names(worse)} that is worse than the plain stack.")
    if halving := list(filter(loses_small_signals, flows)):
        verb, pronoun = ("halves", "it") if len(halving) == 1 else ("halve", "them")
        remarks.append(
            f"{_names(halving)} {verb} a small signal but not a large one, so a plain stack is unstable. "
            f"Transformers use {pronoun} with layer norm and skip connections: try both."
        )
    return remarks


def describe_flows(flows: Sequence[Flow], plain: Sequence[Flow] = ()) -> str:
    """`plain` has the same functions with no norm and no skips, for comparison."""
    if not flows:
        return "Tick a function to send a signal through its layers."
    opening = f"Through {counted(len(flows[0].signal) - 1, 'layer')}"
    if parts := added_parts(flows[0].options):
        opening += f" with {listed(parts)}"
    if len(flows) <= _MOST_TOLD_IN_FULL:
        told = f"{opening}: " + " ".join(_in_full(*pair) for pair in zip_longest(flows, plain))
    else:
        told = f"{opening}, {_in_brief(flows)}"
    return " ".join([told, *_remarks(flows, plain)])


def why_no_collapse(options: LayerOptions) -> str:
    if collapses(options):
        return "Even 64-bit numbers overflow here. Lower the gain, the number of layers or Linear’s slope."
    return (
        f"{NORMS[options.norm]} divides each point’s sums by their own size. That is not linear, so in general these "
        "layers do not multiply out into one. Choose no normalisation, or batch norm, to see them collapse."
    )


def describe_collapse(collapse: Collapse, linear: Activation, layers: int, options: LayerOptions = PLAIN) -> str:
    name, outputs = function_name(linear), f"{collapse.deep.size:,} outputs"
    if layers == 1:
        return f"With {name}, one layer is y = Wx + b. Add layers, and they still multiply out into one."
    claim = f"With {name}, {layers} layers and their random biases multiply out into one: y = Wx + b."
    if options.skip:
        claim += " The skips are part of W."
    if options.norm == "batch":
        claim += " W and b include batch norm, with this batch’s means and spreads."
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
