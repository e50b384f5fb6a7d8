"""What every run of a race has in common."""

from collections.abc import Sequence

from activation_lab.core.nn.optimizers import OPTIMIZERS
from activation_lab.core.nn.training import TrainingConfig

from .grammar import counted
from .rates import show_rate

_NORMS = {"batch": "batch norm", "layer": "layer norm", "rms": "RMS norm"}


def rough_duration(seconds: float) -> str:
    if seconds < 55:
        return f"{max(round(seconds / 10), 1) * 10} seconds"
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def describe_set_up(config: TrainingConfig, rates: Sequence[float]) -> str:
    """Such as "SGD, rate 0.1, batch 10, layer norm"."""
    architecture, optimizer = config.architecture, config.optimizer_config
    options, low, high = architecture.options, show_rate(min(rates)), show_rate(max(rates))
    parts = [
        OPTIMIZERS[optimizer.optimizer].label,
        f"{len(rates)} rates from {low} to {high}" if len(rates) > 1 else f"rate {low}",
        f"batch {optimizer.batch_size}",
    ]
    skips = any(map(options.skips, architecture.sizes, architecture.hidden))
    extras = {
        _NORMS.get(options.norm, ""): options.norm in _NORMS,
        "skips" if skips else "skips, though no layer is the size of its input": options.skip,
        "gated units": options.gated,
        "parameter learnt where there is one": options.learn_parameter,
    }
    return ", ".join([*parts, *(name for name, used in extras.items() if used and architecture.hidden)])
