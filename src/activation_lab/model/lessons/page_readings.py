"""The numbers that a lesson can check and quote on Compare, Softmax and Depth. Each name is declared once, here."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.depth.collapse import Collapse
from activation_lab.core.analysis.depth.stack import Flow
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.seed_statistics import SeedStatistics
from activation_lab.core.arrays import Floats
from activation_lab.model.experiment import Experiment
from activation_lab.model.softmax_settings import CLASS_NUMBERS, SoftmaxSettings

_RACE_FINISHED, _COLLAPSE_ERROR, _COST = "race_finished", "collapse_error", "{}_nanoseconds"
# In a name, {} stands for a function's key or a class's number.
_PER_RACED_FUNCTION: dict[str, Callable[[SeedStatistics], float | None]] = {
    "{}_accuracy": lambda runs: runs.accuracy.median if runs.accuracy else None,
    "{}_loss": lambda runs: runs.loss.median,
    "{}_epochs_to_target": lambda runs: runs.epochs_to_target.median,
    "{}_reached_share": lambda runs: runs.reached / len(runs.results),
    "{}_dead_share": lambda runs: runs.dead_share,
}
_PER_RATE_SWEEP: dict[str, Callable[[RateSweep], float | None]] = {
    "{}_best_rate": lambda sweep: sweep.best_rate() if sweep.working_range else None,
    "{}_best_epochs_to_target": lambda sweep: sweep.best().epochs_to_target.median,
    "{}_lowest_working_rate": lambda sweep: sweep.working_range.low if sweep.working_range else None,
    "{}_highest_working_rate": lambda sweep: sweep.working_range.high if sweep.working_range else None,
}
_PER_STACK: dict[str, Callable[[Flow], float | None]] = {
    "{}_gradient_ratio": lambda flow: flow.gradient_ratio,
    "{}_gradient_factor_per_layer": lambda flow: flow.gradient_factor,
    "{}_last_signal": lambda flow: flow.signal[-1],
    "{}_largest": lambda flow: flow.largest,
    "{}_overflow_layer": lambda flow: flow.overflow_layer,
    "{}_active_share": lambda flow: flow.active[1:].mean(),
    "{}_dead_share": lambda flow: flow.dead[1:].mean(),
    "{}_saturated_share": lambda flow: flow.saturated[1:].mean(),
}
_PER_PLAIN_STACK = {
    "{}_plain_gradient_ratio": _PER_STACK["{}_gradient_ratio"],
    "{}_plain_last_signal": _PER_STACK["{}_last_signal"],
}
_SOFTMAX: dict[str, Callable[[SoftmaxSettings], float]] = {
    "softmax_sum": lambda settings: settings.worked.probabilities.sum(),
    "largest_p": lambda settings: settings.worked.probabilities.max(),
    "sigmoid_sum": lambda settings: settings.worked.sigmoids.sum(),
    "sigmoids_above_half": lambda settings: len(settings.worked.accepted),
    "cross_entropy": lambda settings: settings.worked.cross_entropy(settings.true_index),
}
_PER_CLASS: dict[str, Callable[[SoftmaxSettings], Floats]] = {
    "z{}": lambda settings: np.array(settings.logits),
    "p{}": lambda settings: settings.worked.probabilities,
    "sigmoid{}": lambda settings: settings.worked.sigmoids,
    "gradient{}": lambda settings: settings.worked.gradient(settings.true_index),
}


def page_reading_names(page: str, function_keys: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, tuple[Iterable[str], Iterable[str], Iterable[object]]] = {
        "compare": ([_RACE_FINISHED], [*_PER_RACED_FUNCTION, *_PER_RATE_SWEEP], function_keys),
        "depth": ([_COLLAPSE_ERROR], [*_PER_STACK, *_PER_PLAIN_STACK, _COST], function_keys),
        "softmax": (_SOFTMAX, _PER_CLASS, CLASS_NUMBERS),
    }
    plain, patterns, subjects = names[page]
    return (*plain, *(pattern.format(subject) for subject in subjects for pattern in patterns))


def _finite(readings: Mapping[str, float | None]) -> dict[str, float]:
    return {name: float(value) for name, value in readings.items() if value is not None and math.isfinite(value)}


def compare_readings(
    race: Sequence[SeedStatistics], sweeps: Sequence[RateSweep | None], finished: bool
) -> dict[str, float]:
    readings: dict[str, float | None] = {_RACE_FINISHED: finished}
    for runs in race if finished else ():
        readings |= {name.format(runs.activation.name): read(runs) for name, read in _PER_RACED_FUNCTION.items()}
    for sweep in filter(None, sweeps if finished else ()):
        readings |= {name.format(sweep.best().activation.name): read(sweep) for name, read in _PER_RATE_SWEEP.items()}
    return _finite(readings)


def depth_readings(flows: Sequence[Flow], collapse: Collapse | None, plain: Sequence[Flow] = ()) -> dict[str, float]:
    readings = {name.format(flow.activation.name): read(flow) for flow in flows for name, read in _PER_STACK.items()}
    for flow in plain or flows:
        readings |= {name.format(flow.activation.name): read(flow) for name, read in _PER_PLAIN_STACK.items()}
    return _finite(readings | {_COLLAPSE_ERROR: collapse.error if collapse else None})


def cost_readings(costs: Mapping[Activation, float], experiment: Experiment) -> dict[str, float]:
    """Only for functions whose parameter has not changed since they were timed."""
    return {
        _COST.format(function.name): cost
        for function, cost in costs.items()
        if function.name in experiment.function_keys and function == experiment.function(function.name)
    }


def softmax_readings(settings: SoftmaxSettings) -> dict[str, float]:
    readings = {name: read(settings) for name, read in _SOFTMAX.items()}
    for name, read_each in _PER_CLASS.items():
        readings |= {name.format(number): value for number, value in enumerate(read_each(settings), 1)}
    return _finite(readings)
