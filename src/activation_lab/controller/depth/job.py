"""The Depth page's calculations, as either process runs them."""

from dataclasses import dataclass

from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.depth.collapse import Collapse, collapse
from activation_lab.core.analysis.depth.cost import nanoseconds_per_value
from activation_lab.core.analysis.depth.stack import CancelCheck, Flow, Stack, flows
from activation_lab.core.callbacks import do_nothing
from activation_lab.processes.child import JobContext


@dataclass(frozen=True)
class DepthRequest:
    stack: Stack
    activations: tuple[Activation, ...]
    linear: Activation | None
    """The function to multiply out, if that is wanted."""
    timed: tuple[Activation, ...] = ()

    @property
    def seconds(self) -> float:
        stacks = len(self.activations) * (2 if self.stack.plain else 1)
        return self.stack.seconds(stacks + bool(self.linear))


@dataclass(frozen=True, eq=False)
class DepthResult:
    flows: list[Flow]
    collapse: Collapse | None
    costs: dict[Activation, float]
    plain: list[Flow]
    """The same functions with no norm and no skips; empty if `flows` has none either."""


def compute(request: DepthRequest, check_cancelled: CancelCheck = do_nothing) -> DepthResult:
    plain = request.stack.plain
    return DepthResult(
        flows(request.stack, request.activations, check_cancelled),
        collapse(request.stack, request.linear, check_cancelled) if request.linear else None,
        nanoseconds_per_value(request.timed, check_cancelled),
        flows(plain, request.activations, check_cancelled) if plain else [],
    )


def compute_in_worker(context: JobContext, request: DepthRequest) -> DepthResult:
    def leave_if_cancelled() -> None:
        if context.cancelled():
            raise InterruptedError

    return compute(request, leave_if_cancelled)
