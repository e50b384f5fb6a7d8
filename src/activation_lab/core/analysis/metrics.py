"""A network's vital signs, measured on every row of the data."""

import math
from dataclasses import dataclass

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Flags, Floats, Indices
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.chunking import Sweep
from activation_lab.core.nn.network import Architecture


@dataclass(frozen=True, eq=False)
class Metrics:
    """A number that overflowed, or that the task does not have, is None."""

    train_loss: float | None
    test_loss: float | None
    train_accuracy: float | None
    test_accuracy: float | None
    confusion: Indices
    """Test rows counted by true class (down) and chosen class (across)."""
    dead: tuple[Flags, ...]
    """For each hidden layer, the units whose slope is zero on every training point."""
    saturated_share: float | None
    """Of all pairs of hidden unit and training point; None if no layer's function is bounded."""
    active_share: float | None
    """Of those same pairs, the share with z above 0."""
    gradient_sizes: tuple[float | None, ...]
    """For each layer, the output's last: the root mean square of its weights' mean gradient."""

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


def measure(architecture: Architecture, parameters: Floats, data: Data) -> Metrics:
    output, sweep = architecture.output, Sweep(architecture, parameters)
    wanted = output.wanted(data.scaled_targets)
    shapes = [properties_of(activation) for activation in architecture.activations]
    dead = tuple(np.ones(units, dtype=np.bool_) for units in architecture.hidden)
    gradient, saturated, active = np.zeros_like(parameters), 0, 0
    with np.errstate(all="ignore"):
        for through, piece in sweep.pieces(data.train_count):
            gradient += through.backpropagate(data.rows[data.train][piece].T, wanted[:, data.train][:, piece])
            for layer, shape, dead_so_far in zip(through.hidden, shapes, dead, strict=True):
                dead_so_far &= ~layer.slope.any(axis=1)
                saturated += int(np.count_nonzero(shape.saturated(layer.slope)))
                active += int(np.count_nonzero(layer.z > 0))
        logits = sweep.logits(data.rows)
        train_loss, test_loss = map(_finite, data.means(output.losses(logits, wanted)))
        sizes = [root_mean_square(layer[:, :-1]) / data.train_count for layer in architecture.layers(gradient)]

    classes, pairs = output.classes, sum(architecture.hidden) * data.train_count
    train_accuracy = test_accuracy = None
    confusion = np.zeros((classes, classes), dtype=np.intp)
    if classes:
        chosen = output.chosen_class(logits)
        train_accuracy, test_accuracy = map(float, data.means(chosen == data.targets))
        cells = (data.targets.astype(np.intp) * classes + chosen)[data.test]
        confusion = np.bincount(cells, minlength=classes**2).reshape(classes, classes)
    return Metrics(
        train_loss,
        test_loss,
        train_accuracy,
        test_accuracy,
        confusion,
        dead,
        saturated_share=saturated / pairs if any(shape.bounded for shape in shapes) else None,
        active_share=active / pairs if pairs else None,
        gradient_sizes=tuple(map(_finite, sizes)),
    )
