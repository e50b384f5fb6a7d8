"""Choosing the two directions along which to look at points of many coordinates, steadily as the points move."""

import numpy as np

from activation_lab.core.arrays import Floats

_GOOD_ENOUGH = 0.97
"""Directions stay as they were while they show this share of the variance that the best ones would."""
_STEPS = (0.0, *np.geomspace(1 / 256, 1, 17).tolist())


def orthonormal(matrix: Floats) -> Floats:
    """The nearest matrix whose columns are unit vectors at right angles."""
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    return left @ right


def _facing(directions: Floats, wanted: Floats) -> Floats:
    """The same span, turned or mirrored to lie as near `wanted` as it can."""
    return directions @ orthonormal(directions.T @ wanted)


def steady_directions(centred: Floats, fixed: Floats, wanted: Floats, moving_on: bool) -> Floats:
    """Two orthonormal columns, for points of shape (coordinates, points), that begin with the `fixed` ones.

    The others span the points' main directions and lie near those of `wanted`. With `moving_on`, `wanted` holds the
    last frame's directions, which move no farther than they must.
    """
    taken = fixed.shape[1]
    if taken == 2:
        return fixed
    rest = np.linalg.qr(fixed, mode="complete").Q[:, taken:] if taken else np.eye(len(centred))
    points = rest.T @ centred
    covariance = points @ points.T
    variances, vectors = np.linalg.eigh(covariance)
    before = orthonormal(rest.T @ wanted[:, taken:])
    chosen = best = _facing(vectors[:, taken - 2 :], before)
    enough = _GOOD_ENOUGH * variances[taken - 2 :].sum()
    for step in _STEPS if moving_on else ():
        chosen = orthonormal(before + step * (best - before))
        if np.vdot(chosen, covariance @ chosen) >= enough:
            break
    return np.column_stack([fixed, rest @ chosen])


def spanning(rows: Floats, wanted: Floats) -> Floats:
    """Two orthonormal columns that span as much of `rows` as two can, near those of `wanted`."""
    return _facing(np.linalg.svd(rows, full_matrices=False).Vh[:2].T, wanted)


def turned(directions: Floats, turn: float, tilt: float) -> Floats:
    """Two directions in three dimensions, after the scene is turned to the right and tilted down, in degrees."""
    across, up = directions.T
    depth, (turn, tilt) = np.cross(across, up), np.radians([turn, tilt])
    across, depth = np.cos(turn) * across + np.sin(turn) * depth, np.cos(turn) * depth - np.sin(turn) * across
    return np.column_stack([across, np.cos(tilt) * up - np.sin(tilt) * depth])


def steady_bounds(needed: Floats, before: Floats | None) -> Floats:
    """Rows of (low, high) with a margin round `needed`. They stay as they were while that margin is reasonable."""
    size = np.ptp(needed, axis=1).max()
    size = max(size, 1e-9 * np.abs(needed).max()) or 1.0
    outwards = np.array([-size, size])
    if before is None:
        return needed + 0.04 * outwards
    return needed + np.clip((before - needed) / outwards, 0.02, 0.1) * outwards
