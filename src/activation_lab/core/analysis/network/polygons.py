"""Convex polygons, all cut at once by a function that is linear on each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from activation_lab.core.arrays import Floats, Indices

Box = tuple[tuple[float, float], tuple[float, float]]
NO_SEGMENTS = np.empty((0, 2, 2))
"""Segments have the shape (segments, 2 ends, 2 coordinates)."""
_ROUNDING = 1e-11


@dataclass(frozen=True, eq=False)
class Polygons:
    corners: Floats
    """Shape (corners, 2): each polygon's in order round it, one polygon after another."""
    owner: Indices
    """The polygon of each corner."""

    @staticmethod
    def of_box(box: Box) -> "Polygons":
        (left, right), (bottom, top) = box
        return Polygons(np.array([[left, bottom], [right, bottom], [right, top], [left, top]]), np.zeros(4, np.intp))

    def __len__(self) -> int:
        return int(self.owner[-1]) + 1

    @cached_property
    def _starts(self) -> Indices:
        return np.searchsorted(self.owner, np.arange(len(self)))

    @property
    def centres(self) -> Floats:
        return np.add.reduceat(self.corners, self._starts) / np.bincount(self.owner)[:, np.newaxis]

    def split(self, lines: Floats) -> tuple["Polygons", Indices, Floats]:
        """Cut each polygon along ax + by + c = 0, given its own row (a, b, c).

        Returns the pieces, the polygon that each came from, and the segments along which the function is 0.
        """
        corners, owner, starts = self.corners, self.owner, self._starts
        own = lines[owner]
        values = own[:, 0] * corners[:, 0] + own[:, 1] * corners[:, 1] + own[:, 2]
        size = np.abs(values)
        side = np.sign(values) * (size > _ROUNDING * size.max())
        reaches_above = np.maximum.reduceat(side, starts) > 0
        crossed = reaches_above & (np.minimum.reduceat(side, starts) < 0)
        following = np.arange(1, len(owner) + 1)
        following[starts - 1] = np.concatenate([starts[-1:], starts[:-1]])
        ahead, side_ahead = corners[following], side[following]
        along = (side == 0) & (side_ahead == 0) & reaches_above[owner]
        on_edges = np.stack([corners[along], ahead[along]], axis=1)
        if not crossed.any():
            return self, np.arange(len(self)), on_edges

        # An edge whose ends lie on opposite sides gains a corner, which both pieces share.
        cut = side * side_ahead < 0
        share = (size[cut] / (size[cut] + size[following[cut]]))[:, np.newaxis]
        source = np.repeat(np.arange(len(owner)), 1 + cut)
        gained = np.cumsum(1 + cut)[cut] - 1
        between = corners[cut] + share * (ahead[cut] - corners[cut])
        corners, owner, side = corners[source], owner[source], side[source]
        corners[gained], side[gained] = between, 0
        divided, parents = crossed[owner], np.flatnonzero(crossed)
        below, above, on = ~divided | (side <= 0), divided & (side >= 0), np.flatnonzero(divided & (side == 0))
        pieces = Polygons(
            np.concatenate([corners[below], corners[above]]),
            np.concatenate([owner[below], (len(self) - 1 + np.cumsum(crossed))[owner[above]]]),
        )
        first, last = np.searchsorted(owner[on], parents), np.searchsorted(owner[on], parents, "right") - 1
        segments = corners[on[np.column_stack([first, last])]]
        return pieces, np.concatenate([np.arange(len(self)), parents]), np.concatenate([segments, on_edges])


def where_positive(box: Box, lines: Floats) -> Floats:
    """The corners of the part of a box in which ax + by + c > 0 for every row (a, b, c)."""
    polygon = Polygons.of_box(box)
    for line in lines:
        pieces = polygon.split(line[np.newaxis])[0]
        corners = pieces.corners[(pieces.centres @ line[:2] + line[2] > 0)[pieces.owner]]
        if not len(corners):
            return corners
        polygon = Polygons(corners, np.zeros(len(corners), np.intp))
    return polygon.corners
