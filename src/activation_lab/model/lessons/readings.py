"""The Workbench's live numbers by name, for lessons to check and quote. Each is computed when asked for."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.axis_limits import HOME_REACH
from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.analysis.network.gate import GatedUnit, gated_unit
from activation_lab.core.analysis.network.inspection import training_sample
from activation_lab.core.analysis.network.kinks import KinkMap
from activation_lab.core.analysis.network.space import Space
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.data.drawing import strokes_of
from activation_lab.core.nn.architecture import Link
from activation_lab.model.by_hand import working_of
from activation_lab.model.curve_fit import bends_in_view, own_fit_loss
from activation_lab.model.function_parameters import shown_function
from activation_lab.model.lab import Lab
from activation_lab.model.pictures import response_to_drawing


@dataclass(frozen=True, eq=False)
class Readings(Mapping[str, float]):
    """A reading that does not apply, or is not finite, is missing."""

    lab: Lab
    metrics: Metrics | None
    neuron: Neuron
    probe: float | None

    def __getitem__(self, name: str) -> float:
        with np.errstate(all="ignore"):
            value = WORKBENCH_READINGS[name](self)
        if value is None or not math.isfinite(value):
            raise KeyError(name)
        return float(value)

    def __iter__(self) -> Iterator[str]:
        return (name for name in WORKBENCH_READINGS if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


Reader = Callable[[Readings], float | None]


def _at_probe(quantity: Callable[[Neuron, float], object]) -> Reader:
    return lambda now: None if now.probe is None else float(np.asarray(quantity(now.neuron, now.probe)))


def _reported(quantity: Callable[[Metrics], float | None]) -> Reader:
    return lambda now: quantity(now.metrics) if now.metrics else None


def _by_hand(quantity: Callable[[Working], float]) -> Reader:
    return lambda now: quantity(working_of(now.lab))


def _overlay(now: Readings) -> Neuron | None:
    experiment = now.lab.experiment
    others = [key for key in experiment.overlays if key != now.neuron.activation.name]
    return replace(now.neuron, activation=experiment.function(others[0])) if others else None


def _overlay_gap(now: Readings) -> float | None:
    x = np.linspace(-HOME_REACH, HOME_REACH, 801)
    return float(np.abs(now.neuron.a(x) - other.a(x)).max()) if (other := _overlay(now)) else None


def _overlay_slope(now: Readings) -> float | None:
    return float(other.slope(now.probe)) if (other := _overlay(now)) and now.probe is not None else None


def _gradient_ratio(metrics: Metrics) -> float | None:
    first, last = metrics.gradient_sizes[0], metrics.gradient_sizes[-1]
    return last / first if first and last is not None else None


def _mistakes(metrics: Metrics) -> int | None:
    return int(metrics.confusion.sum() - metrics.confusion.trace()) if metrics.confusion.size else None


def _in_space(quantity: Callable[[Space, int], float | None]) -> Reader:
    """At the stage that Space shows, or has last passed."""

    def read(now: Readings) -> float | None:
        space = Space(now.lab.config.architecture, now.lab.progress.parameters, now.lab.plane, live=True)
        stage = min(int(now.lab.experiment.network.stage), space.last)
        return quantity(space, stage) if space.finite(stage) else None

    return read


def _regions(now: Readings) -> int | None:
    """Only where the count is exact."""
    if len(now.lab.plane.inputs) < 2:
        return None
    regions = KinkMap(now.lab.config.architecture, now.lab.progress.parameters, now.lab.plane).regions
    return regions.count if regions and regions.exact else None


def _of_gate(quantity: Callable[[GatedUnit], float | None]) -> Reader:
    """Of the linked neuron, or else the first."""

    def read(now: Readings) -> float | None:
        lab = now.lab
        if not (lab.experiment.gated and lab.experiment.hidden):
            return None
        layer, index = (number - 1 for number in lab.experiment.linked or (1, 1))
        rows = training_sample(lab.data)
        return quantity(gated_unit(lab.config.architecture, lab.progress.parameters, rows, layer, index))

    return read


def _linked_z_spread(now: Readings) -> float | None:
    unit = now.lab.linked_unit()
    return float(np.std(unit.neuron.z(unit.inputs(training_sample(now.lab.data))))) if unit else None


WORKBENCH_READINGS: dict[str, Reader] = {
    "w": lambda now: now.neuron.weight,
    "b": lambda now: now.neuron.bias,
    "alpha": lambda now: shown_function(now.lab, LEAKY.name).parameter,
    "parameter": lambda now: now.neuron.activation.parameter,
    "midpoint": lambda now: now.neuron.centre,
    "steepest_slope": lambda now: now.neuron.steepest,
    "overlay_gap": _overlay_gap,
    "probe_x": lambda now: now.probe,
    "probe_z": _at_probe(Neuron.z),
    "probe_a": _at_probe(Neuron.a),
    "probe_slope": _at_probe(Neuron.slope),
    "probe_overlay_slope": _overlay_slope,
    "epoch": lambda now: now.lab.progress.epoch,
    "diverged": lambda now: now.lab.progress.diverged,
    "rewound_by": lambda now: end.epoch - now.lab.progress.epoch if (end := now.lab.progress.rewound_from) else 0,
    "bends": lambda now: bends_in_view(now.lab),
    "own_fit_loss": lambda now: own_fit_loss(now.lab),
    "inputs": lambda now: now.lab.config.architecture.inputs,
    "outputs": lambda now: now.lab.config.architecture.output.size,
    "layers": lambda now: len(now.lab.experiment.hidden),
    "units": lambda now: sum(now.lab.experiment.hidden),
    "is_linked": lambda now: bool(now.lab.experiment.linked),
    "train_accuracy": _reported(lambda metrics: metrics.train_accuracy),
    "test_accuracy": _reported(lambda metrics: metrics.test_accuracy),
    "train_loss": _reported(lambda metrics: metrics.train_loss),
    "test_loss": _reported(lambda metrics: metrics.test_loss),
    "train_rmse": _reported(lambda metrics: next(iter(metrics.train_rmse), None)),
    "test_rmse": _reported(lambda metrics: next(iter(metrics.rmse), None) if metrics.has_test else None),
    "dead_units": _reported(lambda metrics: metrics.dead_count),
    "saturated_share": _reported(lambda metrics: metrics.saturated_share),
    "active_share": _reported(lambda metrics: metrics.active_share),
    "first_gradient": _reported(lambda metrics: metrics.gradient_sizes[0]),
    "last_gradient": _reported(lambda metrics: metrics.gradient_sizes[-1]),
    "gradient_ratio": _reported(_gradient_ratio),
    "stage": lambda now: min(now.lab.experiment.network.stage, 2 * len(now.lab.experiment.hidden)),
    "bent_lines": _in_space(Space.bent),
    "cut_share": _in_space(lambda space, _stage: space.score.share_right),
    "regions": _regions,
    "mistakes": _reported(_mistakes),
    "drawn_strokes": lambda now: len(strokes_of(now.lab.experiment.drawing)),
    "drawn_class": lambda now: seen.chosen if (seen := response_to_drawing(now.lab)) else None,
    "drawn_score": lambda now: seen.scores[seen.chosen] if (seen := response_to_drawing(now.lab)) else None,
    "linked_z_spread": _linked_z_spread,
    "gate_negative_share": _of_gate(lambda unit: unit.negative_share),
    "gate_largest": _of_gate(lambda unit: unit.largest),
    "first_weight": lambda now: now.lab.config.architecture.value_at(now.lab.progress.parameters, Link(0, 0, 0)),
    "point_x": _by_hand(lambda working: working.inputs[0]),
    "point_target": _by_hand(lambda working: working.targets[0]),
    "point_loss": _by_hand(lambda working: working.loss),
    "point_z": _by_hand(lambda working: working.z[0]),
    "point_a": _by_hand(lambda working: working.a[0]),
    "point_delta": _by_hand(lambda working: working.delta[0]),
    "point_gradient": _by_hand(lambda working: working.gradient[0]),
    "point_update": _by_hand(lambda working: working.update[0]),
    "point_output": _by_hand(lambda working: working.layers[-1].a[0]),
    "point_last_output": _by_hand(lambda working: working.layers[-1].a[-1]),
    "point_loss_after": _by_hand(lambda working: working.loss_after),
    "first_output_weight": _by_hand(lambda working: working.layers[-1].own.weights[0, 0]),
}
