"""The order in which a network is worked by hand, and which of a large one's neurons are written out."""

from dataclasses import dataclass
from enum import IntEnum

from .by_hand import Working

_MOST_SHOWN, _SHOWN_OF_MORE, _MOST_LAYERS_IN_FULL = 4, 3, 3


class Phase(IntEnum):
    GIVEN = 0
    FORWARD = 1
    LOSS = 2
    BACKWARD = 3
    UPDATE = 4
    RESULT = 5


@dataclass(frozen=True)
class WorkingStep:
    stage: Phase
    column: int = 0
    """Of its neuron, if it has one. Column 0 holds the inputs."""
    unit: int = 0

    @property
    def has_neuron(self) -> bool:
        return self.column > 0


@dataclass(frozen=True)
class WorkingPlan:
    steps: tuple[WorkingStep, ...]
    shown: tuple[range, ...]
    """For each column, the units that are drawn and have their own term in a sum."""
    whole: bool
    """Whether every neuron has its steps, or only one in each layer."""


def plan_steps(working: Working, linked: tuple[int, ...] = ()) -> WorkingPlan:
    """A large network's path goes through the linked neuron (counted from 1) to the output of the point's class."""
    sizes, output = working.architecture.sizes, working.architecture.output
    whole = max(sizes[1:]) <= _MOST_SHOWN and len(sizes) - 1 <= _MOST_LAYERS_IN_FULL
    followed = [0, *(min(linked[1], size) - 1 if linked else 0 for size in sizes[1:-1])]
    followed.append(int(working.targets.argmax()) if output.task.is_classification else 0)
    layers = [
        [(column, unit) for unit in (range(sizes[column]) if whole else [followed[column]])]
        for column in range(1, len(sizes))
    ]
    forward, backward = ([neuron for layer in order for neuron in layer] for order in (layers, layers[::-1]))
    steps = (
        WorkingStep(Phase.GIVEN),
        *(WorkingStep(Phase.FORWARD, *neuron) for neuron in forward),
        WorkingStep(Phase.LOSS),
        *(WorkingStep(stage, *neuron) for stage in (Phase.BACKWARD, Phase.UPDATE) for neuron in backward),
        WorkingStep(Phase.RESULT),
    )
    return WorkingPlan(steps, tuple(map(_around, followed, sizes)), whole)


def _around(unit: int, size: int) -> range:
    if size <= _MOST_SHOWN:
        return range(size)
    first = min(max(unit - 1, 0), size - _SHOWN_OF_MORE)
    return range(first, first + _SHOWN_OF_MORE)
