"""A network's decision as a contest between scores that are linear in its logits."""

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.nn.losses import Output


def score_matrix(output: Output, label: int) -> Floats:
    """[M c], a row for each answer: the one with the largest M·logits + c is chosen.

    With several labels, the answers are no and yes for this one.
    """
    if output.task.is_classification and output.size > 1:
        return np.eye(output.size, output.size + 1)
    scores = np.zeros((2, output.size + 1))
    scores[1, label] = 1.0
    scores[1, -1] = 0.0 if output.function in ("sigmoid", "tanh") else -0.5
    return scores
