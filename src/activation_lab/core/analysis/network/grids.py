"""Grids of points on which to picture a network: a plane through the inputs, or a line if there is one."""

import math
from functools import lru_cache

import numpy as np

from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import Architecture

from .inspection import Signals
from .telling_inputs import telling_inputs


class Plane:
    """Spans two of the data's inputs, and holds any others at their mean over the training rows."""

    def __init__(self, data: Data, chosen: tuple[int, ...], output: int = 0) -> None:
        self.data = data
        self.output = output if output < len(data.table.target_names) else 0
        """The one that is drawn, where there are several targets."""
        self.targets = data.target_column(self.output)
        self.target_name = (data.table.target_names or [data.table.target_name])[self.output]
        count = len(data.table.input_names)
        usable = len(set(chosen)) == 2 and max(chosen) < count and count > 2
        self.inputs = chosen if usable else telling_inputs(data, self.targets) if count > 2 else tuple(range(count))
        reach = None if count > 2 else data.table.reach
        columns = [data.table.points[:, index] for index in self.inputs]
        self.ranges = [
            (-reach, reach) if reach else padded(float(each.min()), float(each.max()), 0.06) for each in columns
        ]
        self.is_slice = count > 2
        self._rows: dict[int, Floats] = {}

    @property
    def box(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return self.ranges[0], self.ranges[-1]

    def positions(self, axis: int, side: int) -> Floats:
        """The centres of `side` equal cells."""
        low, high = self.ranges[axis]
        return low + (high - low) * (np.arange(side) + 0.5) / side

    def rows_at(self, *coordinates: Floats) -> Floats:
        points = np.tile(self.data.centre, (coordinates[0].size, 1))
        for index, values in zip(self.inputs, coordinates, strict=False):
            points[:, index] = values.ravel()
        return self.data.encode(points)

    def rows(self, side: int) -> Floats:
        """Network inputs for a grid, top row first; for one input, `side` points along it."""
        if side not in self._rows:
            along = [self.positions(axis, side) for axis in range(len(self.inputs))]
            self._rows[side] = self.rows_at(*np.meshgrid(along[0], *(each[::-1] for each in along[1:])))
        return self._rows[side]

    def nearest_training_row(self, *coordinates: float) -> int:
        gaps = [
            (self.data.points(self.data.train, index) - at) / (high - low)
            for index, at, (low, high) in zip(self.inputs, coordinates, self.ranges, strict=False)
        ]
        return int(np.square(gaps).sum(axis=0).argmin())


@lru_cache(maxsize=2)
def plane_of(data: Data, map_inputs: tuple[int, ...], map_output: int = 1) -> Plane:
    """Both count from 1, as the settings do."""
    return Plane(data, tuple(number - 1 for number in map_inputs), map_output - 1)


def affordable_points(architecture: Architecture, milliseconds: float) -> int:
    """How many this network can be run on in about that time."""
    nanoseconds_per_point = 16 * sum(architecture.sizes[1:]) + 0.08 * architecture.parameter_count + 40
    return int(milliseconds * 1e6 / nanoseconds_per_point)


def affordable_side(architecture: Architecture, milliseconds: float, largest: int) -> int:
    """The finest grid that this network can be run on in about that time."""
    return min(max(8 * round(math.sqrt(affordable_points(architecture, milliseconds)) / 8), 16), largest)


@lru_cache(maxsize=8)
def _stretcher(coarse: int, fine: int) -> Floats:
    position = (np.arange(fine) + 0.5) * coarse / fine - 0.5
    return np.maximum(0, 1 - np.abs(np.clip(position, 0, coarse - 1)[:, np.newaxis] - np.arange(coarse)))


def refined(logits: Floats, side: int, finer: int) -> Floats:
    """Logits on a grid, interpolated to a finer one. Done before the output function, edges stay sharp."""
    if finer <= side:
        return logits
    stretch = _stretcher(side, finer)
    return (stretch @ logits.reshape(-1, side, side) @ stretch.T).reshape(len(logits), -1)


def unit_shares(architecture: Architecture, parameters: Floats, seen: Signals, output: int = 0) -> Floats:
    """What each unit of the last hidden layer adds to one logit: its output times its weight."""
    with np.errstate(all="ignore"):
        return architecture.unpack(parameters)[-1].weights[output, :, np.newaxis] * seen.a[-2]
