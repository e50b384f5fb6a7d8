"""Which rows train the network, and which test it."""

import numpy as np

from activation_lab.core.arrays import Floats, Indices

from .table import Table

FEWEST_TO_SPLIT = 10
"""A table of the user's with fewer rows, such as a truth table, trains whole."""
_GOLDEN = (5**0.5 - 1) / 2


def turned(ranks: Floats, steps: int) -> Floats:
    """Ranks moved round the circle from 0 to 1. Steps of the golden ratio never come back near each other."""
    return (ranks + (steps * _GOLDEN) % 1) % 1


def random_split(table: Table, train_share: float, seed: int) -> tuple[Indices, int]:
    """The table's rows in shuffled order, and how many of the first are for training."""
    rows = len(table.points)
    if table.ranks is None:
        order, count = np.random.default_rng([seed, 3]).permutation(rows), round(rows * train_share)
    else:
        ranks = turned(table.ranks, seed)
        order, count = np.argsort(ranks, kind="stable"), int(np.count_nonzero(ranks < train_share))
    return order, rows if train_share == 1 else max(min(count, rows - 1), 1)


def split(table: Table, train_share: float, seed: int) -> tuple[Indices, int]:
    """A random split in which every class has a training row."""
    if table.reach is None and len(table.points) < FEWEST_TO_SPLIT:
        return np.arange(len(table.points)), len(table.points)
    order, count = random_split(table, train_share, seed)
    if not table.classes:
        return order, count
    if np.bincount(table.targets[order[:count]].astype(np.intp), minlength=len(table.classes)).all():
        return order, count
    first_of_each_class = np.unique(table.targets[order], return_index=True)[1]
    late = np.sort(first_of_each_class[first_of_each_class >= count])
    return np.concatenate([order[:count], order[late], np.delete(order, late)[count:]]), count + len(late)
