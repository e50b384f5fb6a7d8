"""Which output function, loss and hidden function suit each task, with set-ups that show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .experiment import Experiment, settings_in
from .settings import Group

Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Pick:
    name: str
    reason: str


@dataclass(frozen=True)
class TaskAdvice:
    question: str
    function: str
    """The output function's key."""
    output: Pick
    loss: Pick
    hidden: Pick
    example: Changes
    mistake: str = ""
    mistaken: Changes | None = None
    """What turns the example into that mistake."""


def _example(dataset: str, activation: str, output: str, loss: str) -> Changes:
    """Whatever was set before, the example learns."""
    usual = {key: Experiment().value(key) for key in settings_in(Group.NETWORK, Group.DATA, Group.LEARNING)}
    return usual | {"dataset": dataset, "activation": activation, "hidden": (8,), "output": output, "loss": loss}


_RELU = Pick("ReLU", "It is cheap and does not saturate above 0, so gradients get through. If units die, add a leak.")
_SQUARED = Pick("Squared error", "It grows with the distance from the target, and is least for the mean.")

TASKS = {
    "two_classes": TaskAdvice(
        "Is this message spam or not? Each case belongs to one of two classes.",
        "sigmoid",
        Pick(
            "Sigmoid, on one unit",
            "It turns a score into the probability of one class; the other gets the rest. Softmax on two units is "
            "the same model: softmax(z₁, z₂)₁ = sigmoid(z₁ − z₂).",
        ),
        Pick("Cross-entropy", "Its gradient is p − y, so a confident mistake still gets a strong correction."),
        _RELU,
        _example("circle", "relu", "sigmoid", "cross_entropy"),
        "With Linear in the hidden layer the boundary stays straight, and no straight line cuts out a circle.",
        {"activation": "linear"},
    ),
    "several_classes": TaskAdvice(
        "Which digit is this? Each case belongs to exactly one of three or more classes.",
        "softmax",
        Pick(
            "Softmax, on one unit per class", "The probabilities sum to 1, so more for one class is less for the rest."
        ),
        Pick("Cross-entropy", "It is −ln of the true class’s probability, and its gradient is simply p − y."),
        _RELU,
        _example("three_blobs", "relu", "softmax", "cross_entropy"),
    ),
    "multi_label": TaskAdvice(
        "What is in this photo? Each case can have several labels at once, or none.",
        "sigmoid",
        Pick(
            "Sigmoid, on one unit per label",
            "Each label is its own yes-or-no question, so several can pass 0.5. Softmax would make them compete.",
        ),
        Pick("Cross-entropy for each label", "Every label is a two-class problem, and their losses are added."),
        _RELU,
        _example("overlap", "relu", "sigmoid", "cross_entropy"),
        "Softmax’s outputs sum to 1, so it can never give a point both labels, or neither.",
        {"output": "softmax", "loss": "squared"},
    ),
    "regression": TaskAdvice(
        "What will this house cost? The answer is a number of any size.",
        "linear",
        Pick("Linear, on one unit", "It can reach any number. A squashing function would cut the range off."),
        _SQUARED,
        _RELU,
        _example("wave", "relu", "linear", "squared"),
        "Softmax of a single output is always 1, whatever the input, so nothing is learnt.",
        {"output": "softmax"},
    ),
    "bounded": TaskAdvice(
        "How far should the wheel turn? The answer is a number from −1 to 1.",
        "tanh",
        Pick("Tanh, on one unit", "Its range is the targets’ range, so it never predicts an impossible value."),
        _SQUARED,
        Pick("Tanh or ReLU", "In a small network tanh gives a smooth fit. In a deep one ReLU passes gradients better."),
        _example("wave", "tanh", "tanh", "squared"),
        "A sigmoid output cannot go below 0, so it misses every negative target.",
        {"output": "sigmoid"},
    ),
}
