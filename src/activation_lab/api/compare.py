"""Racing activations over many seeds, and over lists of shapes and data sets."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any, Unpack

from msgspec.structs import replace as replace_setting

from activation_lab.core.activations.activation import Activation
from activation_lab.core.callbacks import do_nothing
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import LONGEST_HISTORY, Progress
from activation_lab.core.nn.seed_batches import SeedBatch, at_rate, check_results_fit
from activation_lab.files.sources import Source, open_lab
from activation_lab.model.compare_settings import RATE
from activation_lab.model.editing import edited
from activation_lab.model.experiment import LARGEST_SEED, Experiment
from activation_lab.model.lab import Lab, training_config
from activation_lab.model.options import PARAMETER_NAMES, with_options
from activation_lab.model.settings import Number, Several
from activation_lab.processes.process_pool import run_jobs
from activation_lab.processes.seed_batch_job import share_out, training_job

from .comparison import Comparison, RacedRun
from .keywords import CompareKeywords
from .progress import notebook_progress

SEEDS = Number("Seeds", "How many random starts each function gets, counted up from --seed.", 1, 1000, whole=True)
EPOCHS = Number("Epochs", "How many times each run passes over the training points.", 0, LONGEST_HISTORY, whole=True)
RATES = Several("Learning rates", "", RATE, 100, fewest=1, distinct=True)
USUAL_RANGE = "auto"
MOST_RUNS = 20_000


@dataclass(frozen=True)
class Plan:
    races: list[list[Lab]]
    """For each data set and shape, a lab for each function."""
    seeds: list[int]
    epochs: int
    rates: Sequence[float]
    """Empty if none were asked for. Each lab then keeps its own."""

    @property
    def usual_rate(self) -> float:
        return self.races[0][0].experiment.learning_rate


def compare(source: Source | None = None, y: Any = None, **settings: Unpack[CompareKeywords]) -> Comparison:
    """Race `activations`, each over `seeds` random starts, for `epochs`. The other keywords are those of `train`.

    `learning_rates` is a list of rates to try each function at, or "auto" for ten that suit the optimiser.
    `shapes` and `datasets` are lists to repeat the race over. `target_accuracy` or, in a regression, `target_loss`
    decides each run's `epochs_to_target`. The runs come by data set, shape, function, rate and seed.
    """
    planned = plan(source, {**settings, "y": y})
    with notebook_progress("Racing") as show_progress:
        races = run_plan(planned, show_progress)
    return Comparison((run for race in races for runs in race for run in runs), planned.epochs, planned.usual_rate)


def plan(source: Source | None, settings: Mapping[str, Any]) -> Plan:
    """Checks every set-up, so that a mistake in the last is found before the first is trained."""
    options = {name: value for name, value in settings.items() if value is not None}
    for single, several in (
        ("hidden", "shapes"),
        ("dataset", "datasets"),
        ("data", "datasets"),
        ("learning_rate", "learning_rates"),
    ):
        if single in options and several in options:
            raise InputError(f"Give either {single} or {several}, not both.")
    own = (
        "activations",
        "activation",
        "formula",
        "seeds",
        "epochs",
        "shapes",
        "datasets",
        "learning_rates",
        *PARAMETER_NAMES,
    )
    race = {name: options.pop(name) for name in own if name in options}
    for name, key in (("target_accuracy", "compare.target"), ("target_loss", "compare.target_loss")):
        options[key] = options.pop(name, None)
    datasets = _listed(race, "datasets", ",") or [options.pop("dataset", None)]
    base = open_lab(source, options | {"dataset": datasets[0]})
    usual = base.experiment.compare
    count, epochs = (
        int(SEEDS.check(race.get("seeds", usual.seeds))),
        int(EPOCHS.check(race.get("epochs", usual.epochs))),
    )
    first = base.experiment.seed if "seed" in options else 0
    shapes = [() if str(each).lower() == "none" else each for each in _listed(race, "shapes", "[/;]")]
    shapes = shapes or [base.experiment.hidden]
    experiments = _experiments(base.experiment, race)
    rates = _rates(base.experiment, race.get("learning_rates"))
    if (runs := len(datasets) * len(shapes) * len(experiments) * max(len(rates), 1) * count) > MOST_RUNS:
        raise InputError(f"That makes {runs:,} runs, and the most is {MOST_RUNS:,}.")

    set_ups, data_of = [], dict[str, Data]()
    for dataset, shape in product(datasets, shapes):
        changes = {"dataset": dataset or base.experiment.dataset, "hidden": shape}
        experiment = edited(base.experiment, changes)
        if experiment.dataset not in data_of:
            data_of[experiment.dataset] = base.changed_to(experiment).data
        set_ups.append(([edited(each, changes) for each in experiments], data_of[experiment.dataset]))
    # Checked before any weights are drawn, since those alone could fill the memory.
    configs = [training_config(each, data) for entrants, data in set_ups for each in entrants]
    check_results_fit(configs, max(len(rates), 1) * count, epochs)
    races = [[Lab.start(each, data) for each in entrants] for entrants, data in set_ups]
    return Plan(races, [(first + step) % (LARGEST_SEED + 1) for step in range(count)], epochs, rates)


def _rates(experiment: Experiment, wanted: Any) -> Sequence[float]:
    if wanted is None:
        return ()
    if isinstance(wanted, str) and wanted.strip().lower() == USUAL_RANGE:
        return experiment.compare.range_for(experiment.optimizer)
    return RATES.check(wanted)


def _listed(race: Mapping[str, Any], name: str, separator: str) -> list[Any]:
    """A list, given as one or as text. Empty if it was not given."""
    if name not in race:
        return []
    value = race[name]
    if isinstance(value, str):
        value = [part.strip() for part in re.split(separator, value) if part.strip()]
    items = list(value) if isinstance(value, Iterable) else [value]
    if not items:
        raise InputError(f"Name at least one of the {name}.")
    return items


def _experiments(experiment: Experiment, race: Mapping[str, Any]) -> list[Experiment]:
    """An experiment for each function, so that one function can race with two values of its parameter."""
    named = [*_listed(race, "activations", ","), *([race["activation"]] if "activation" in race else [])]
    choices = [{"activation": each} for each in named or experiment.compare.activations]
    choices += [{"formula": race["formula"]}] if "formula" in race else []
    if not choices:
        raise InputError("Name at least one of the activations.")
    parameters = {name: race[name] for name in PARAMETER_NAMES if name in race}
    by_function: dict[Activation, Experiment] = {}
    unused = set(parameters)
    for choice in choices:
        chosen = with_options(experiment, choice)
        owned = (chosen.function(key).definition.parameter for key in (chosen.activation, *chosen.layer_keys))
        own = {each.name: parameters[each.name] for each in owned if each and each.name in parameters}
        chosen, unused = with_options(chosen, own), unused - set(own)
        by_function.setdefault(chosen.function(), chosen)
    if unused:
        raise InputError(f"No function in the race has the parameter {min(unused)!r}.")
    return list(by_function.values())


def run_plan(plan: Plan, show_progress: Callable[[float], None] = do_nothing) -> list[list[list[RacedRun]]]:
    """The runs by race and by function. A function's runs come by rate, then by seed."""

    def rates(lab: Lab) -> Sequence[float]:
        return plan.rates or [lab.experiment.learning_rate]

    labs = chain.from_iterable(plan.races)
    by_lab, processes = share_out(
        [(SeedBatch(lab.config, lab.data, plan.seeds, plan.epochs), rates(lab)) for lab in labs]
    )
    results = dict(run_jobs([training_job(batch) for own in by_lab for batch in own], processes, show_progress))
    trained = chain.from_iterable(results[index] for index in sorted(results))
    return [
        [[_run(lab, rate, seed, next(trained)) for rate, seed in product(rates(lab), plan.seeds)] for lab in race]
        for race in plan.races
    ]


def _run(lab: Lab, rate: float, seed: int, progress: Progress) -> RacedRun:
    experiment = replace_setting(lab.experiment, learning_rate=rate, seed=seed)
    return RacedRun(Lab(experiment, lab.data, replace(at_rate(lab.config, rate), seed=seed), progress))
