"""Which epochs of a run are kept to go back to: every one at first, then fewer, within a fixed number of bytes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from activation_lab.core.arrays import Floats

from .progress import EPOCH, Checkpoint, Progress, extend_history
from .training import TrainingConfig

MOST_BYTES, MOST_CHECKPOINTS = 32_000_000, 400
_MOST_BITS = 6
"""An epoch is kept if it has at most this many significant binary digits: all up to 64, then 32 for each doubling."""


def is_sampled(epoch: int, bits: int = _MOST_BITS) -> bool:
    return epoch % (1 << max(epoch.bit_length() - bits, 0)) == 0


def thinned(checkpoints: Sequence[Checkpoint]) -> tuple[Checkpoint, ...]:
    """The first always stays. It and one more may pass MOST_BYTES, for the very largest networks."""
    if not checkpoints:
        return ()
    first, *rest = checkpoints
    size = first.progress.parameters.nbytes + first.progress.memory.nbytes
    room = max(min(MOST_BYTES // size, MOST_CHECKPOINTS) - 1, 1)
    if len(rest) > room:
        newest = rest[-1].epoch
        bits = next((bits for bits in range(_MOST_BITS, 1, -1) if _sampled_count(newest, bits) <= room), 1)
        rest = [each for each in rest if is_sampled(each.epoch, bits)][-room:]
    return first, *rest


def _sampled_count(last_epoch: int, bits: int) -> int:
    doublings = max(last_epoch.bit_length() - bits, 0)
    return doublings * 2 ** (bits - 1) + (last_epoch >> doublings)


def continued(before: Progress, later: Progress, config: TrainingConfig) -> Progress:
    """Join a stretch of training to the run that led up to it. Whatever a rewind had left ahead is dropped."""
    checkpoints, health, own_fit = before.checkpoints, before.health, before.own_fit
    if later.checkpoints:
        new = [replace(each, progress=replace(each.progress, marks=before.marks)) for each in later.checkpoints]
        checkpoints = thinned([*(each for each in checkpoints if each.epoch < new[0].epoch), *new])
    if len(later.health):
        earlier = health[health[:, EPOCH] < later.health[0, EPOCH]]
        health = np.vstack([earlier, later.health]) if len(earlier) else later.health
    if own_fit and own_fit.epoch == before.epoch:
        # Sliders may have changed the fit since it was last dragged.
        own_fit = Checkpoint(before.bare(), config)
    history = extend_history(before.history, later.history)
    return replace(later, history=history, marks=before.marks, checkpoints=checkpoints, health=health, own_fit=own_fit)


def stops(progress: Progress, config: TrainingConfig) -> list[Checkpoint]:
    """Every state that a rewind can reach, in order. The last is the furthest that the run has got."""
    end = progress.rewound_from or Checkpoint(progress, config)
    return [*(each for each in end.progress.checkpoints if each.epoch < end.epoch), end]


def rewound(progress: Progress, config: TrainingConfig, epoch: float) -> Checkpoint:
    """The run as it was at the nearest stop, with the settings that it had then."""
    *earlier, end = every = stops(progress, config)
    stop = min(every, key=lambda each: abs(each.epoch - epoch))
    if stop is end:
        return end

    def until_then(rows: Floats) -> Floats:
        return rows[rows[:, EPOCH] <= stop.epoch]

    then = replace(
        stop.progress,
        history=until_then(end.progress.history),
        health=until_then(end.progress.health),
        checkpoints=tuple(each for each in earlier if each.epoch <= stop.epoch),
        rewound_from=end,
        own_fit=progress.own_fit,
    )
    return Checkpoint(then, stop.config)
