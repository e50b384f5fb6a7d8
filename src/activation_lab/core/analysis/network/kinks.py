"""Where on the map each neuron's z crosses a kink of its function, and where the decision changes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from contourpy import LineType, contour_generator

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.nn.architecture import Architecture

from .decision import score_matrix
from .grids import Plane, affordable_side
from .inspection import signals
from .polygons import NO_SEGMENTS
from .regions import Regions, is_piecewise_linear, linear_regions, only_functions_bend

Place = tuple[int, int]
"""A neuron's column of the diagram, which is its hidden layer counted from 1, and its unit counted from 0."""
MOST_LINES = 64
_MOST_CUTS_LIVE, _MOST_CUTS = 32, 130
_MOST_LEVELS = 8


def levels_of(function: Activation) -> tuple[float, ...]:
    """The values of z that get a line: its kinks and jumps or, if it is smooth but not straight, 0."""
    properties = properties_of(function)
    nearest = sorted(properties.without_slope, key=abs)[:_MOST_LEVELS]
    return () if properties.linear else tuple(sorted(nearest)) or (0.0,)


@dataclass(frozen=True)
class RegionCount:
    count: int
    exact: bool
    """Otherwise there are at least this many."""


@lru_cache(maxsize=2)
def _grid(plane: Plane, side: int) -> tuple[Floats, Floats, Floats]:
    """Unlike the map's own, it reaches the edges of the view."""
    x, y = np.meshgrid(*(np.linspace(*span, side) for span in plane.box))
    return x, y, plane.rows_at(x, y)


