"""What became of the gradient in a deep stack. It leaves the last layer with size 1."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from activation_lab.core.nn.architecture import PLAIN

from .stack import Flow

Outcome = Literal["lost", "cut", "varies", "vanishes", "fades", "holds", "grows", "explodes"]
FADED, GROWN = 0.1, 10.0
_UPPER_LIMITS: dict[Outcome, float] = {
    "vanishes": 1e-3,
    "fades": FADED,
    "holds": GROWN,
    "grows": 1e3,
    "explodes": math.inf,
}
_HARM: dict[Outcome, int] = {"holds": 0, "fades": 1, "grows": 1, "vanishes": 2, "explodes": 2, "cut": 2, "lost": 2}
_HALVING = ("gelu", "silu")
"""Their slope is ½ at 0 and 1 far above it, so no size of weights holds both small signals and large ones."""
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


def is_worse(flow: Flow, plain: Flow) -> bool:
    """Whether the gradient ends in a worse band than the plain stack's, and at least tenfold farther from 1."""
    now, before = judge_gradient(flow), judge_gradient(plain)
    if "varies" in (now.outcome, before.outcome) or _HARM[now.outcome] <= _HARM[before.outcome]:
        return False
    if now.outcome in ("cut", "lost"):
        return True
    return abs(math.log10(now.last_size)) >= abs(math.log10(before.last_size)) + 1


def signal_explodes(flow: Flow) -> bool:
    return bool(flow.signal[-1] >= _UPPER_LIMITS["grows"])


def loses_small_signals(flow: Flow) -> bool:
    """Whether this is a plain stack of GELU or SiLU whose signal and gradient have both shrunk."""
    shrunk = flow.signal[-1] < 1 and judge_gradient(flow).outcome in ("vanishes", "fades", "varies")
    return bool(flow.activation.name in _HALVING and flow.options == PLAIN and shrunk)


def zero_signal_layer(flow: Flow) -> int | None:
    """The layer from which every output is exactly 0."""
    return int(np.flatnonzero(flow.signal > 0)[-1]) + 1 if flow.signal[-1] == 0 else None
