"""Pictures of the digits 0 to 9, generated from pen strokes. None was written by a person."""

from functools import cache

import numpy as np
from numpy.random import Generator

from activation_lab.core.arrays import Flags, Floats

from .ink import inked

SIDE = 12
DIGITS = tuple("0123456789")
PIXEL_NAMES = tuple(f"r{row}c{column}" for row in range(1, SIDE + 1) for column in range(1, SIDE + 1))
_STEPS_PER_POINT, _AT_ONCE = 12, 500

# Ways to write each digit. A point is its x and y from 0 to 9, with y downwards. The pen curves past each point,
# turns sharply at one marked !, and lifts at a comma.
# fmt: off
_STYLES = (
    ("40 11 15 18 49 78 75 71 40", "50 20 14 19 69 75 70 30", "40 13 17 39 68 83 60 31", "40 10 19 79 70 40",
     "30 12 17 49 77 72 51"),
    ("40 44 49", "50 45 49", "23 50! 59", "22 40! 49, 19 79", "14 60! 59", "31 50! 59"),
    ("12 20 60 73 46 19! 79", "11 40 71 64 19! 49 88", "10 70! 19! 79", "22 30 70 65 39 18 26 58 89",
     "10 60 72 74 14 16 19! 79", "21 50 72 55 27 19! 79"),
    ("11 40 71 63 34! 75 78 49 18", "10 70! 34! 74 78 49 18", "10 70 74 34! 74 79 19", "21 50 72 44! 66 68 39 18",
     "12 20 60 63 44! 85 79 29 17"),
    ("50 06! 86, 50 59", "20 15! 85, 60 69", "10 14! 74, 70 79", "69 60! 16! 86", "40 16! 76, 53 59",
     "10 13 15 55 74, 70 69"),
    ("70 20! 14! 53 75 78 49 18", "70 10! 14! 74 79 19", "20 24! 64 77 59 18, 20 80", "70 30 12 24 75 78 39 18",
     "70 20! 23! 53 75 67 49 19"),
    ("60 31 15 18 49 78 75 44 16", "50 23 17 39 69 76 55 27", "71 50 11 15 19 79 74 14", "30 14 18 49 78 75 45 38",
     "70 20 14 19 69 77 65 15"),
    ("10 70! 39", "10 70! 54 49", "10 70! 39, 25 75", "12 10! 70! 49", "11 40 70! 74 69", "10 80! 44 29"),
    ("61 40 11 23 66 78 49 18 26 63 61", "40 10 14 44 74 70 40, 44 14 19 49 79 74 44",
     "70 30 12 44 77 59 19 26 53 70", "40 21 23 44 63 61 40, 44 15 18 49 78 75 44"),
    ("71 40 11 14 45 73 71! 75 69", "71 40 11 14 45 73 71! 76 69 39 18", "61 30 12 24 54 71! 49",
     "74 14 10 70 74 79 19", "70 20 12 14 54 70! 79", "73 45 14 11 40 71 74 57 29"),
)
# fmt: on


@cache
def _curve(style: str) -> tuple[Floats, Floats, Flags]:
    """A style's points, the matrix that blends them into a smooth path, and the path's steps with the pen down."""
    words = style.replace(",", "").split()
    points = np.array([[float(word[0]), float(word[1])] for word in words])
    t = np.linspace(0, 1, _STEPS_PER_POINT + 1)[:, np.newaxis]
    blend = np.hstack([(1 - t) ** 2 / 2, 0.5 + t * (1 - t), t**2 / 2])
    pieces, drawn, first = [], [], 0
    for stroke in style.split(","):
        own = range(first, first + len(stroke.split()))
        # A quadratic B-spline passes through a point that is given twice.
        order = [own[0], *(index for index in own for _ in range(1 + words[index].endswith("!"))), own[-1]]
        for start in range(len(order) - 2):
            pieces.append(blend @ np.eye(len(points))[order[start : start + 3]])
            drawn += [True] * _STEPS_PER_POINT + [False]
        first = own.stop
    return points, np.vstack(pieces), np.array(drawn[:-1])


def _written(random: Generator, style: str, count: int) -> Floats:
    points, blend, drawn = _curve(style)
    x, y = np.moveaxis(blend @ (points - 4.5 + random.normal(0, 0.36, (count, *points.shape))), 2, 0)
    breadth, slant, tilt, taper, waist = (
        random.uniform(low, high, (count, 1))
        for low, high in ((0.65, 1.3), (-0.35, 0.2), (-0.17, 0.17), (-0.04, 0.04), (-0.035, 0.035))
    )
    paths = np.stack([x * breadth * (1 + taper * y) + slant * y, y + tilt * x + waist * y**2], axis=2)
    size, width = random.uniform(8.2, 9.6, count), random.uniform(1.1, 1.8, count)
    return inked(paths, drawn, SIDE, size, width, SIDE / 2 + random.normal(0, 0.2, (count, 2)))


def draw_digits(random: Generator, count: int, noise: float) -> tuple[Floats, Floats]:
    """Equally many of each digit. `noise` is the spread of the speckle that is added to every pixel."""
    labels, pictures = np.arange(count) % len(DIGITS), np.empty((count, SIDE * SIDE))
    for digit, styles in enumerate(_STYLES):
        rows = np.flatnonzero(labels == digit)
        chosen = random.integers(len(styles), size=len(rows))
        for index, style in enumerate(styles):
            own = rows[chosen == index]
            for start in range(0, len(own), _AT_ONCE):
                some = own[start : start + _AT_ONCE]
                speckle = noise * random.standard_normal((len(some), SIDE * SIDE))
                pictures[some] = np.clip(_written(random, style, len(some)) + speckle, 0, 1)
    return pictures, labels.astype(np.float64)
