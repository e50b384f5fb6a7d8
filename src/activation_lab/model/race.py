"""The link from a lab's settings to the statistics of its runs."""

from collections.abc import Sequence

from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics
from activation_lab.core.nn.seed_batches import at_rate

from .lab import Lab


def seed_statistics(lab: Lab, results: Sequence[Result], rate: float | None = None) -> SeedStatistics:
    """`rate` is the runs' learning rate, if that is not the lab's."""
    experiment, config = lab.experiment, at_rate(lab.config, rate or lab.experiment.learning_rate)
    return SeedStatistics(experiment.function(), config, results, experiment.compare.target_for(lab.data))
