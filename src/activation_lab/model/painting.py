"""Adding points to a table and rubbing them out, without reshuffling the rest between training and test."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from activation_lab.core.analysis.network.grids import Plane
from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.data.datasets import REACH
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.data.split import turned
from activation_lab.core.data.table import FEWEST_ROWS, Table
from activation_lab.core.errors import InputError

MOST_PAINTED = 10_000
"""Every dab prepares the data anew, which must fit well within a frame."""
BRUSH_RADIUS = 0.05
"""As a share of the map's width."""
_NAME = "Painted"
_DAB = 3


def can_paint_on(data: Data) -> bool:
    return len(data.table.input_names) <= 2 and not data.table.target_names and len(data.rows) <= MOST_PAINTED


def canvas(data: Data, seed: int) -> Table:
    """The data's table, with ranks that give the order it has now under this data seed."""
    table, rows = data.table, len(data.order)
    if table.ranks is not None:
        return table
    ranks = np.empty(rows)
    ranks[data.order] = (np.arange(rows) + 0.5) / rows
    name = _NAME if table.reach else f"{table.name}, painted"
    return replace(table, name=name, ranks=turned(ranks, -seed))


def blank(like: Table | None, seed: int) -> Table:
    """As empty as a table can be: a pair of points on each side, one of them to train on."""
    inputs = like.points.shape[1] if like else 2
    classes = () if like and not like.classes else ("A", "B")
    points = np.array([[-4.0, -4.0], [-3.6, -4.4], [4.0, 4.0], [3.6, 4.4]])[:, :inputs]
    targets = np.array([0.0, 0.0, 1.0, 1.0] if classes else [-1.0, -1.0, 1.0, 1.0])
    ranks = turned(np.array([0.001, 0.998, 0.002, 0.999]), -seed)
    names = ("x₁", "x₂") if inputs == 2 else ("x",)
    return Table(_NAME, points, targets, names, "class" if classes else "y", classes, reach=REACH, ranks=ranks)


def is_blank(table: Table) -> bool:
    return table.name == _NAME and len(table.points) <= 4


def with_new_class(table: Table) -> Table:
    name = next(letter for letter in ascii_uppercase + ascii_lowercase if letter not in table.classes)
    return replace(table, classes=(*table.classes, name))


def _ranks(table: Table) -> Floats:
    assert table.ranks is not None, "Paint only on what `canvas` or `blank` gave."
    return table.ranks


def dotted(table: Table, point: tuple[float, ...], target: float, train_share: float, seed: int) -> Table:
    """With one more point, exactly there, which the network will train on."""
    rank = turned(np.zeros(1), len(table.points) + 1) * train_share
    return _extended(table, np.array([point]), np.array([target]), turned(rank, -seed))


def sprayed(table: Table, plane: Plane, point: tuple[float, ...], target: float) -> Table:
    """With a few more points around this one, shared between training and test like any others."""
    rows = len(table.points)
    low, high = np.array(plane.ranges).T
    scatter = np.random.default_rng(rows).normal(0, BRUSH_RADIUS / 2.5, (_DAB, len(point)))
    points = np.clip(point + scatter * (high - low), low, high)
    ranks = np.concatenate([turned(np.zeros(1), rows + index) for index in range(_DAB)])
    return _extended(table, points, np.full(_DAB, target), ranks)


def _extended(table: Table, points: Floats, targets: Floats, ranks: Floats) -> Table:
    if len(table.points) + len(points) > MOST_PAINTED:
        raise InputError(f"Painting stops at {MOST_PAINTED:,} points.")
    return replace(
        table,
        points=np.vstack([table.points, points]),
        targets=np.append(table.targets, targets),
        ranks=np.append(_ranks(table), ranks),
    )


def under_brush(table: Table, at: tuple[float, float], spans: tuple[float, float]) -> Flags:
    """`at` and `spans` are in the map's axes. With one input, the second axis is the target's."""
    heights = table.points[:, 1] if table.points.shape[1] == 2 else table.targets / max(len(table.classes) - 1, 1)
    return np.hypot((table.points[:, 0] - at[0]) / spans[0], (heights - at[1]) / spans[1]) <= BRUSH_RADIUS


def without(table: Table, gone: Flags) -> Table:
    kept = ~gone
    if np.count_nonzero(kept) < FEWEST_ROWS:
        raise InputError(f"At least {FEWEST_ROWS} points must stay.")
    return replace(table, points=table.points[kept], targets=table.targets[kept], ranks=_ranks(table)[kept])
