"""The Depth page's calculations, as either process runs them."""

from dataclasses import dataclass

from ..core.activation import Activation
from ..core.collapse import Collapse, collapse
from ..core.cost import nanoseconds_per_value
from ..core.depth import Checkpoint, Flow, Stack, flows
from .worker_side import Link


@dataclass(frozen=True)
class Question:
    stack: Stack
    activations: tuple[Activation, ...]
    linear: Activation | None
    """The function to multiply out, if that is wanted."""
    timed: tuple[Activation, ...] = ()

    @property
    def seconds(self) -> float:
        return self.stack.seconds(len(self.activations) + bool(self.linear))


@dataclass(frozen=True, eq=False)
class Answer:
    flows: list[Flow]
    collapse: Collapse | None
    costs: dict[Activation, float]


def answer(question: Question, checkpoint: Checkpoint = bool) -> Answer:
    return Answer(
        flows(question.stack, question.activations, checkpoint),
        collapse(question.stack, question.linear, checkpoint) if question.linear else None,
        nanoseconds_per_value(question.timed, checkpoint),
    )


def answer_in_worker(link: Link, question: Question) -> Answer:
    def leave_if_cancelled() -> None:
        if link.cancelled():
            raise InterruptedError

    return answer(question, leave_if_cancelled)
