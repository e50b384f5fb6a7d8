"""The user's drawing as one more picture like the data's: the same size, place, pen and shades."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from activation_lab.core.arrays import Floats

from .ink import inked
from .pictures import rows_to_judge_by, square_side
from .table import Table

PAD, LIFT = 100, -1
"""A drawing lists x, y, x, y… from 0 to PAD with y downwards, and LIFT between strokes."""
_STEPS_ACROSS = 48
_USUAL_LENGTH = 2.2
"""Of a digit's strokes, in heights."""


@dataclass(frozen=True)
class PictureStyle:
    side: int
    paper: float
    ink: float
    """The values of a blank pixel and of a full one."""
    size: float
    width: float
    centre: tuple[float, float]
    """These three describe the typical picture, as `inked` takes them."""

    def shades(self, points: Floats) -> Floats:
        """Pictures of shape (side, side), from 0 for paper to 1 for ink."""
        return ((points - self.paper) / (self.ink - self.paper)).reshape(-1, self.side, self.side)


@lru_cache(maxsize=1)
def style_of(table: Table) -> PictureStyle:
    side, sample = square_side(table.points.shape[1]), table.points[rows_to_judge_by(len(table.points))]
    low, high = float(sample.min()), float(sample.max())
    high = high if high > low else low + max(abs(low), 1.0)
    corners = sample[:, [0, side - 1, -side, -1]]
    paper, ink = (low, high) if np.median(corners) <= (low + high) / 2 else (high, low)
    shades = ((sample - paper) / (ink - paper)).reshape(-1, side, side)
    shades = np.where(shades > 0.15, shades, 0.0)
    reach = np.maximum(*((shades > 0.5).any(axis=axis).sum(axis=1) for axis in (1, 2))).mean()
    mass, places = max(float(shades.sum(axis=(1, 2)).mean()), 1e-9), np.arange(0.5, side)
    width = float(np.clip(mass / (_USUAL_LENGTH * max(reach - 1, 1)), 1.1, max(side / 4, 1.1)))
    x, y = (float(shades.sum(axis=axis).mean(axis=0) @ places / mass) for axis in (1, 2))
    return PictureStyle(side, paper, ink, float(np.clip(reach - 0.8 * width, 1, side - 1)), width, (x, y))


def strokes_of(drawing: tuple[int, ...]) -> list[Floats]:
    """Each of shape (points, 2). Raises ValueError if an x has no y."""
    runs = groupby(drawing, lambda value: value == LIFT)
    return [np.array(list(values), np.float64).reshape(-1, 2) for lifted, values in runs if not lifted]


@lru_cache(maxsize=2)
def drawn_picture(drawing: tuple[int, ...], style: PictureStyle) -> Floats | None:
    """A row of pixels in the data's own units, or None until there is a line."""
    lines = [(start, end) for stroke in strokes_of(drawing) for start, end in pairwise(stroke) if (start != end).any()]
    if not lines:
        return None
    step = np.ptp(np.concatenate(lines), axis=0).max() / _STEPS_ACROSS
    pieces = [np.linspace(start, end, int(np.hypot(*(end - start)) / step) + 2) for start, end in lines]
    drawn = np.concatenate([np.arange(len(piece)) > 0 for piece in pieces])[1:]
    shades = inked(np.concatenate(pieces)[np.newaxis], drawn, style.side, style.size, style.width, style.centre)
    return style.paper + (style.ink - style.paper) * shades
