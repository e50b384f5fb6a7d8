"""Pen strokes as small square pictures. The generated digits and the user's drawing both go through here."""

import math

import numpy as np
from numpy.typing import ArrayLike

from activation_lab.core.arrays import Flags, Floats

_DARKNESS = 1.25
"""Above 1, so that the middle of a line is solid."""
_WIDTH_IN_DEVIATIONS = 3.0


def inked(paths: Floats, drawn: Flags, side: int, size: ArrayLike, width: ArrayLike, centre: ArrayLike) -> Floats:
    """Rows of side × side pixels from 0 to 1, for `paths` of shape (pictures, points, 2) with y downwards.

    `drawn` says whether the pen is down from each point to the next; those steps must be under a pixel long.
    Each path is scaled until its longer side is `size`, and its centre of mass is moved to `centre` as far as the
    picture's edges allow. Those two and the pen's `width` are in pixels, for all the pictures or for each.
    """
    low, high = paths.min(axis=1, keepdims=True), paths.max(axis=1, keepdims=True)
    scale = np.reshape(size, (-1, 1, 1)) / np.maximum((high - low).max(axis=2, keepdims=True), 1e-9)
    paths, extent = (paths - low) * scale, (high - low) * scale
    middles = (paths[:, 1:] + paths[:, :-1])[:, drawn] / 2
    lengths = np.linalg.norm(np.diff(paths, axis=1)[:, drawn], axis=2, keepdims=True)
    mass = (middles * lengths).sum(axis=1, keepdims=True) / np.maximum(lengths.sum(axis=1, keepdims=True), 1e-9)
    middles += np.clip(np.reshape(centre, (-1, 1, 2)) - mass, 0.5, side - 0.5 - extent)
    # The pen's mark is a Gaussian, which is a product of one across and one down.
    deviation = np.reshape(width, (-1, 1, 1)) / _WIDTH_IN_DEVIATIONS
    across, down = (
        np.exp(-0.5 * np.square((middles[:, :, [axis]] - np.arange(0.5, side)) / deviation)) for axis in (0, 1)
    )
    ink = (down * lengths).transpose(0, 2, 1) @ across * (_DARKNESS / math.sqrt(math.tau) / deviation)
    return np.minimum(ink, 1.0).round(2).reshape(len(paths), -1)
