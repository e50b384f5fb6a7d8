"""Dropping the points of a line that would not change a pixel. Wide antialiased lines cost by the point."""

from collections.abc import Iterator

import numpy as np

from activation_lab.core.arrays import Floats

_TOLERANCE_PIXELS = 0.08


def unbroken_runs(x: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
    gaps = np.flatnonzero(np.isnan(x + y)).tolist()
    for start, end in zip([-1, *gaps], [*gaps, len(x)], strict=True):
        if end - start > 2:
            yield x[start + 1 : end], y[start + 1 : end]


def extremes_per_column(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """For rising x: the top and bottom of each pair of pixel columns, so that spikes survive."""
    starts = np.flatnonzero(np.diff(np.floor(x / 2), prepend=-np.inf))
    low, high = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    ends = np.append(starts[1:], len(x)) - 1
    falling = y[starts] > y[ends]
    pairs_y = np.column_stack([np.where(falling, high, low), np.where(falling, low, high)])
    return np.column_stack([x[starts], x[ends]]).ravel(), pairs_y.ravel()


def where_it_bends(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A chord of length L across a turn of θ strays about Lθ/8, so a point is kept as √(Lθ) adds up."""
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    length = np.hypot(dx, dy)
    moves = np.flatnonzero(length > 1e-6)
    if len(moves) < 3:
        return x, y
    heading, length = np.arctan2(dy[moves], dx[moves]), length[moves]
    turn = np.abs(heading[1:] - heading[:-1])
    need = np.sqrt(turn * (length[1:] + length[:-1]) / (16 * _TOLERANCE_PIXELS))
    budget = np.floor(np.cumsum(need + length[1:] / 60))
    keep = (turn > 0.1) | (budget > np.concatenate([[0.0], budget[:-1]]))
    kept = np.concatenate([[0], moves[1:][keep], [len(x) - 1]])
    return x[kept], y[kept]
