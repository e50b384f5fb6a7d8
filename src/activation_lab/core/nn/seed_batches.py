"""Dividing a race into stacks of seeds and learning rates that train together, small enough to keep memory bounded."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from activation_lab.core.data.preprocessing import Data
from activation_lab.core.errors import InputError

from .memory import bytes_for_run
from .optimizers import OPTIMIZERS
from .progress import HISTORY_COLUMNS, Progress
from .training import Training, TrainingConfig

MEMORY_BUDGET = 128e6
"""Bytes of working arrays that one process may have in use at once."""
_LARGEST_STACK = 100
"""Up to here a larger stack costs less for each run."""
_MOST_BYTES_OF_RESULTS = 500e6


@dataclass(frozen=True, eq=False)
class SeedBatch:
    config: TrainingConfig
    data: Data
    seeds: Sequence[int]
    epochs: int
    rates: Sequence[float] = ()
    """A learning rate for each entry of `seeds`, in place of the config's."""

    @property
    def seconds(self) -> float:
        """A rough guess at how long it trains: NumPy's cost per call, and then the arithmetic."""
        architecture, data = self.config.architecture, self.data
        calls = math.ceil(data.train_count / self.config.optimizer_config.batch_size) * (len(architecture.hidden) + 1)
        per_row = 12 * sum(architecture.sizes[1:]) + 0.2 * architecture.parameter_count
        return 1e-9 * (self.epochs + 1) * (12_000 * calls + len(self.seeds) * len(data.rows) * per_row)

    def train(self, show_progress: Callable[[float], object]) -> list[Progress]:
        """`show_progress` is called often, with the share done."""
        training = Training(self.config, self.data, seeds=self.seeds, rates=self.rates)
        training.advance_reporting(self.epochs, show_progress)
        return training.snapshots()


def at_rate(config: TrainingConfig, rate: float) -> TrainingConfig:
    return replace(config, optimizer_config=replace(config.optimizer_config, learning_rate=rate))


def check_results_fit(configs: Sequence[TrainingConfig], runs_each: int, epochs: int) -> None:
    """Every run's history and final state are kept."""
    history = 8 * len(HISTORY_COLUMNS) * (epochs + 1)
    size = 0
    for config in configs:
        rows = 1 + OPTIMIZERS[config.optimizer_config.optimizer].memory_rows
        size += runs_each * (history + rows * config.architecture.parameter_count * config.dtype.itemsize)
    if size > _MOST_BYTES_OF_RESULTS:
        raise InputError(
            f"The results would take about {size / 1e6:,.0f} MB of memory; the limit is "
            f"{_MOST_BYTES_OF_RESULTS / 1e6:.0f} MB. Use fewer functions, rates, seeds or epochs."
        )


def stacks(batch: SeedBatch, rates: Sequence[float], at_least: int = 1) -> list[SeedBatch]:
    """Every seed of `batch` at each of `rates` in turn, in `at_least` stacks if there are that many runs."""
    run_rates, run_seeds = zip(*product(rates, batch.seeds), strict=True)
    most = min(math.ceil(len(run_seeds) / at_least), seeds_at_once(batch.config, batch.data))
    return [
        replace(batch, seeds=[run_seeds[at] for at in places], rates=[run_rates[at] for at in places])
        for places in evenly(range(len(run_seeds)), most)
    ]


def seeds_at_once(config: TrainingConfig, data: Data, budget: float = MEMORY_BUDGET) -> int:
    """How many seeds fit in `budget` bytes; at least one."""
    each = bytes_for_run(config.architecture, len(data.rows), min(config.optimizer_config.batch_size, data.train_count))
    return min(max(int(budget / each), 1), _LARGEST_STACK)


def evenly(seeds: Sequence[int], most: int) -> list[Sequence[int]]:
    """The fewest runs of at most `most` seeds, about equal in length."""
    size = math.ceil(len(seeds) / math.ceil(len(seeds) / most))
    return [seeds[start : start + size] for start in range(0, len(seeds), size)]
