"""The frames of an animation: the lab that each shows, its caption and how long it lasts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import Progress
from activation_lab.core.text.numbers import show
from activation_lab.model.lab import Lab

from .recorded_training import ShowProgress, states_at, trained
from .sweep import Sweep, swept_number

TICK_MILLISECONDS = 40
"""25 frames a second, which a GIF's hundredths of a second can hold exactly."""
_MOST_BYTES_OF_WEIGHTS = 200 * 2**20


@dataclass(frozen=True)
class Frame:
    lab: Callable[[], Lab]
    """Made when it is needed, since each may have data of its own."""
    caption: str
    milliseconds: int


@dataclass(frozen=True)
class Animation:
    subject: str
    """What changes."""
    start: Lab
    """The lab that the frames are changes of."""
    frames: Sequence[Frame]
    returns: bool
    """Whether the frames then play backwards, without the first and the last."""


def sweep_animation(lab: Lab, sweep: Sweep, epochs: int, seconds: float, show_progress: ShowProgress) -> Animation:
    """There and back. Each frame is the still figure for its value, after training for `epochs`."""
    label = swept_number(sweep.key, lab.experiment).label
    steps, spare = divmod(round(seconds * 1000 / TICK_MILLISECONDS), 2)
    ends = [sweep.applied(lab, value) for value in (sweep.start, sweep.end)]
    alike = all(end.data is lab.data and end.config == lab.config for end in ends)
    trains_each = epochs > 0 and not alike
    count = min(steps + 1, *map(_affordable_frames, ends)) if trains_each else steps + 1
    if alike:
        lab = trained(lab, epochs, show_progress)

    # The values of a whole number repeat, and one frame then lasts for all of them.
    distinct = sweep.values(count, lab.experiment)
    timeline = [distinct[round(step * (count - 1) / steps)] for step in range(steps + 1)]
    runs = [(value, len(list(ticks))) for value, ticks in groupby(timeline)]
    frames = []
    for index, (value, ticks) in enumerate(runs):
        make = partial(sweep.applied, lab, value)
        if trains_each:
            progress = trained(make(), epochs, partial(_share_of, show_progress, index, len(runs))).progress
            make = partial(_with_progress, make, progress)
        # The two ends are shown once in a loop, and the others twice.
        lasts = {0: 2 * ticks - 1 + spare, len(runs) - 1: 2 * ticks - 1}.get(index, ticks)
        frames.append(Frame(make, f"{label} = {show(value, 10)}", lasts * TICK_MILLISECONDS))
    return Animation(label, lab, frames, returns=True)


def training_animation(lab: Lab, epochs: int, seconds: float, show_progress: ShowProgress) -> Animation:
    """From the lab's epoch on. The last frame stays for a while, so that the loop has a clear end."""
    if lab.progress.diverged:
        raise InputError("This network has diverged, so it cannot train further.")
    ticks = round(seconds * 1000 / TICK_MILLISECONDS)
    moving = ticks - min(ticks // 5, 1000 // TICK_MILLISECONDS)
    steps, first = min(epochs, moving, _affordable_frames(lab) - 1), lab.progress.epoch
    states = list(states_at(lab, [first + round(epochs * step / steps) for step in range(steps + 1)], show_progress))
    starts = [round(index * moving / (len(states) - 1)) for index in range(len(states))]
    frames = [
        Frame(partial(lab.with_progress, state), _epoch_caption(state), (end - start) * TICK_MILLISECONDS)
        for state, start, end in zip(states, starts, [*starts[1:], ticks], strict=True)
    ]
    return Animation("Training", lab, frames, returns=False)


def _epoch_caption(progress: Progress) -> str:
    return f"Epoch {progress.epoch:,}" + (", after which training diverged" if progress.diverged else "")


def _affordable_frames(lab: Lab) -> int:
    """A large network gets fewer frames, since the weights of every frame are kept."""
    each = lab.progress.parameters.nbytes + lab.progress.memory.nbytes
    return max(_MOST_BYTES_OF_WEIGHTS // each, 3)


def _with_progress(make: Callable[[], Lab], progress: Progress) -> Lab:
    return make().with_progress(progress)


def _share_of(show_progress: ShowProgress, index: int, count: int, share: float) -> None:
    show_progress((index + share) / count)
