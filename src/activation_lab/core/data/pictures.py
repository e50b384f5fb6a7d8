"""Whether a table's inputs are the pixels of square pictures, row by row."""

import math

import numpy as np

from activation_lab.core.arrays import Floats

_SMALLEST_FOUND, _FEWEST_ROWS, _MOST_ROWS = 4, 10, 600


def square_side(inputs: int) -> int:
    """0 if that many inputs make no square of at least 2 × 2."""
    side = math.isqrt(inputs)
    return side if side > 1 and side * side == inputs else 0


def rows_to_judge_by(rows: int) -> slice:
    return slice(None, None, math.ceil(rows / _MOST_ROWS))


def look_like_pictures(points: Floats) -> bool:
    """Pixels share one range, and are more like their neighbours, both across and down, than pixels farther off.

    A series in time fails the test downwards, and columns that all rise together fail the comparison.
    """
    side = square_side(points.shape[1])
    if side < _SMALLEST_FOUND or len(points) < _FEWEST_ROWS:
        return False
    sample = points[rows_to_judge_by(len(points))]
    spans, whole = np.ptp(sample, axis=0), np.ptp(sample)
    if not spans.any() or np.median(spans[spans > 0]) < whole / 4:
        return False
    pixels = ((sample - sample.mean(axis=0)) / whole).reshape(-1, side, side)
    across, down, far = _correlation(pixels, 1), _correlation(pixels.swapaxes(1, 2), 1), _correlation(pixels, side // 2)
    return min(across, down) > max(0.25, far + 0.15)


def _correlation(pixels: Floats, gap: int) -> float:
    """Over all pairs of pixels that are `gap` apart in a row."""
    left, right = pixels[:, :, :-gap], pixels[:, :, gap:]
    return float((left * right).sum()) / (math.sqrt(np.square(left).sum() * np.square(right).sum()) or 1.0)
