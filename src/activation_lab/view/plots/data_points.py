"""The data's points as marks on a decision map."""

from functools import lru_cache

import numpy as np

from activation_lab.core.analysis.network.grids import Plane
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.view.theme import NEGATIVE, POSITIVE, series_colour

from .canvas import Mark
from .dots import Dots

MOST_POINTS, _MOST_WHEN_SMALL = 1500, 300
_REGRESSION_SIZES = 4


@lru_cache(maxsize=2)
def target_span(plane: Plane) -> tuple[float, float]:
    """What the colours or the y axis must cover. It is centred on 0 if the targets have both signs."""
    if plane.data.task.has_accuracy:
        return 0.0, 1.0
    low, high = float(plane.targets.min()), float(plane.targets.max())
    if low < 0 < high:
        return min(low, -high), max(high, -low)
    return (low, high) if low < high else (low - max(abs(low), 1), high + max(abs(high), 1))


def point_positions(plane: Plane, rows: slice) -> tuple[Floats, Floats]:
    data = plane.data
    x = data.points(rows, plane.inputs[0])
    if len(plane.inputs) == 2:
        return x, data.points(rows, plane.inputs[1])
    # With one input, classes lie in rows of their own from 0 to 1.
    return x, plane.targets[rows] / max(len(data.classes) - 1, 1)


def point_marks(plane: Plane, show_test: bool, small: bool) -> list[Mark]:
    data, marks = plane.data, list[Mark]()
    radius = 1.7 if small else 3.1 if data.train_count <= 600 else 2.2
    for start, end, hollow in [(0, data.train_count, False), (data.train_count, len(data.rows), True)][: 1 + show_test]:
        rows = slice(start, min(end, start + (_MOST_WHEN_SMALL if small else MOST_POINTS)))
        x, y = point_positions(plane, rows)
        if len(plane.inputs) == 1 and not data.task.is_classification:
            marks.append(Dots(x, y, POSITIVE, radius * 0.8, hollow))
        else:
            marks += dots_by_target(plane, plane.targets[rows], x, y, radius, hollow)
    return marks


def dots_by_target(plane: Plane, targets: Floats, x: Floats, y: Floats, radius: float, hollow: bool) -> list[Dots]:
    """A colour and a shape for each class; for a quantity, for each side of the middle, and larger farther from it."""
    if plane.data.task.is_classification:
        return [
            Dots(x[targets == index], y[targets == index], series_colour(index), radius, hollow, shape=index)
            for index in range(len(plane.data.classes))
        ]
    (low, high), dots = target_span(plane), []
    signed = (targets - low) / (high - low) * 2 - 1
    sizes = np.minimum(np.abs(signed) * _REGRESSION_SIZES, _REGRESSION_SIZES - 1).astype(int)
    for size in range(_REGRESSION_SIZES):
        for shape, (colour, side) in enumerate([(NEGATIVE, signed < 0), (POSITIVE, signed >= 0)]):
            own = side & (sizes == size)
            look = (colour, radius * (0.7 + 0.17 * size), hollow, shape) if size else ("faint", radius * 0.7, hollow, 0)
            dots.append(Dots(x[own], y[own], *look))
    return dots


def class_keys(data: Data, show_test: bool) -> list[Dots]:
    keys = [Dots(0, 0, series_colour(index), 4, shape=index, name=name) for index, name in enumerate(data.classes)]
    return [*keys, Dots(0, 0, "muted", 3.5, hollow=True, name="test")] if show_test and data.has_test else keys
