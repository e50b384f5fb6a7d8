"""Flat pictures of a `Space`: one for each stage, and a glide from each to the next."""

from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from activation_lab.core.arrays import Floats

from .polygons import NO_SEGMENTS
from .projection import spanning, steady_bounds, steady_directions, turned
from .space import Space

_LEAST_ASPECT = 1.5
_WIDEST_CHAINED = 64
_CUBE = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array([pair for pair in combinations(range(8), 2) if np.abs(_CUBE[pair[0]] - _CUBE[pair[1]]).sum() == 1])


@dataclass(frozen=True, eq=False)
class Shot:
    xy: Floats
    """Shape (2, the points and then the grid's samples)."""
    bounds: Floats
    """What must be in view: a row of (low, high) for each axis."""
    stage: int | None = None
    """None between two stages, where the coordinates mean nothing."""
    directions: Floats | None = None
    """Shape (units, 2). A point's place is its values times these."""
    variance_shown: float = 1.0
    along_weights: bool = False
    """The first direction is that of the output's weights."""
    scores: Floats | None = None
    """`Space.scores` as rows (a, b, c) of ax + by + c, if the picture loses nothing of them."""
    edges: Floats | None = None
    """With three units, the segments of a box round everything. The first three run along units 3, 2 and 1."""
    cut: Floats | None = None
    """The corners of the plane between two classes within that box, if it is not seen edge on."""
    edges_opacity: float = 1.0
    stretch: float = 1.0
    """How much longer a unit is drawn across than up."""


