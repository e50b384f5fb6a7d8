"""Why a run is failing. Each cause is measured before it is named, and each suggested rate has been tried."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.data.task import Task
from activation_lab.core.nn.chunking import ChunkedNetwork
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.optimizers import LOWEST_RATE, MOMENTUM
from activation_lab.core.nn.progress import EPOCH, TRAIN_LOSS, Progress
from activation_lab.core.nn.training import TrainingConfig

from .baselines import constant_loss, straight_fit_is_poor
from .metrics import Metrics, root_mean_square
from .rate_trial import promising_rate

_RUNAWAY_LOSS_GROWTH, _HUGE_SIGNAL, _VANISHED = 1e4, 1e3, 1e-3
_LARGE_INPUT = 100
_FEWEST_EPOCHS, _PATIENT_EPOCHS = 30, 100
"""A slow start is not judged before the first; after the second, a run still at chance is always told so."""


class Cause(StrEnum):
    UNDEFINED_FUNCTION = auto()
    PENALTY_OVERSHOOTS = auto()
    SIGNAL_EXPLODES = auto()
    LARGE_INPUTS = auto()
    RATE_TOO_HIGH = auto()
    RATE_TOO_LOW = auto()
    SINGLE_SOFTMAX = auto()
    SINGLE_UNIT_NORM = auto()
    NO_SLOPE = auto()
    IDENTICAL_UNITS = auto()
    DEAD_LAYER = auto()
    OUT_OF_RANGE = auto()
    TOO_STRAIGHT = auto()
    PENALTY_TOO_STRONG = auto()
    GRADIENT_VANISHES = auto()
    MEMORISED = auto()
    UNKNOWN = auto()


class Symptom(StrEnum):
    DIVERGED = auto()
    LOSS_GROWS = auto()
    AT_CHANCE = auto()


@dataclass(frozen=True)
class Diagnosis:
    cause: Cause
    symptom: Symptom | None = None
    """None where the cause says it all."""
    numbers: dict[str, float] = field(default_factory=dict)
    activation: Activation | None = None


def diagnose(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics | None) -> Diagnosis | None:
    if progress.diverged or (metrics and metrics.train_loss is None):
        return replace(_runaway(config, data, progress), symptom=Symptom.DIVERGED if progress.diverged else None)
    if metrics is None:
        return None
    if _penalty_overshoots(config) and progress.parameters.any():
        return _runaway(config, data, progress)
    losses = progress.history[:, TRAIN_LOSS]
    if len(losses) and losses[-1] / _RUNAWAY_LOSS_GROWTH > max(losses[0], 1):
        return replace(_runaway(config, data, progress), symptom=Symptom.LOSS_GROWS)
    if found := _by_construction(config, data, progress, metrics):
        return found
    if progress.epoch < _FEWEST_EPOCHS:
        return None
    return _too_straight(config, data, metrics) or _stuck(config, data, progress, metrics) or _memorised(data, metrics)


def _overshoot_limit(config: TrainingConfig) -> float:
    # Momentum damps the swing, and Adam's steps are bounded whatever the gradient.
    return {"sgd": 2.0, "momentum": 2 * (1 + MOMENTUM)}.get(config.optimizer_config.optimizer, np.inf)


def _penalty_overshoots(config: TrainingConfig) -> bool:
    return config.optimizer_config.learning_rate * config.optimizer_config.l2 > _overshoot_limit(config)


def _runaway(config: TrainingConfig, data: Data, progress: Progress) -> Diagnosis:
    rate = config.optimizer_config.learning_rate
    if undefined := _undefined_function(config, data, progress):
        return undefined
    if _penalty_overshoots(config):
        numbers = {"product": rate * config.optimizer_config.l2, "limit": _overshoot_limit(config)}
        return Diagnosis(Cause.PENALTY_OVERSHOOTS, numbers=numbers)
    if trial := promising_rate(config, data, below=rate / 2):
        return Diagnosis(Cause.RATE_TOO_HIGH, numbers={"better_rate": trial.rate})
    if large := _large_inputs(data):
        return large
    if not (signal := _signal_at_the_start(config, data)) < _HUGE_SIGNAL:
        return Diagnosis(Cause.SIGNAL_EXPLODES, numbers={"signal": signal})
    return Diagnosis(Cause.UNKNOWN, numbers={"can_lower_rate": rate > LOWEST_RATE})


def _large_inputs(data: Data) -> Diagnosis | None:
    """Only unscaled ones, since scaling is the cure."""
    largest = float(np.abs(data.rows[data.train][:256]).max())
    if largest > _LARGE_INPUT and not data.input_mean.any():
        return Diagnosis(Cause.LARGE_INPUTS, numbers={"inputs": largest})
    return None


@lru_cache(maxsize=2)
def _signal_at_the_start(config: TrainingConfig, data: Data) -> float:
    """The largest logit, before any training."""
    rows = data.rows[data.train][:256]
    with np.errstate(all="ignore"):
        logits = ChunkedNetwork(config.architecture, config.start().parameters).logits(rows)
    return float(np.abs(np.where(np.isnan(logits), np.inf, logits)).max())


def _undefined_function(config: TrainingConfig, data: Data, progress: Progress) -> Diagnosis | None:
    """A typed formula that has no value or slope for inputs of ordinary size."""
    chunked = ChunkedNetwork(config.architecture, progress.parameters, Mode.INSPECT)
    network, chunk = next(chunked.chunks(len(data.rows)))
    with np.errstate(all="ignore"):
        network.forward(data.rows[chunk].T)
    for layer in (each.function for each in network.hidden):
        # Overflow is another matter: exp(x²) has a value at 30, though no float holds it.
        met = layer.z[(np.isnan(layer.a) | np.isnan(layer.slope)) & (np.abs(layer.z) < 100)]
        nearby = np.linspace(-10, 10, 161)
        gaps = met if len(met) else nearby[~np.isfinite(layer.activation(nearby))]
        if len(gaps):
            return Diagnosis(Cause.UNDEFINED_FUNCTION, numbers={"z": float(gaps[0])}, activation=layer.activation)
    return None


def _by_construction(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics) -> Diagnosis | None:
    """What no amount of training would mend."""
    architecture, output = config.architecture, config.architecture.output
    if output.function == "softmax" and output.size == 1:
        return Diagnosis(Cause.SINGLE_SOFTMAX)
    if architecture.options.norm == "layer" and 1 in architecture.hidden and not architecture.options.skip:
        return Diagnosis(Cause.SINGLE_UNIT_NORM, numbers={"layer": architecture.hidden.index(1) + 1})
    # A skip or a gate gives the gradient another way through, so a flat function does not stop it.
    plain = not (architecture.options.skip or architecture.options.gated)
    for number, (activation, dead) in enumerate(zip(architecture.activations, metrics.dead, strict=True), start=1):
        if properties_of(activation).peak[1] == 0 and dead.all() and plain:
            return Diagnosis(Cause.NO_SLOPE, numbers={"layer": number}, activation=activation)
    hidden = [layer.matrix for layer in architecture.unpack(progress.parameters)[:-1] if len(layer.matrix) > 1]
    if config.init == "zero" and hidden and all(np.allclose(each, each[0], rtol=1e-9, atol=0) for each in hidden):
        return Diagnosis(Cause.IDENTICAL_UNITS)
    for number, dead in enumerate(metrics.dead, start=1):
        if dead.all() and plain:
            return _strong_penalty(config, progress) or _dead_layer(config, data, progress, number)
    if data.task is Task.REGRESSION:
        (low, high), targets = output.reach, data.scaled_targets[data.train]
        # Noise may carry a few targets a little way out.
        slack = 0.1 * float(np.ptp(targets))
        if np.mean((targets < low - slack) | (targets > high + slack)) > 0.05:
            return Diagnosis(Cause.OUT_OF_RANGE, numbers={"share": float(np.mean((targets < low) | (targets > high)))})
    return None


def _dead_layer(config: TrainingConfig, data: Data, progress: Progress, number: int) -> Diagnosis:
    numbers: dict[str, float] = {"layer": number}
    trial = promising_rate(config, data, config.optimizer_config.learning_rate / 2) if progress.epoch else None
    # A dead network's loss falls too, as far as its output bias can take it.
    if trial and trial.loss < 0.99 * constant_loss(config.architecture.output, data):
        numbers["better_rate"] = trial.rate
    return Diagnosis(Cause.DEAD_LAYER, numbers=numbers, activation=config.architecture.activations[number - 1])


def _too_straight(config: TrainingConfig, data: Data, metrics: Metrics) -> Diagnosis | None:
    architecture = config.architecture
    linear = all(properties_of(activation).linear for activation in architecture.activations)
    if architecture.hidden and (architecture.options.gated or architecture.options.norm in ("layer", "rms")):
        return None  # A product of two sums bends, and so does dividing by each point's own spread.
    bent_by_the_output = not data.task.is_classification and architecture.output.function != "linear"
    if linear and not bent_by_the_output and (metrics.train_accuracy or 0) < 0.8 and straight_fit_is_poor(data):
        return Diagnosis(Cause.TOO_STRAIGHT)
    return None


def _at_chance(config: TrainingConfig, data: Data, metrics: Metrics) -> bool:
    chance = constant_loss(config.architecture.output, data)
    no_better = chance > 0 and metrics.train_loss is not None and metrics.train_loss >= 0.85 * chance
    if metrics.train_accuracy is None:
        return no_better
    commonest = data.commonest_share(data.train)
    gain = (metrics.train_accuracy - commonest) / (1 - commonest) if commonest < 1 else 1.0
    return gain <= (0.25 if no_better else 0.02)


def _stuck(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics) -> Diagnosis | None:
    if not _at_chance(config, data, metrics):
        return None
    found = _why_stuck(config, data, progress, metrics)
    losses = progress.history[progress.history[:, EPOCH] >= progress.epoch / 2, TRAIN_LOSS]
    still_falling = len(losses) > 1 and losses[-1] < 0.995 * losses[0]
    certain = found.cause in (Cause.PENALTY_TOO_STRONG, Cause.RATE_TOO_HIGH)
    if progress.epoch < _PATIENT_EPOCHS and still_falling and not certain:
        return None
    if metrics.train_accuracy is None:
        facts = {"result": metrics.train_loss or 0.0, "chance": constant_loss(config.architecture.output, data)}
    else:
        facts = {"result": metrics.train_accuracy, "chance": data.commonest_share(data.train)}
    return replace(found, symptom=Symptom.AT_CHANCE, numbers=found.numbers | facts)


@lru_cache(maxsize=2)
def _starting_sizes(config: TrainingConfig) -> list[float]:
    return [root_mean_square(layer.weights) for layer in config.architecture.unpack(config.start().parameters)]


def _strong_penalty(config: TrainingConfig, progress: Progress) -> Diagnosis | None:
    settings, layers = config.optimizer_config, config.architecture.unpack(progress.parameters)
    if settings.l1 or settings.l2:
        pairs = zip(layers, _starting_sizes(config), strict=True)
        left = max((root_mean_square(layer.weights) / start for layer, start in pairs if start), default=1.0)
        if left < 0.5:
            return Diagnosis(Cause.PENALTY_TOO_STRONG, numbers={"share_left": left})
    return None


def _why_stuck(config: TrainingConfig, data: Data, progress: Progress, metrics: Metrics) -> Diagnosis:
    if penalty := _strong_penalty(config, progress):
        return penalty
    settings, trial = config.optimizer_config, promising_rate(config, data)
    if trial and trial.loss < 0.8 * constant_loss(config.architecture.output, data):
        if trial.rate < settings.learning_rate / 2:
            return Diagnosis(Cause.RATE_TOO_HIGH, numbers={"better_rate": trial.rate})
        if trial.rate > settings.learning_rate * 2:
            return Diagnosis(Cause.RATE_TOO_LOW, numbers={"better_rate": trial.rate})
    if large := _large_inputs(data):
        return large
    first, last = metrics.gradient_sizes[0], metrics.gradient_sizes[-1]
    if first and last and first < _VANISHED * last:
        return Diagnosis(Cause.GRADIENT_VANISHES, numbers={"ratio": last / first})
    return Diagnosis(Cause.UNKNOWN)


def _memorised(data: Data, metrics: Metrics) -> Diagnosis | None:
    train, test, chance = metrics.train_accuracy, metrics.test_accuracy, data.baseline_accuracy
    if train is None or test is None or chance is None or chance == 1:
        return None
    if test <= chance + 0.02 and train >= (1 + data.commonest_share(data.train)) / 2:
        return Diagnosis(Cause.MEMORISED, numbers={"train": train, "test": test, "chance": chance})
    return None
