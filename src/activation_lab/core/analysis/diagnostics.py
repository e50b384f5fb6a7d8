"""Why a run is failing, in one sentence with a next step."""

from functools import lru_cache

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.chunking import Sweep
from activation_lab.core.nn.optimizers import MOMENTUM
from activation_lab.core.nn.progress import TRAIN_LOSS, Progress
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.core.text.numbers import show

from .metrics import Metrics

_RUNAWAY_LOSS_GROWTH = 1e4
_ROWS_TO_JUDGE_BY = 500
_PATIENCE_EPOCHS, _POOR_ACCURACY, _POOR_SHARE_UNEXPLAINED = 30, 0.8, 0.5


def explain_trouble(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics | None) -> str | None:
    if progress.diverged:
        cause = _undefined_function(config, data, progress) or _runaway_cause(config)
        return f"Training diverged, and stopped at its last finite state: {cause}"
    if metrics is None:
        return None
    losses = progress.history[:, TRAIN_LOSS]
    if _penalty_overshoots(config) or (len(losses) and losses[-1] / _RUNAWAY_LOSS_GROWTH > max(losses[0], 1)):
        return f"The weights will blow up: {_runaway_cause(config)}"
    if metrics.train_loss is None:
        return _undefined_function(config, data, progress)
    return _stall(config, progress, metrics) or _too_straight(config, data, progress, metrics)


def _penalty_overshoots(config: TrainingConfig) -> bool:
    # Momentum damps the swing, and Adam's steps are bounded whatever the gradient.
    limit = {"sgd": 2.0, "momentum": 2 * (1 + MOMENTUM)}.get(config.optimizer_config.optimizer, np.inf)
    return config.optimizer_config.learning_rate * config.optimizer_config.l2 > limit


def _runaway_cause(config: TrainingConfig) -> str:
    rule = config.optimizer_config
    if _penalty_overshoots(config):
        return (
            f"rate × L2 is {show(rule.learning_rate * rule.l2)}, above 2, so every step flips each weight "
            "and makes it larger. Lower the rate or L2, then reset."
        )
    return f"the learning rate {show(rule.learning_rate)} is too high here. Lower it, then reset."


def _undefined_function(config: TrainingConfig, data: Data, progress: Progress) -> str | None:
    """Names a typed formula that has no value or slope for inputs of ordinary size."""
    through, piece = next(Sweep(config.architecture, progress.parameters).pieces(len(data.rows)))
    with np.errstate(all="ignore"):
        through.forward(data.rows[piece].T, with_slopes=True)
    for layer in through.hidden:
        met = layer.z[~(np.isfinite(layer.a) & np.isfinite(layer.slope)) & (np.abs(layer.z) < 100)]
        nearby = np.linspace(-10, 10, 161)
        gaps = met if len(met) else nearby[~np.isfinite(layer.activation(nearby))]
        if len(gaps):
            return (
                f"{layer.activation.label} has no finite value or slope at z = {show(gaps[0])}, and a hidden "
                "unit can receive any z. Choose a function that is defined everywhere."
            )
    return None


def _stall(config: TrainingConfig, progress: Progress, metrics: Metrics) -> str | None:
    architecture = config.architecture
    if architecture.output.function == "softmax" and architecture.output.size == 1:
        return "Softmax of a single output is always 1, so nothing can be learnt. Use a linear output."
    for activation in architecture.activations:
        if properties_of(activation).peak[1] == 0:
            return (
                f"{activation.label} has slope 0 everywhere, so no gradient reaches the hidden weights and "
                "only the layers after it learn. Try Sigmoid, a smooth step."
            )
    for layer in architecture.layers(progress.parameters)[:-1]:
        if config.init == "zero" and np.allclose(layer, layer[0], rtol=1e-9, atol=0):
            return (
                "All weights started at zero, so the units of a layer get the same gradient and stay "
                "identical. Choose a random initialisation."
            )
    for number, dead in enumerate(metrics.dead, start=1):
        if dead.all():
            return (
                f"Every unit of hidden layer {number} is dead, so no gradient passes it. Lower the learning "
                "rate and reset, or add a leak: Leaky ReLU with α above 0."
            )
    return None


@lru_cache(maxsize=2)
def _straight_fit_is_poor(data: Data) -> bool:
    """By least squares, which unlike training has no rate to blame."""
    sample = slice(min(data.train_count, _ROWS_TO_JUDGE_BY))
    rows, targets = data.rows[sample], data.scaled_targets[sample]
    if not np.isfinite(rows).all():
        return False
    wanted = np.eye(len(data.classes))[targets.astype(np.intp)] if data.classes else targets
    fitted = rows @ np.linalg.lstsq(rows, wanted)[0]
    if data.classes:
        return bool(np.mean(fitted.argmax(axis=1) == targets) < _POOR_ACCURACY)
    return bool(np.var(fitted - targets) > _POOR_SHARE_UNEXPLAINED * np.var(targets))


def _too_straight(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics) -> str | None:
    architecture = config.architecture
    linear = all(activation.name == "linear" for activation in architecture.activations)
    doing_well = (metrics.train_accuracy or 0) >= _POOR_ACCURACY
    if not linear or progress.epoch < _PATIENCE_EPOCHS or doing_well or not _straight_fit_is_poor(data):
        return None
    if not architecture.hidden:
        return "With no hidden layer the network is linear in its inputs, and these points are not. Add a layer."
    return "Linear layers add up to one linear function, and these points need a bend. Choose another function."
