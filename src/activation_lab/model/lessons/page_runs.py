"""The Compare and Depth pages' readings, worked out on the spot, for when there is no window."""

import math

from msgspec.structs import replace

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.analysis.depth.collapse import collapse
from activation_lab.core.analysis.depth.cost import nanoseconds_per_value
from activation_lab.core.analysis.depth.stack import flows
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.nn.seed_batches import SeedBatch, check_results_fit, stacks
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab
from activation_lab.model.race import seed_statistics

from .page_readings import compare_readings, cost_readings, depth_readings


def measured_depth(experiment: Experiment, timed: bool) -> dict[str, float]:
    settings = experiment.depth
    collapsing = settings.view == "collapse" or "linear" in settings.activations
    stacked, plain = tuple(map(experiment.function, settings.activations)), settings.stack.plain
    readings = depth_readings(
        flows(settings.stack, stacked, do_nothing),
        collapse(settings.stack, experiment.function("linear"), do_nothing) if collapsing else None,
        flows(plain, stacked, do_nothing) if plain else (),
    )
    functions = tuple(map(experiment.function, dict.fromkeys((*BUILT_IN, *settings.activations)))) if timed else ()
    return readings | cost_readings(nanoseconds_per_value(functions, do_nothing), experiment)


def raced(lab: Lab) -> dict[str, float]:
    settings, rates = lab.experiment.compare, _rates(lab.experiment)
    by_function = [_runs_by_rate(entrant, rates) for entrant in _entrants(lab)]
    if len(rates) == 1:
        return compare_readings([runs[rates[0]] for runs in by_function], [], finished=True)
    sweeps = [RateSweep(runs) for runs in by_function]
    arrives = settings.measure != "final" and any(sweep.working_range for sweep in sweeps)
    picked = settings.shown_rate and min(rates, key=lambda rate: abs(math.log(rate / settings.shown_rate)))
    shown = [
        runs[picked or sweep.best_rate("epochs" if arrives else "final")]
        for runs, sweep in zip(by_function, sweeps, strict=True)
    ]
    return compare_readings(shown, sweeps, finished=True)


def seconds_to_read(page: str, lab: Lab) -> float:
    """A rough guess at how long a page's readings take."""
    experiment = lab.experiment
    if page == "depth":
        stack = experiment.depth.stack
        return stack.seconds(len(experiment.depth.activations) * (2 if stack.plain else 1))
    if page == "compare":
        runs = range(experiment.compare.seeds * len(_rates(experiment)))
        one_function = SeedBatch(lab.config, lab.data, runs, experiment.compare.epochs)
        return len(experiment.compare.activations) * one_function.seconds
    return SeedBatch(lab.config, lab.data, [0], 0).seconds


def _rates(experiment: Experiment) -> tuple[float, ...]:
    settings = experiment.compare
    return (experiment.learning_rate,) if settings.rates == "single" else settings.range_for(experiment.optimizer)


def _entrants(lab: Lab) -> list[Lab]:
    experiment = lab.experiment
    return [Lab.start(replace(experiment, activation=key, seed=0), lab.data) for key in experiment.compare.activations]


def _runs_by_rate(lab: Lab, rates: tuple[float, ...]) -> dict[float, SeedStatistics]:
    settings = lab.experiment.compare
    check_results_fit([lab.config], settings.seeds * len(rates), settings.epochs)
    results: dict[float, list[Result]] = {rate: [] for rate in rates}
    for batch in stacks(SeedBatch(lab.config, lab.data, range(settings.seeds), settings.epochs), rates):
        for seed, rate, progress in zip(batch.seeds, batch.rates, batch.train(do_nothing), strict=True):
            results[rate].append(
                Result(seed, progress, measure(lab.config.architecture, progress.parameters, lab.data))
            )
    return {rate: seed_statistics(lab, runs, rate) for rate, runs in results.items()}
