"""The link from a lab's settings to the statistics of its runs."""

from collections.abc import Sequence

from activation_lab.core.analysis.seed_statistics import Result, SeedStatistics

from .lab import Lab


def seed_statistics(lab: Lab, results: Sequence[Result]) -> SeedStatistics:
    experiment = lab.experiment
    return SeedStatistics(experiment.function(), lab.config, results, experiment.compare.target_for(lab.data))
