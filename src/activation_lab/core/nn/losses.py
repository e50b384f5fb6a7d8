"""The output function and the loss, which together turn the last layer's logits into an error.

Arrays have the shape (..., outputs, points).
"""

import math
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations import functions
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.softmax import log_softmax, unchecked_softmax
from activation_lab.core.arrays import Floats, Indices
from activation_lab.core.errors import InputError

OUTPUT_FUNCTIONS = {
    "sigmoid": "sigmoid",
    "softmax": "softmax",
    "linear": "linear",
    "tanh": "tanh",
    "relu": "ReLU",
}
LOSSES = {"cross_entropy": "cross-entropy", "squared": "half squared error"}
# tanh(z) on −1…1 is sigmoid(2z) on 0…1, so it too can stand for a probability.
_LOGIT_SCALE = {"sigmoid": 1.0, "tanh": 2.0}


def output_range(function: str) -> tuple[float, float]:
    """The values that an output function can give, as far as a regression can use them."""
    return {"sigmoid": (0.0, 1.0), "tanh": (-1.0, 1.0), "relu": (0.0, math.inf)}.get(function, (-math.inf, math.inf))


@dataclass(frozen=True)
class Output:
    function: str
    loss: str
    classes: int
    """0 for regression."""

    @property
    def label(self) -> str:
        return f"{OUTPUT_FUNCTIONS[self.function]} with {LOSSES[self.loss]}"

    @property
    def size(self) -> int:
        return self.classes if self.classes > 2 or (self.classes and self.function == "softmax") else 1

    @property
    def reach(self) -> tuple[float, float]:
        return output_range(self.function)

    @property
    def _no(self) -> float:
        """The output that means "not this class"; 1 means "this class"."""
        return -1.0 if self.function == "tanh" else 0.0

    def encode(self, targets: Floats) -> Floats:
        """What each output should be, for class numbers or regression targets."""
        if not self.classes:
            return targets[np.newaxis]
        own_class = np.arange(self.classes)[-self.size :, np.newaxis]
        return np.where(targets == own_class, 1.0, self._no)

    def values(self, logits: Floats) -> Floats:
        if self.function == "softmax":
            return unchecked_softmax(logits, -2)
        return BUILT_IN[self.function].value(logits, 1.0)

    def losses(self, logits: Floats, targets: Floats) -> Floats:
        """Each point's loss. Cross-entropy is taken from the logits, so a sure mistake stays finite."""
        if self.loss == "squared":
            each = 0.5 * np.square(self.values(logits) - targets)
        elif self.function == "softmax":
            each = -targets * log_softmax(logits, -2)
        else:
            scale = _LOGIT_SCALE[self.function]
            each = functions.softplus(np.where(targets == 1.0, -scale, scale) * logits)
        return np.add.reduce(each, -2)

    def delta(self, logits: Floats, targets: Floats) -> Floats:
        """δ: the derivative of each point's loss with respect to its logits."""
        values = self.values(logits)
        error = values - targets
        if self.loss == "cross_entropy" or self.function == "linear":
            return error
        if self.function == "softmax":
            return values * (error - np.add.reduce(values * error, -2, keepdims=True))
        return error * BUILT_IN[self.function].slope(logits, 1.0)

    def scores(self, logits: Floats) -> Floats:
        """One row per class on a scale of 0 to 1: the probabilities, if the output gives such."""
        scores = np.clip((self.values(logits) - self._no) / (1.0 - self._no), 0.0, 1.0)
        return np.concatenate([1.0 - scores, scores], -2) if self.size == 1 else scores

    def margin(self, logits: Floats) -> Floats:
        """How far the best class's score is ahead of the next: 0 on a boundary, 1 when sure."""
        scores = self.scores(logits)
        if self.classes > 2:
            scores = np.sort(scores, -2)
        return np.abs(scores[..., -1, :] - scores[..., -2, :])

    def chosen_class(self, logits: Floats) -> Indices:
        if self.size > 1:
            return logits.argmax(-2)
        return (logits[..., 0, :] > (0.0 if self.function in _LOGIT_SCALE else 0.5)).astype(np.intp)


def choose_output(classes: int, function: str = "auto", loss: str = "auto") -> Output:
    """The output for a task. Unwise pairs are allowed, so they can be tried; meaningless ones are not."""
    if function == "auto":
        function = "linear" if not classes else "sigmoid" if classes == 2 else "softmax"
    gives_probabilities = function == "softmax" or function in _LOGIT_SCALE
    if loss == "auto":
        loss = "cross_entropy" if classes and gives_probabilities else "squared"
    if loss == "cross_entropy" and not classes:
        raise InputError("Cross-entropy needs classes, and this data is a regression. Use the squared loss.")
    if loss == "cross_entropy" and not gives_probabilities:
        raise InputError(
            f"Cross-entropy needs probabilities, which a {OUTPUT_FUNCTIONS[function]} output does not give. "
            "Use the squared loss."
        )
    return Output(function, loss, classes)
