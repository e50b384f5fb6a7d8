"""The result of a race: a flat list of runs."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, SupportsIndex, overload

from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics
from activation_lab.core.errors import InputError
from activation_lab.model.figures.subject import FinishedRace
from activation_lab.model.lab import Lab
from activation_lab.model.race import seed_statistics

from .run import Run


class RacedRun(Run):
    """A run that also knows its start, its target and when it first met that."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        experiment = lab.experiment
        self.activation, self.seed = experiment.activation, experiment.seed
        self.learning_rate = experiment.learning_rate
        unmeasured = seed_statistics(lab, ())
        self.resolved_init, self.race_target = unmeasured.start, unmeasured.target.value
        first = unmeasured.target.first_epoch(lab.progress.history)
        self.epochs_to_target = int(first) if math.isfinite(first) else None

    def summary(self) -> dict[str, Any]:
        return super().summary() | {
            key: getattr(self, key) for key in ("epochs_to_target", "resolved_init", "race_target")
        }


class Comparison(list[RacedRun]):
    """A list of runs, which a notebook shows as a table and a plot. So does a slice that holds whole races."""

    def __init__(self, runs: Iterable[RacedRun], epochs: int, usual_rate: float) -> None:
        super().__init__(runs)
        self._epochs, self._usual_rate = epochs, usual_rate

    @overload
    def __getitem__(self, index: SupportsIndex) -> RacedRun: ...
    @overload
    def __getitem__(self, index: slice) -> "Comparison": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "RacedRun | Comparison":
        if isinstance(index, slice):
            return Comparison(super().__getitem__(index), self._epochs, self._usual_rate)
        return super().__getitem__(index)

    def races(self) -> list[FinishedRace]:
        """One for each data set and shape, from the runs that the list holds now. Raises InputError if it is uneven."""
        if not self or not all(isinstance(run, RacedRun) and self._belongs(run) for run in self):
            raise InputError("A comparison needs runs, all from one call of compare.")
        races = []
        for race in _grouped(self, lambda run: (id(run.lab.data), run.lab.experiment.hidden)):
            by_function = _grouped(race, lambda run: run.lab.experiment.function())
            rates, seeds = {run.learning_rate for run in race}, {run.seed for run in race}
            for runs in by_function:
                if not len(runs) == len({(run.learning_rate, run.seed) for run in runs}) == len(rates) * len(seeds):
                    raise InputError("To be compared, every function needs one run for each of the rates and seeds.")
            labs, sweeps = [runs[0].lab for runs in by_function], list(map(rate_sweep, by_function))
            races.append(FinishedRace(labs, sweeps, self._epochs, self._usual_rate))
        return races

    def _belongs(self, run: RacedRun) -> bool:
        return run.epochs == self._epochs or (run.status == "diverged" and run.epochs < self._epochs)

    def _repr_html_(self) -> str | None:
        from activation_lab.api.notebook.display import races_html

        try:
            races = self.races()
        except InputError:
            return None  # It is then shown as any other list is.
        return races_html(races, self[0].notes)


def _grouped(runs: Iterable[RacedRun], key: Callable[[RacedRun], Hashable]) -> list[list[RacedRun]]:
    groups: dict[Hashable, list[RacedRun]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return list(groups.values())


def statistics(runs: Sequence[RacedRun]) -> SeedStatistics:
    """Sums up one function's runs at one rate."""
    return seed_statistics(runs[0].lab, [Result(run.seed, run.lab.progress, run.metrics) for run in runs])


def rate_sweep(runs: Sequence[RacedRun]) -> RateSweep:
    """Sums up one function's runs at each rate."""
    by_rate = _grouped(sorted(runs, key=lambda run: run.seed), lambda run: run.learning_rate)
    return RateSweep({own[0].learning_rate: statistics(own) for own in by_rate})
