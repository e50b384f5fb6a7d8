"""The data and a grid, carried through a network.

Stage 0 is the inputs. Stage 2k − 1 is the z of hidden layer k, and stage 2k is its a.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from activation_lab.core.activations.properties import properties_of
from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.nn.architecture import Architecture

from .decision import score_matrix
from .grids import Plane, affordable_side
from .inspection import signals, training_sample
from .regions import only_functions_bend

LINES_EACH_WAY = 13
_LARGEST = 1e100


@lru_cache(maxsize=2)
def _rows(plane: Plane, samples: int) -> Floats:
    """The points, then each grid line from end to end: those along the first input, then those along the second."""
    fine = [np.linspace(*span, samples) for span in plane.ranges]
    if len(fine) == 1:
        return np.concatenate([training_sample(plane.data), plane.rows_at(*fine)])
    coarse = [np.linspace(*span, LINES_EACH_WAY) for span in plane.ranges]
    along_x, along_y = np.meshgrid(fine[0], coarse[1]), np.meshgrid(coarse[0], fine[1], indexing="ij")
    return np.concatenate([training_sample(plane.data), plane.rows_at(*along_x), plane.rows_at(*along_y)])


@dataclass(frozen=True)
class OutputScore:
    """How the output does on the points that are shown."""

    share_right: float | None
    r_squared: float | None
    one_answer: bool = False
    """Every point gets the same."""


class Space:
    def __init__(self, architecture: Architecture, parameters: Floats, plane: Plane, live: bool = False) -> None:
        """`live` samples the grid's lines more coarsely."""
        self.architecture, self.plane = architecture, plane
        self.functions = architecture.activations_at(parameters)
        self.points = len(training_sample(plane.data))
        self.lines = 2 * LINES_EACH_WAY if len(plane.inputs) == 2 else 1
        affordable = affordable_side(architecture, 3.0 if live else 40.0, 256) ** 2 // self.lines
        self.samples = min(max(affordable, 25), (49 if live else 193) if self.lines > 1 else 385)
        parameters = parameters.astype(np.float64)
        seen = signals(architecture, parameters, _rows(plane, self.samples))
        self._logits, self._last_layer = seen.z[-1][:, : self.points], architecture.unpack(parameters)[-1].matrix
        self.stages = [seen.a[0], *(each for pair in zip(seen.z, seen.a[1:-1], strict=False) for each in pair)]
        """Each has the shape (units, the points and then the grid's samples)."""
        self.last = len(self.stages) - 1

    @property
    def shows_grid(self) -> bool:
        """Among pictures, a grid through two pixels is a speck."""
        return not self.plane.data.table.holds_pictures

    def finite(self, stage: int) -> bool:
        return bool(np.abs(self.stages[stage]).max() < _LARGEST and np.abs(self._last_layer).max() < _LARGEST)

    def grid(self, values: Floats) -> Floats:
        """The grid's part of a stage, with the shape (units, lines, samples)."""
        return values[:, self.points :].reshape(len(values), self.lines, self.samples)

    def joined(self, stage: int) -> Flags:
        """For each step along each line, whether no function so far has jumped within it."""
        joined = np.ones((self.lines, self.samples - 1), np.bool_)
        for layer, function in enumerate(self.functions[: stage // 2]):
            for level in properties_of(function).jumps:
                joined &= ~np.diff(np.sign(self.grid(self.stages[2 * layer + 1]) - level)).any(axis=0)
        return joined

    def bent(self, stage: int, by: float = 3e-7) -> int:
        """How many lines leave a straight line, in all of the stage's dimensions and not only in the picture.

        They must do so `by` more than this share of their length. The default allows only for rounding.
        """
        grid = self.grid(self.stages[stage])
        offsets = grid - grid[..., :1]
        squares = np.einsum("uls,uls->ls", offsets, offsets)
        farthest = offsets[:, np.arange(self.lines), squares.argmax(axis=1)]
        longest = squares.max(axis=1)
        along = np.einsum("uls,ul->ls", offsets, farthest / np.sqrt(np.where(longest, longest, 1.0)))
        noise = by**2 * longest + (1e-13 * np.abs(grid).max()) ** 2
        return int(np.count_nonzero((squares - along**2).max(axis=1) > noise))

    @property
    def linear(self) -> bool:
        """No step from the plane to the last stage can bend anything."""
        straight = all(properties_of(function).linear for function in self.functions)
        return straight and only_functions_bend(self.architecture, self.plane)

    @cached_property
    def scores(self) -> Floats:
        """[W b] on the last stage: a row for each answer, of which the largest wins, or one for a regression's z."""
        if not self.plane.data.task.has_accuracy:
            return self._last_layer[self.plane.output][np.newaxis]
        matrix = score_matrix(self.architecture.output, self.plane.output)
        scores = matrix[:, :-1] @ self._last_layer
        scores[:, -1] += matrix[:, -1]
        return scores - scores[0]

    @cached_property
    @np.errstate(all="ignore")
    def score(self) -> OutputScore:
        plane, output, targets = self.plane, self.architecture.output, self.plane.targets[: self.points]
        if not np.isfinite(self._logits).all():
            return OutputScore(None, None)
        if plane.data.task.has_accuracy:
            answers = output.says_yes(self._logits)[plane.output].astype(np.intp)
            if plane.data.task.is_classification:
                answers = output.chosen_class(self._logits)
            return OutputScore(float(np.mean(answers == targets)), None, bool((answers == answers[0]).all()))
        predicted = plane.data.in_target_units(output.values(self._logits)[plane.output], plane.output)
        explained = 1 - np.mean(np.square(predicted - targets)) / targets.var()
        return OutputScore(None, float(explained) if np.isfinite(explained) else None)
