"""Training a batch of seeds, as a job for the pool."""

from collections.abc import Sequence

from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.seed_batches import SeedBatch, stacks
from activation_lab.core.nn.training import TrainingConfig

from .child import JobContext
from .process_pool import SECONDS_PER_PROCESS, Job, usable_cores


def share_out(races: Sequence[tuple[SeedBatch, Sequence[float]]]) -> tuple[list[list[SeedBatch]], int]:
    """For seeds and the rates to train them at: the stacks of each, and how many processes they repay."""
    seconds = sum(stack.seconds for batch, rates in races for stack in stacks(batch, rates))
    processes = min(max(int(seconds / SECONDS_PER_PROCESS), 1), usable_cores())
    # A stack costs little more than half of one, so it is split only to give an idle core something to do.
    return [stacks(batch, rates, max(processes // len(races), 1)) for batch, rates in races], processes


def training_job(batch: SeedBatch) -> Job:
    """Its result is each seed's progress."""
    return Job(_train, (batch.config, batch.seeds, batch.epochs, batch.rates), batch.data, batch.seconds)


def _train(
    context: JobContext, config: TrainingConfig, seeds: Sequence[int], epochs: int, rates: Sequence[float]
) -> list[Progress]:
    return SeedBatch(config, context.kept, seeds, epochs, rates).train(context.report_progress)
