"""What the output layer does to a picture of the last stage: straight cuts, or straight lines of equal prediction."""

import numpy as np

from activation_lab.core.analysis.curves.axis_limits import round_up
from activation_lab.core.arrays import Floats

from .polygons import NO_SEGMENTS, Box, Polygons, where_positive
from .space import Space


def answer_areas(scores: Floats, box: Box) -> list[Floats]:
    """For each row (a, b, c), the corners of the part of the box in which its ax + by + c is the largest."""
    return [where_positive(box, own - np.delete(scores, answer, axis=0)) for answer, own in enumerate(scores)]


def cuts(areas: list[Floats], box: Box) -> Floats:
    """The areas' edges, less those that lie along the box."""
    edges = np.concatenate([NO_SEGMENTS, *(np.stack([each, np.roll(each, 1, axis=0)], axis=1) for each in areas)])
    low, high = np.transpose(box)
    return edges[(np.abs((edges.mean(axis=1) - low) / (high - low) - 0.5) < 0.5 - 1e-9).all(axis=1)]


def level_lines(space: Space, score: Floats, box: Box) -> dict[float, Floats]:
    """For a few round predictions, the two ends of the line that gets each, lower end first. For a linear output."""
    plane, lines = space.plane, {}
    low, high = float(plane.targets.min()), float(plane.targets.max())
    if space.architecture.output.function != "linear" or not 0 < high - low < np.inf:
        return {}
    step = round_up((high - low) / 5)
    offset, with_one = plane.data.in_target_units(np.array([0.0, 1.0]), plane.output)
    for level in (step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)).tolist():
        line = score * (with_one - offset) + (0, 0, offset - level)
        for ends in Polygons.of_box(box).split(line[np.newaxis])[2]:
            lines[level] = ends[np.argsort(ends[:, 1])]
    return lines
