"""Dividing a race into heats: stacks of seeds that train together, small enough to keep memory bounded."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from activation_lab.core.data.preprocessing import Data

from .memory import bytes_for_run
from .progress import Progress
from .training import Training, TrainingConfig

MEMORY_BUDGET = 128e6
"""Bytes of working arrays that one process may have in use at once."""
_LARGEST_STACK = 64


@dataclass(frozen=True, eq=False)
class SeedBatch:
    config: TrainingConfig
    data: Data
    seeds: Sequence[int]
    epochs: int

    @property
    def seconds(self) -> float:
        """A rough guess at how long it trains: NumPy's cost per call, and then the arithmetic."""
        architecture, data = self.config.architecture, self.data
        calls = math.ceil(data.train_count / self.config.optimizer_config.batch_size) * (len(architecture.hidden) + 1)
        per_row = 12 * sum(architecture.sizes[1:]) + 0.2 * architecture.parameter_count
        return 1e-9 * (self.epochs + 1) * (12_000 * calls + len(self.seeds) * len(data.rows) * per_row)

    def train(self, show_progress: Callable[[float], object]) -> list[Progress]:
        """`show_progress` is called often, with the share done."""
        training = Training(self.config, self.data, seeds=self.seeds)
        training.advance_reporting(self.epochs, show_progress)
        return training.snapshots()


def seeds_at_once(config: TrainingConfig, data: Data, budget: float = MEMORY_BUDGET) -> int:
    """How many seeds fit in `budget` bytes; at least one."""
    each = bytes_for_run(config.architecture, len(data.rows), min(config.optimizer_config.batch_size, data.train_count))
    return min(max(int(budget / each), 1), _LARGEST_STACK)


def evenly(seeds: Sequence[int], most: int) -> list[Sequence[int]]:
    """The fewest runs of at most `most` seeds, about equal in length."""
    size = math.ceil(len(seeds) / math.ceil(len(seeds) / most))
    return [seeds[start : start + size] for start in range(0, len(seeds), size)]
