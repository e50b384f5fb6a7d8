"""How long each function takes on this machine."""

import math
import time
from collections.abc import Sequence

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.callbacks import do_nothing

from .stack import CancelCheck

# Enough to hide the cost of the call, and few enough to stay in the processor's cache.
VALUES, _ROUNDS = 8192, 40


def nanoseconds_per_value(
    activations: Sequence[Activation], check_cancelled: CancelCheck = do_nothing
) -> dict[Activation, float]:
    """The best of many turns each: other programs can slow a turn down, but never speed it up."""
    z = 2 * np.random.default_rng(0).standard_normal(VALUES)
    best = dict.fromkeys(activations, math.inf)
    with np.errstate(all="ignore"):
        for _ in range(_ROUNDS):
            check_cancelled()
            for activation in best:
                start = time.perf_counter_ns()
                activation.definition.value(z, activation.parameter)
                best[activation] = min(best[activation], max(time.perf_counter_ns() - start, 1) / VALUES)
    return best
