"""Training a batch of seeds, as a job for the pool."""

from collections.abc import Sequence

from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.seed_batches import SeedBatch
from activation_lab.core.nn.training import TrainingConfig

from .child import JobContext
from .process_pool import Job


def training_job(batch: SeedBatch) -> Job:
    """Its result is each seed's progress."""
    return Job(_train, (batch.config, batch.seeds, batch.epochs), batch.data, batch.seconds)


def _train(context: JobContext, config: TrainingConfig, seeds: Sequence[int], epochs: int) -> list[Progress]:
    return SeedBatch(config, context.kept, seeds, epochs).train(context.report_progress)
