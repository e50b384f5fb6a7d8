"""A signal and a gradient through deep untrained stacks, as on the Depth page."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count, zip_longest
from typing import Any, Unpack

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.depth.stack import Flow, Stack, flow_steps, flows
from activation_lab.core.analysis.depth.verdict import judge_gradient
from activation_lab.core.arrays import Floats
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError, unknown
from activation_lab.core.nn.initialisation import resolved_scheme
from activation_lab.core.text.depth import describe_flows
from activation_lab.model.experiment import Experiment
from activation_lab.model.figures.subject import DepthFlows
from activation_lab.model.options import PARAMETER_NAMES, with_options

from .keywords import DepthKeywords, Function
from .progress import notebook_progress

STACK_OPTIONS = ("activations", "layers", "width", "init", "gain", "seed", "norm", "skip")
OPTIONS = (*STACK_OPTIONS, "formula", *PARAMETER_NAMES)
_PER_LAYER = ("signal", "gradient", "dead", "saturated", "active")


@dataclass(frozen=True, eq=False, repr=False)
class DeepStack:
    """One function's stack. Arrays run from the input, at 0, to the last layer, with NaN where it had stopped."""

    stack: Stack
    flow: Flow
    plain: Flow | None
    """The same weights with no norm and no skips, if this stack has either."""

    @property
    def activation(self) -> str:
        return self.flow.activation.name

    @property
    def signal(self) -> Floats:
        """The root mean square of each layer's outputs."""
        return self.flow.signal

    @property
    def gradient(self) -> Floats:
        """The root mean square of ∂loss/∂a, for a random gradient of size 1 at the last layer."""
        return self.flow.gradient

    @property
    def outcome(self) -> str:
        """What became of the gradient: "vanishes", "holds", "explodes" and so on."""
        return judge_gradient(self.flow).outcome

    def summary(self) -> dict[str, Any]:
        """Ready for JSON: None stands for NaN."""
        stack, function = self.stack, self.flow.activation
        return {
            "activation": self.activation,
            "parameter": function.parameter if function.definition.parameter else None,
            **{name: getattr(stack, name) for name in ("layers", "width", "init", "gain", "seed")},
            "resolved_init": resolved_scheme(stack.init, function),
            "norm": stack.options.norm,
            "skip": stack.options.skip,
            "outcome": self.outcome,
            "stopped_at": self.flow.stopped_at,
            **{
                name: [value if math.isfinite(value) else None for value in getattr(self.flow, name).tolist()]
                for name in _PER_LAYER
            },
        }

    def _repr_html_(self) -> str | None:
        return DeepStacks([self])._repr_html_()

    def __repr__(self) -> str:
        return f"<{describe_stacks([self])}>"


class DeepStacks(list[DeepStack]):
    """A list, which a notebook shows as plots and a sentence."""

    def flows(self) -> DepthFlows:
        """Of the stacks that the list holds now. Raises InputError unless they differ only in their function."""
        if not self or not all(isinstance(each, DeepStack) and each.stack == self[0].stack for each in self):
            raise InputError("To be shown together, stacks must differ only in their function.")
        return DepthFlows(self[0].stack, [each.flow for each in self], [each.plain for each in self if each.plain])

    def _repr_html_(self) -> str | None:
        from activation_lab.api.notebook.display import depth_html

        try:
            return depth_html(self.flows())
        except InputError:
            return None  # It is then shown as any other list is.


def depth(activations: Iterable[Function] | Function | None = None, **settings: Unpack[DepthKeywords]) -> DeepStacks:
    """Send random inputs through untrained layers of each function, and a random gradient back.

    The keywords are `layers`, `width`, `init`, `gain`, `seed`, `norm`, `skip`, `formula` and the functions' parameters.
    """
    with notebook_progress("Stacking") as show_progress:
        return DeepStacks(run_stacks({**settings, "activations": activations}, show_progress))


def run_stacks(settings: Mapping[str, Any], show_progress: Callable[[float], None] = do_nothing) -> list[DeepStack]:
    stack, functions = _checked(settings)
    steps, done = flow_steps(stack, functions) * (2 if stack.plain else 1), count()

    def step() -> None:
        show_progress(next(done) / steps)

    found = flows(stack, functions, step)
    plain = flows(stack.plain, functions, step) if stack.plain else []
    return [DeepStack(stack, *pair) for pair in zip_longest(found, plain)]


def describe_stacks(stacks: list[DeepStack]) -> str:
    return describe_flows([each.flow for each in stacks], [each.plain for each in stacks if each.plain])


def _checked(settings: Mapping[str, Any]) -> tuple[Stack, list[Activation]]:
    """Through the page's own settings, so that the limits and the messages are the same."""
    given = {name: value for name, value in settings.items() if value is not None}
    for name in given:
        if name not in OPTIONS:
            raise unknown("setting", name, OPTIONS)
    named = _named_functions(given.pop("activations", None), given.pop("formula", None))
    changes = {f"depth.{name}" if name in STACK_OPTIONS else name: value for name, value in given.items()}
    experiment = with_options(Experiment(), changes | {"depth.activations": named})
    functions = list(map(experiment.function, experiment.depth.activations))
    owned = {each.definition.parameter.name for each in functions if each.definition.parameter}
    if unused := given.keys() & set(PARAMETER_NAMES) - owned:
        raise InputError(f"None of these functions has the parameter {min(unused)!r}.")
    objects = {each for each in named if isinstance(each, Activation)}
    if len({each.name for each in objects}) < len(objects):
        raise InputError("Stack a function with one value of its parameter at a time.")
    return experiment.depth.stack, functions


def _named_functions(activations: Any, formula: Any) -> list[Any]:
    if activations is None:
        activations = Experiment().depth.activations if formula is None else ()
    elif isinstance(activations, str):
        activations = [part.strip() for part in activations.split(",") if part.strip()]
    named = list(activations) if isinstance(activations, Iterable) else [activations]
    if formula is not None:
        named.append(formula if isinstance(formula, Activation) else lookup.activation(str(formula).strip()))
    if not named:
        raise InputError("Name at least one of the activations.")
    return named
