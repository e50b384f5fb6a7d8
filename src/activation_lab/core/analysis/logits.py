"""Softmax, separate sigmoids and their slopes, for one list of logits."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.softmax import log_softmax, softmax
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.chunking import ChunkedNetwork

THRESHOLD = 0.5
_VISIBLE_GAP = 0.001
# Exponentials up to e²⁰ can still be read and added by hand.
_LARGEST_PLAIN_EXPONENT = 20.0
_CURVE_REACH, _CURVE_POINTS = 10.0, 241


@dataclass(frozen=True)
class Logits:
    """Classes count from 0 here, and from 1 in words."""

    values: tuple[float, ...]
    temperature: float = 1.0

    @cached_property
    def shift(self) -> float:
        """What is subtracted from every logit before the exponential: the largest, if it is far from 0."""
        largest = max(self.values)
        return largest if abs(largest) / self.temperature > _LARGEST_PLAIN_EXPONENT else 0.0

    @cached_property
    def exponents(self) -> Floats:
        return (np.array(self.values) - self.shift) / self.temperature

    @cached_property
    def exponentials(self) -> Floats:
        return np.exp(self.exponents)

    @cached_property
    def probabilities(self) -> Floats:
        return softmax(self.values, self.temperature)

    @cached_property
    def sigmoids(self) -> Floats:
        """Each class judged alone, at the same temperature."""
        with np.errstate(all="ignore"):
            return BUILT_IN["sigmoid"].value(np.array(self.values) / self.temperature, 0.0)

    @property
    def accepted(self) -> list[int]:
        """The classes whose sigmoid is above the threshold."""
        return [index for index, value in enumerate(self.values) if value > 0]

    @cached_property
    def _rest(self) -> Floats:
        """1 − p, as the sum of the others, which stays right when p rounds to 1."""
        return (1 - np.eye(len(self.values))) @ self.probabilities

    @cached_property
    def jacobian(self) -> Floats:
        """∂pᵢ/∂zⱼ, with i down and j across."""
        matrix = -np.outer(self.probabilities, self.probabilities)
        np.fill_diagonal(matrix, self.probabilities * self._rest)
        return matrix / self.temperature + 0.0

    def cross_entropy(self, true_class: int) -> float:
        return 0.0 - float(log_softmax(self.exponents, 0)[true_class])

    def gradient(self, true_class: int) -> Floats:
        """Of the cross-entropy, with respect to each logit: (p − y) / T."""
        error = self.probabilities.copy()
        error[true_class] = -self._rest[true_class]
        return error / self.temperature + 0.0

    def curves(self, varied: int) -> tuple[Floats, Floats]:
        """Values of one logit, and a row of probabilities for each class as that logit runs through them."""
        rival = max(np.delete(self.values, varied))
        # The span moves only when the action leaves it, so that the axis holds still under a slider.
        centre = 0.0 if abs(rival) <= _CURVE_REACH else round(rival, -1)
        own = self.values[varied]
        low, high = min(centre - _CURVE_REACH, own), max(centre + _CURVE_REACH, own)
        crossing = rival + self.temperature * np.linspace(-12, 12, _CURVE_POINTS)
        along = np.unique(np.concatenate([np.linspace(low, high, _CURVE_POINTS), crossing.clip(low, high), [own]]))
        table = np.tile(self.values, (len(along), 1))
        table[:, varied] = along
        return along, softmax(table, self.temperature).T

    @property
    def leaders(self) -> list[int]:
        """The classes with the largest logit."""
        return [index for index, value in enumerate(self.values) if value == max(self.values)]

    @property
    def ranking(self) -> Literal["equal", "nearly_equal", "tie", "one_leader"]:
        if len(self.leaders) == len(self.values):
            return "equal"
        if np.ptp(self.probabilities) < _VISIBLE_GAP:
            return "nearly_equal"
        return "tie" if len(self.leaders) > 1 else "one_leader"


def gives_logits(architecture: Architecture, most: int) -> bool:
    """Whether a network's output is one score per class, or can be read as such."""
    output = architecture.output
    return (
        output.task.is_classification
        and output.target_count <= most
        and (output.size > 1 or output.function == "sigmoid")
    )


def network_logits(architecture: Architecture, parameters: Floats, data: Data, row: int) -> tuple[float, ...]:
    """For one row of the data. A lone sigmoid's z counts as (0, z), whose softmax is that same sigmoid."""
    with np.errstate(all="ignore"):
        logits = ChunkedNetwork(architecture, parameters).logits(data.rows[row : row + 1])[:, 0].tolist()
    return tuple(logits) if len(logits) > 1 else (0.0, *logits)
