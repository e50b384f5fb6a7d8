"""A race over a range of learning rates, as the worker process runs it: on every core, one stack after another."""

from collections.abc import Sequence
from contextlib import closing

from activation_lab.core.analysis.race.seed_statistics import Result
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.nn.seed_batches import SeedBatch
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.processes.child import JobContext
from activation_lab.processes.process_pool import Job, run_jobs
from activation_lab.processes.seed_batch_job import share_out

from .job import RaceUpdate, RunReport


def race_over_rates(
    context: JobContext, configs: Sequence[TrainingConfig], seeds: int, epochs: int, rates: Sequence[float]
) -> RaceUpdate:
    data, unsent = context.kept, list[RunReport]()
    by_function, processes = share_out([(SeedBatch(config, data, range(seeds), epochs), rates) for config in configs])
    batches = [(function, batch) for function, own in enumerate(by_function) for batch in own]
    jobs = [Job(_train, (batch.config, batch.seeds, epochs, batch.rates), data, batch.seconds) for _, batch in batches]
    share_done = 0.0

    def report(share: float) -> None:
        nonlocal share_done
        if context.cancelled():
            raise InterruptedError
        share_done = min(share, 0.99)
        if context.ready_for_update:
            context.update(RaceUpdate(share_done, unsent.copy()))
            unsent.clear()

    with closing(run_jobs(jobs, processes, report)) as finished:
        for index, results in finished:
            function, batch = batches[index]
            unsent.extend(RunReport(function, *run) for run in zip(batch.rates, results, strict=True))
    return RaceUpdate(1.0, unsent)


def _train(
    context: JobContext, config: TrainingConfig, seeds: Sequence[int], epochs: int, rates: Sequence[float]
) -> list[Result]:
    results = []
    trained = SeedBatch(config, context.kept, seeds, epochs, rates).train(context.report_progress)
    for seed, progress in zip(seeds, trained, strict=True):
        context.report_progress(1.0)
        results.append(Result(seed, progress, measure(config.architecture, progress.parameters, context.kept)))
    return results
