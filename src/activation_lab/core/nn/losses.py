"""The output function and the loss, which together turn the last layer's logits into an error.

Arrays have the shape (..., outputs, points).
"""

import math
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations import functions
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.softmax import log_softmax, unchecked_softmax
from activation_lab.core.arrays import Flags, Floats, Indices
from activation_lab.core.data.task import Task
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
    task: Task
    target_count: int
    """How many classes, labels or quantities there are."""

    @property
    def label(self) -> str:
        return f"{OUTPUT_FUNCTIONS[self.function]} with {LOSSES[self.loss]}"

    @property
    def size(self) -> int:
        """Two classes need only one output, unless it is a softmax."""
        return 1 if self.task is Task.TWO_CLASSES and self.function != "softmax" else self.target_count

    @property
    def reach(self) -> tuple[float, float]:
        return output_range(self.function)

    @property
    def _no(self) -> float:
        """The output that means "not this class"; 1 means "this class"."""
        return -1.0 if self.function == "tanh" else 0.0

    def encode(self, targets: Floats) -> Floats:
        """What each output should be, for class numbers, labels or regression targets."""
        if not self.task.is_classification:
            columns = targets.reshape(len(targets), -1).T
            return np.where(columns == 1, 1.0, self._no) if self.task is Task.MULTI_LABEL else columns
        own_class = np.arange(self.target_count)[-self.size :, np.newaxis]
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
            each = functions.softplus(np.where(targets == 1.0, -logits, logits) * _LOGIT_SCALE[self.function])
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
        """One row per class, or label, on a scale of 0 to 1: the probabilities, if the output gives such."""
        scores = np.clip((self.values(logits) - self._no) / (1.0 - self._no), 0.0, 1.0)
        return np.concatenate([1.0 - scores, scores], -2) if self.target_count > self.size else scores

    def margin(self, logits: Floats) -> Floats:
        """How far the best class's score is ahead of the next: 0 on a boundary, 1 when sure."""
        scores = self.scores(logits)
        if self.target_count > 2:
            scores = np.sort(scores, -2)
        return np.abs(scores[..., -1, :] - scores[..., -2, :])

    def chosen_class(self, logits: Floats) -> Indices:
        if self.size > 1:
            return logits.argmax(-2)
        return self.says_yes(logits)[..., 0, :].astype(np.intp)

    def says_yes(self, logits: Floats) -> Flags:
        return logits > 0.0 if self.function in _LOGIT_SCALE else self.values(logits) > 0.5

    def correct(self, logits: Floats, targets: Floats) -> Flags | Floats:
        """For each point, whether its class is right, or the share of its labels that are."""
        if self.task is Task.MULTI_LABEL:
            return np.mean(self.says_yes(logits) == targets.T, -2)
        return self.chosen_class(logits) == targets


def choose_output(task: Task, target_count: int, function: str = "auto", loss: str = "auto") -> Output:
    """The output for a task. Unwise pairs are allowed, so they can be tried; meaningless ones are not."""
    if function == "auto":
        function = {Task.REGRESSION: "linear", Task.SEVERAL_CLASSES: "softmax"}.get(task, "sigmoid")
    gives_probabilities = (function == "softmax" and task is not Task.MULTI_LABEL) or function in _LOGIT_SCALE
    if loss == "auto":
        loss = "cross_entropy" if task.has_accuracy and gives_probabilities else "squared"
    if loss == "cross_entropy" and task is Task.REGRESSION:
        raise InputError("Cross-entropy needs classes, and this data is a regression. Use the squared loss.")
    if loss == "cross_entropy" and not gives_probabilities:
        raise InputError(
            f"Cross-entropy needs a probability for each target, which a {OUTPUT_FUNCTIONS[function]} output does "
            "not give here. "
            "Use the squared loss."
        )
    return Output(function, loss, task, target_count)