class Camera:
    """Remembers how it looked at each stage, so that the picture neither flips nor jitters as the network learns."""

    def __init__(self) -> None:
        self._directions: dict[int, Floats] = {}
        self._bounds: dict[int, Floats] = {}
        self._spins: dict[int, float] = {}

    def shoot(self, space: Space, position: float, turn: float = 0.0, tilt: float = 0.0) -> Shot | None:
        """None if the numbers there are not finite."""
        stage, share = divmod(min(position, space.last), 1)
        stages = range(int(stage), int(stage) + 1 + (share > 0))
        if not all(map(space.finite, stages)):
            return None
        shots = [self._whole(space, each, turn, tilt) for each in stages]
        return self._between(space, shots[0], shots[1], stages[-1], share) if share else shots[0]

    def _look(self, space: Space, stage: int) -> Floats:
        values = space.stages[stage]
        if len(values) <= 2:
            return np.eye(len(values), 2)
        centred = _centred(values[:, : space.points])
        wanted = self._directions.get(stage)
        moving_on = wanted is not None
        if wanted is None:
            wanted = np.eye(len(values), 2)
            # Among wide layers, looking at every stage before it would take too long.
            affordable = len(values) <= _WIDEST_CHAINED or stage - 1 in self._directions
            if stage and affordable and space.finite(stage - 1):
                # At first it faces the way of the stage before, so that the glide from there is short.
                before = self._look(space, stage - 1).T @ space.stages[stage - 1][:, : space.points]
                wanted = centred @ _centred(before).T
        fixed = np.empty((len(values), 0))
        if stage == space.last and (weights := space.scores[:, :-1]).any():
            if len(weights) <= 2:
                scaled = weights[-1:].T / np.abs(weights).max()
                fixed = scaled / np.linalg.norm(scaled)
            elif len(weights) == 3:
                fixed = spanning(weights, wanted)
        self._directions[stage] = steady_directions(centred, fixed, wanted, moving_on)
        return self._directions[stage]

    def _whole(self, space: Space, stage: int, turn: float, tilt: float) -> Shot:
        values, directions = space.stages[stage], self._look(space, stage)
        is_turned = len(values) == 3 and bool(turn or tilt)
        if is_turned:
            directions = turned(directions, turn, tilt)
        xy, centred = directions.T @ values, _centred(values[:, : space.points])
        total = np.vdot(centred, centred)
        shown = float(np.square(directions.T @ centred).sum() / total) if total else 1.0
        scores = edges = cut = None
        deciding = stage == space.last
        if deciding and (len(values) <= 2 or (len(space.scores) <= 3 and not is_turned)):
            scores = np.column_stack([space.scores[:, :-1] @ directions, space.scores[:, -1]])
        framed = xy
        if len(values) == 3:
            low, high = values.min(axis=1), values.max(axis=1)
            box = (low + _CUBE * (high - low))[_EDGES]
            edges = box @ directions
            framed = edges.reshape(-1, 2).T
            if deciding and is_turned and len(space.scores) == 2:
                cut = _section(box, space.scores[1], directions)
        needed = np.column_stack([framed.min(axis=1), framed.max(axis=1)])
        bounds = self._bounds[stage] = steady_bounds(needed, self._bounds.get(stage))
        along = len(values) > 2 and scores is not None and len(scores) <= 2 and bool(scores[:, :2].any())
        # The output's weights may point where the points have little spread, which would crowd them against the cut.
        width, height = np.ptp(bounds, axis=1).tolist()
        stretch = max(1.0, _LEAST_ASPECT * height / width) if along and len(values) > 3 else 1.0
        return Shot(xy, bounds, stage, directions, shown, along, scores, edges, cut, stretch=stretch)

    def _between(self, space: Space, start: Shot, end: Shot, stage: int, share: float) -> Shot:
        """Both are brought to one size, and any turn between them is made as a turn and not by shrinking."""
        start, end = _fitted(start), _fitted(end)
        first, second = start.xy[0] + 1j * start.xy[1], end.xy[0] + 1j * end.xy[1]
        spin = 0.0
        # A function acts on each axis alone, so where those are the picture's own, nothing turns.
        if stage % 2 or len(space.stages[stage]) > 2:
            spin = float(np.angle(np.vdot(first - first.mean(), second - second.mean())))
            spin = self._spins[stage] = float(np.unwrap([self._spins.get(stage, spin), spin])[1])
        mixed = ((1 - share) * first + share * second * np.exp(-1j * spin)) * np.exp(1j * spin * share)
        bounds = (1 - share) * start.bounds + share * end.bounds
        # Halfway through a turn, corners swing out beyond both ends' bounds.
        reach = np.abs([mixed.real, mixed.imag]).max(axis=1)
        bounds = np.maximum(bounds[:, 1], reach)[:, np.newaxis] * (-1, 1)
        nearer = start if share < 0.5 else end
        opacity = max(0.0, 1 - 5 * min(share, 1 - share))
        return Shot(np.array([mixed.real, mixed.imag]), bounds, edges=nearer.edges, edges_opacity=opacity)


def _centred(values: Floats) -> Floats:
    """About their mean, and scaled so that squares cannot overflow."""
    centred = values - values.mean(axis=1, keepdims=True)
    return centred / (np.abs(centred).max() or 1.0)


def _fitted(shot: Shot) -> Shot:
    centre, radius = shot.bounds.mean(axis=1, keepdims=True), np.array([[1 / shot.stretch], [1.0]])
    radius *= (np.ptp(shot.bounds, axis=1, keepdims=True) / radius).max() / 2
    edges = NO_SEGMENTS if shot.edges is None else (shot.edges - centre.T) / radius.T
    return replace(shot, xy=(shot.xy - centre) / radius, bounds=(shot.bounds - centre) / radius, edges=edges)


def _section(edges: Floats, plane: Floats, directions: Floats) -> Floats:
    """Where w·a + b = 0 meets the edges of a box, in order round the picture."""
    start, end = (edges @ plane[:-1] + plane[-1]).T
    met = (start > 0) != (end > 0)
    share = (start[met] / (start[met] - end[met]))[:, np.newaxis]
    corners = ((1 - share) * edges[met, 0] + share * edges[met, 1]) @ directions
    offsets = corners - corners.sum(axis=0) / max(len(corners), 1)
    return corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
