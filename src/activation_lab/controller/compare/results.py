"""The runs of a race as they arrive, by function, rate and seed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics
from activation_lab.core.arrays import Floats
from activation_lab.core.nn.progress import HISTORY_COLUMNS
from activation_lab.model.lab import Lab
from activation_lab.model.race import seed_statistics

from .job import RunReport


class RaceResults:
    def __init__(self, functions: int, seeds: int, epochs: int) -> None:
        self._seeds, self._epochs = seeds, epochs
        self._runs: list[dict[float, dict[int, Result]]] = [{} for _ in range(functions)]
        self._summed_up: list[dict[float, SeedStatistics]] = [{} for _ in range(functions)]
        self._histories: dict[tuple[int, float, int], Floats] = {}

    def add(self, reports: Iterable[RunReport]) -> None:
        for function, rate, result in reports:
            known = self._runs[function].setdefault(rate, {})
            earlier = known.get(result.seed)
            known[result.seed] = self._joined(earlier, result, (function, rate, result.seed)) if earlier else result
            self._summed_up[function].pop(rate, None)

    def _joined(self, earlier: Result, later: Result, key: tuple[int, float, int]) -> Result:
        """Rows are only ever added to one array, so that a long race copies no history twice."""
        old, new = earlier.progress.history, later.progress.history
        if key not in self._histories:
            self._histories[key] = np.resize(old, (self._epochs + 1, len(HISTORY_COLUMNS)))
        rows = self._histories[key][: len(old) + len(new)]
        rows[len(old) :] = new
        return replace(later, progress=replace(later.progress, history=rows))

    def summed_up(self, function: int, lab: Lab, all_seeds: bool) -> dict[float, SeedStatistics]:
        """By rate. With `all_seeds`, a rate that still lacks a seed is left out."""
        known, target = self._summed_up[function], lab.experiment.compare.target_for(lab.data)
        for rate, runs in self._runs[function].items():
            if (rate not in known or known[rate].target != target) and (len(runs) == self._seeds or not all_seeds):
                known[rate] = seed_statistics(lab, [runs[seed] for seed in sorted(runs)], rate)
        return dict(known)
