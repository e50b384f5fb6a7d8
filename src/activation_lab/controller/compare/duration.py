"""How long a race will take, and a shorter one for a race that would take minutes."""

from collections.abc import Sequence

from activation_lab.core.nn.seed_batches import SeedBatch
from activation_lab.model.lab import Lab
from activation_lab.processes.seed_batch_job import share_out

LONG_SECONDS = 30
_FEWER_SEEDS, _FEWER_EPOCHS = 5, (200, 100, 50, 30, 20, 10)


def rough_seconds(labs: Sequence[Lab], rates: Sequence[float], seeds: int, epochs: int) -> float:
    if not labs:
        return 0.0
    stacks, processes = share_out([(SeedBatch(lab.config, lab.data, range(seeds), epochs), rates) for lab in labs])
    # A race at one rate is drawn live, from a single process.
    return sum(stack.seconds for own in stacks for stack in own) / (processes if len(rates) > 1 else 1)


def shortened(labs: Sequence[Lab], rates: Sequence[float], seeds: int, epochs: int) -> tuple[int, int]:
    """Fewer seeds, and then fewer epochs. The rates all stay, since they are what makes the race fair."""
    seeds, choices = min(seeds, _FEWER_SEEDS), [min(epochs, each) for each in _FEWER_EPOCHS]
    quick = (each for each in choices if rough_seconds(labs, rates, seeds, each) < LONG_SECONDS)
    return seeds, next(quick, choices[-1])
