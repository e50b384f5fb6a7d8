"""Opening the window on a result."""

import threading
from contextlib import suppress
from typing import Any

from activation_lab.core.activations.activation import Activation
from activation_lab.core.errors import InputError
from activation_lab.files.sources import open_lab
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.figures.subject import DepthFlows, FinishedRace
from activation_lab.model.lab import Lab
from activation_lab.processes.request import ask, start_child

from .comparison import Comparison
from .depth import DeepStack, DeepStacks
from .run import Run

Opening = tuple[Lab, str, FinishedRace | None]
"""A lab, the key of the page to show, and the results for the Compare page."""


def show(result: Run | Activation | Comparison | DeepStack | list[DeepStack]) -> None:
    """Open the window on a run, an activation, a comparison or the result of `depth`, and return once it is open.

    The window has a copy, in a process of its own: nothing done there changes `result`, and it outlasts this process.
    """
    opening = _opening(result)
    child = start_child("show")
    try:
        ask(child, opening)
    except BaseException:
        with suppress(OSError), child:
            child.kill()
        raise
    threading.Thread(target=child.communicate, daemon=True).start()


def _opening(result: object) -> Opening:
    if isinstance(result, Run):
        return result.lab, "workbench", None
    if isinstance(result, Activation):
        return open_lab(None, {"activation": result}), "workbench", None
    if isinstance(result, Comparison):
        race = _race_for_page(result)
        return race.lab, "compare", race
    stacks: list[Any] = result if isinstance(result, list) else [result]
    if stacks and isinstance(stacks[0], DeepStack):
        return _depth_lab(DeepStacks(stacks).flows()), "depth", None
    raise InputError(
        f"show takes what train, compare, depth, activation or formula gives, and this is a {type(result).__name__}."
    )


def _depth_lab(depth: DepthFlows) -> Lab:
    """The page works the stacks out again, from the same seed."""
    stack, functions = depth.stack, [each.activation for each in depth.flows]
    if len({each.name for each in functions}) < len(functions):
        raise InputError("The window stacks a function once, with one value of its parameter.")
    settings = {name: getattr(stack, name) for name in ("layers", "width", "init", "gain", "seed")}
    settings |= {"norm": stack.options.norm, "skip": stack.options.skip, "activations": functions}
    return open_lab(None, {f"depth.{name}": value for name, value in settings.items()})


def _race_for_page(runs: Comparison) -> FinishedRace:
    race, *others = runs.races()
    if others:
        count = sum(len(each.results) for sweep in race.sweeps for each in sweep.by_rate.values())
        raise InputError(f"The window shows one data set and shape at a time. Give a slice, such as runs[:{count}].")
    experiment = race.lab.experiment
    if len(set(experiment.compare.activations)) < len(race.labs):
        raise InputError("The window races a function with one value of its parameter. Give a slice, or one run.")
    for key in ("compare.activations", "compare.seeds", "compare.epochs", "compare.learning_rates"):
        try:
            SETTINGS[key].check(experiment.value(key))
        except InputError as error:
            raise InputError(f"This race does not fit the Compare page. {error} Show one of its runs.") from None
    return race
