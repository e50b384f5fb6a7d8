"""What became of the gradient in a deep stack. It leaves the last layer with size 1."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .depth import Flow

Outcome = Literal["lost", "cut", "varies", "vanishes", "fades", "holds", "grows", "explodes"]
FADED, GROWN = 0.1, 10.0
_UPPER_LIMITS: dict[Outcome, float] = {
    "vanishes": 1e-3,
    "fades": FADED,
    "holds": GROWN,
    "grows": 1e3,
    "explodes": math.inf,
}
# From here the next layer may give 0 merely because 64-bit numbers go no smaller.
_NEAR_UNDERFLOW = 1e-290


@dataclass(frozen=True)
class DepthVerdict:
    outcome: Outcome
    """It is "lost" if the signal never reached the last layer, and "cut" if a layer passed back exactly 0."""
    last_layer: int = 0
    """The earliest layer at which the gradient is finite and above 0. The sizes are from there to the last layer."""
    last_size: float = math.nan
    smallest: float = math.nan
    largest: float = math.nan


def judge_gradient(flow: Flow) -> DepthVerdict:
    if flow.stopped_at:
        return DepthVerdict("lost")
    layer = int(np.argmax(flow.gradient > 0))
    sizes = flow.gradient[layer:]
    last, smallest, largest = float(sizes[0]), float(sizes.min()), float(sizes.max())
    outcome = next(key for key, limit in _UPPER_LIMITS.items() if last < limit)
    # One word is fair only if the gradient never strays far from the span between its two ends.
    start_to_end = (1.0, 1.0) if outcome == "holds" else (min(last, 1.0), max(last, 1.0))
    if flow.gradient_overflow_layer:
        outcome = "explodes"
    elif layer and last > _NEAR_UNDERFLOW:
        outcome = "cut"
    elif smallest < FADED * start_to_end[0] or largest > GROWN * start_to_end[1]:
        outcome = "varies"
    return DepthVerdict(outcome, layer, last, smallest, largest)


def zero_signal_layer(flow: Flow) -> int | None:
    """The layer from which every output is exactly 0."""
    return int(np.flatnonzero(flow.signal > 0)[-1]) + 1 if flow.signal[-1] == 0 else None
