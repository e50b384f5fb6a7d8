"""The two inputs of a wide table that say most about its target."""

import numpy as np

from activation_lab.core.arrays import Floats, Indices
from activation_lab.core.data.preprocessing import Data

_MOST_ROWS, _BINS = 2000, 6


def telling_inputs(data: Data, targets: Floats) -> tuple[int, ...]:
    """The best input alone and its best partner, in the table's order. One that never varies is not chosen.

    Inputs are judged in bins on training rows, so a ring counts as much as a slope.
    """
    rows = slice(min(data.train_count, _MOST_ROWS))
    points = data.points(rows)
    # The sample nearly always settles it, and a large table is slow to go through.
    varying = np.flatnonzero(np.ptp(points, axis=0)).tolist()
    if len(varying) <= 2:
        varying = np.flatnonzero(np.ptp(data.table.points, axis=0)).tolist()
    if len(varying) <= 2:
        return tuple(varying) or (0, 1)
    groups = targets[rows].astype(np.intp) if data.task.has_accuracy else _binned(targets[rows])
    bins = {index: _binned(points[:, index]) for index in varying}
    first = max(varying, key=lambda index: _purity(bins[index], groups))
    varying.remove(first)
    second = max(varying, key=lambda index: _purity(bins[first] // 2 * _BINS + bins[index], groups))
    return min(first, second), max(first, second)


def _binned(values: Floats) -> Indices:
    """Into bins of about equal count, with equal values together."""
    ordered = np.sort(values)
    middle_rank = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
    return middle_rank * _BINS // (2 * len(values))


def _purity(cells: Indices, groups: Indices) -> float:
    """How many rows would share their group with another row picked from their cell."""
    count = int(groups.max()) + 1
    table = np.bincount(cells * count + groups, minlength=_BINS**2 * count).reshape(-1, count)
    return float(((table * (table - 1)).sum(axis=1) / np.maximum(table.sum(axis=1) - 1, 1)).sum())