class KinkMap:
    """Each part is worked out when it is first wanted. `live` trades detail for speed."""

    def __init__(self, architecture: Architecture, parameters: Floats, plane: Plane, live: bool = False) -> None:
        self.architecture, self.plane, self._live = architecture, plane, live
        self._parameters = parameters.astype(np.float64)
        self.functions = architecture.activations_at(parameters)
        self.piecewise_linear = is_piecewise_linear(architecture, parameters, plane)
        self.only_functions_bend = only_functions_bend(architecture, plane)
        self.continuous = not any(properties_of(function).jumps for function in self.functions)
        self._side = affordable_side(architecture, *((1.5, 48) if live else (40.0, 160)))
        self._lines: dict[Place, Floats] = {}

    @cached_property
    @np.errstate(all="ignore")
    def _regions(self) -> Regions | None:
        layers = zip(self.architecture.hidden, self.functions, strict=True)
        cuts = sum(units * len(properties_of(function).without_slope) for units, function in layers)
        if not self.piecewise_linear or cuts > (_MOST_CUTS_LIVE if self._live else _MOST_CUTS):
            return None
        return linear_regions(self.architecture, self._parameters, self.plane)

    @cached_property
    def _z(self) -> tuple[Floats, ...]:
        return signals(self.architecture, self._parameters, _grid(self.plane, self._side)[2]).z

    @property
    def finite(self) -> bool:
        return self._regions is not None or bool(np.isfinite(self._z[-1]).all())

    def _contour(self, values: Floats, levels: tuple[float, ...]) -> Floats:
        x, y, _ = _grid(self.plane, self._side)
        tracer = contour_generator(x, y, values.reshape(x.shape), line_type=LineType.Separate)
        paths = [np.asarray(path) for level in levels for path in tracer.lines(level)]
        return np.concatenate([NO_SEGMENTS, *(np.stack([path[:-1], path[1:]], axis=1) for path in paths)])

    def neurons(self, layer: int = 0) -> list[Place]:
        """Those that have a line, in one layer or with 0 in all."""
        layers = enumerate(zip(self.architecture.hidden, self.functions, strict=True), start=1)
        return [
            (column, unit)
            for column, (units, function) in layers
            if layer in (0, column) and levels_of(function)
            for unit in range(units)
        ]

    def line(self, neuron: Place) -> Floats:
        """Its segments: none if it stays on one side all over the view."""
        if self._regions:
            return self._regions.lines[neuron]
        if neuron not in self._lines:
            column, unit = neuron
            self._lines[neuron] = self._contour(self._z[column - 1][unit], levels_of(self.functions[column - 1]))
        return self._lines[neuron]

    def below(self, neuron: Place) -> Flags:
        """For each pixel of the view, top row first, whether its z is below that of its lowest line."""
        column, unit = neuron
        side = 128 if self._live else 384
        centres = (np.arange(side) + 0.5) / side * (self._side - 1)
        stretch = np.maximum(0, 1 - np.abs(centres[:, np.newaxis] - np.arange(self._side)))
        z = stretch[::-1] @ self._z[column - 1][unit].reshape(self._side, -1) @ stretch.T
        return z < levels_of(self.functions[column - 1])[0]

    def nearest(self, neurons: list[Place], x: float, y: float, reach: float) -> Place | None:
        """The one whose line passes closest to a point, if within `reach`, a share of the view's side."""
        sides, gaps = np.ptp(self.plane.box, axis=1), {}
        for neuron in neurons:
            start, end = ((self.line(neuron) - (x, y)) / sides).transpose(1, 0, 2)
            step = end - start
            share = np.clip(-(start * step).sum(axis=1) / np.maximum((step * step).sum(axis=1), 1e-30), 0, 1)
            gaps[neuron] = np.hypot(*(start + share[:, np.newaxis] * step).T).min(initial=np.inf)
        return min((each for each in gaps if gaps[each] <= reach), key=gaps.__getitem__, default=None)

    @cached_property
    def regions(self) -> RegionCount | None:
        """The parts of the view within which no neuron switches. None unless the network is linear in each."""
        if not (self.piecewise_linear and self.finite):
            return None
        if self._regions:
            return RegionCount(len(self._regions.polygons), exact=True)
        # Each pattern of pieces gets a whole number. Two patterns that share one only lower the count.
        codes, random = np.zeros(self._side**2), np.random.default_rng(0)
        for z, function in zip(self._z, self.functions, strict=False):
            for level in properties_of(function).without_slope:
                codes += random.integers(2**32, size=len(z)).astype(np.float64) @ (z > level + 1e-12)
        return RegionCount(len(np.unique(codes)), exact=False)

    @cached_property
    def _scores(self) -> Floats:
        return score_matrix(self.architecture.output, self.plane.output)

    @property
    def answers(self) -> int:
        """How many the network chooses between. A regression has none."""
        return len(self._scores) if self.plane.data.task.has_accuracy else 0

    @property
    def _boundary_is_exact(self) -> bool:
        return self._regions is not None and self.continuous and self.answers == 2

    @cached_property
    @np.errstate(all="ignore")
    def boundary(self) -> Floats:
        """The segments on which the decision changes."""
        if not self.answers:
            return NO_SEGMENTS
        if self._regions and self._boundary_is_exact:
            lead = self._scores[1] - self._scores[0]
            return self._regions.polygons.split(lead[:-1] @ self._regions.logits + (0, 0, lead[-1]))[2]
        scores = self._scores[:, :-1] @ self._z[-1] + self._scores[:, -1:]
        second, best = np.sort(scores, axis=0)[-2:]
        leads = scores - np.where(scores == best, second, best)
        chosen = np.unique(scores.argmax(axis=0))[1:]
        return np.concatenate([NO_SEGMENTS, *(self._contour(leads[answer], (0.0,)) for answer in chosen)])

    @property
    def crossings(self) -> Floats:
        """The points at which the boundary passes from one region to the next, where those are known exactly."""
        ends = self.boundary.reshape(-1, 2) if self._boundary_is_exact else np.empty((0, 2))
        low, high = np.transpose(self.plane.box)
        return ends[(np.abs((ends - low) / (high - low) - 0.5) < 0.5 - 1e-9).all(axis=1)]
