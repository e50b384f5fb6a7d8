"""A network's loss, accuracy and health, measured on every row of the data."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Flags, Floats, Indices
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture
from activation_lab.core.nn.chunking import ChunkedNetwork
from activation_lab.core.nn.layers import Mode


@dataclass(frozen=True, eq=False)
class Metrics:
    """A number that overflowed, or that the task does not have, is None."""

    train_loss: float | None
    loss: float | None
    """This and `accuracy` are on the test rows or, if there are none, the training rows."""
    train_accuracy: float | None
    accuracy: float | None
    has_test: bool
    confusion: Indices
    """The same rows, counted by true class (down) and chosen class (across)."""
    dead: tuple[Flags, ...]
    """For each hidden layer, the units whose slope is zero on every training point."""
    saturated_share: float | None
    """Of all pairs of hidden unit and training point; None if no layer's function is bounded."""
    saturated_shares: tuple[float | None, ...]
    """The same for each hidden layer."""
    active_share: float | None
    """Of those same pairs, the share with z above 0."""
    gradient_sizes: tuple[float | None, ...]
    """For each layer, the output's last: the root mean square of its weights' mean gradient."""
    train_rmse: tuple[float | None, ...]
    rmse: tuple[float | None, ...]
    """For each target of a regression, the root mean square error in its own units, on the same rows as `loss`."""

    @property
    def test_loss(self) -> float | None:
        return self.loss if self.has_test else None

    @property
    def test_accuracy(self) -> float | None:
        return self.accuracy if self.has_test else None

    @property
    def dead_count(self) -> int:
        return sum(int(layer.sum()) for layer in self.dead)

    @property
    def unit_count(self) -> int:
        return sum(map(len, self.dead))


def _finite(value: float | Floats) -> float | None:
    return float(value) if math.isfinite(value) else None


def root_mean_square(values: Floats) -> float:
    """Right even where the squares would overflow or vanish."""
    size = float(np.abs(values).max())
    return size * math.sqrt(np.square(values / size).mean()) if 0 < size < math.inf else size


def _rmse(errors: Iterable[Floats], rows: slice, data: Data) -> tuple[float | None, ...]:
    return tuple(
        _finite(root_mean_square(error[rows]) * data.target_scale.flat[index]) for index, error in enumerate(errors)
    )


def measure(architecture: Architecture, parameters: Floats, data: Data) -> Metrics:
    output, chunked = architecture.output, ChunkedNetwork(architecture, parameters, Mode.INSPECT)
    targets = output.encode(data.scaled_targets)
    properties = [properties_of(activation) for activation in architecture.activations_at(parameters)]
    dead = tuple(np.ones(units, dtype=np.bool_) for units in architecture.hidden)
    gradient, saturated, active = np.zeros_like(parameters), [0] * len(dead), 0
    with np.errstate(all="ignore"):
        for network, chunk in chunked.chunks(data.train_count):
            gradient += network.backpropagate(data.rows[data.train][chunk].T, targets[:, data.train][:, chunk])
            for index, layer in enumerate(each.function for each in network.hidden):
                dead[index][layer.slope.any(axis=1)] = False
                saturated[index] += int(np.count_nonzero(properties[index].saturated(layer.slope)))
                active += int(np.count_nonzero(layer.z > 0))
        logits = ChunkedNetwork(architecture, parameters).logits(data.rows)
        train_loss, loss = map(_finite, data.means(output.losses(logits, targets)))
        errors = output.values(logits) - targets if not data.task.has_accuracy else ()
        train_rmse, rmse = (_rmse(errors, rows, data) for rows in (data.train, data.scored))
        sizes = [root_mean_square(layer.weights) / data.train_count for layer in architecture.unpack(gradient)]

    classes, pairs = len(data.classes), sum(architecture.hidden) * data.train_count
    train_accuracy = accuracy = None
    confusion = np.zeros((classes, classes), dtype=np.intp)
    if data.task.has_accuracy:
        train_accuracy, accuracy = map(float, data.means(output.correct(logits, data.targets)))
    if data.task.is_classification:
        cells = (data.targets.astype(np.intp) * classes + output.chosen_class(logits))[data.scored]
        confusion = np.bincount(cells, minlength=classes**2).reshape(classes, classes)
    return Metrics(
        train_loss,
        loss,
        train_accuracy,
        accuracy,
        data.has_test,
        confusion,
        dead,
        saturated_share=sum(saturated) / pairs if any(each.bounded for each in properties) else None,
        saturated_shares=tuple(
            count / (units * data.train_count) if each.bounded else None
            for count, units, each in zip(saturated, architecture.hidden, properties, strict=True)
        ),
        active_share=active / pairs if pairs else None,
        gradient_sizes=tuple(map(_finite, sizes)),
        train_rmse=train_rmse,
        rmse=rmse,
    )
