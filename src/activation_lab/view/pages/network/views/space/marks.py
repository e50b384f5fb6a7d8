"""One picture of the journey as marks."""

import numpy as np

from activation_lab.core.analysis.network.polygons import Box
from activation_lab.core.analysis.network.space import LINES_EACH_WAY, Space
from activation_lab.core.analysis.network.space_camera import Shot
from activation_lab.core.analysis.network.space_cuts import answer_areas, cuts, level_lines
from activation_lab.core.text.numbers import show
from activation_lab.core.text.space import projection_note, unit_names
from activation_lab.view.plots.canvas import DASHED, Mark
from activation_lab.view.plots.data_points import class_keys, dots_by_target, target_span
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.geometry_marks import LineSegments, Patch, Stamped
from activation_lab.view.plots.labels import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, Label, Legend, Note
from activation_lab.view.theme import NEGATIVE, POSITIVE, series_colour

_GRID_COLOURS = series_colour(2), series_colour(3)
_MOST_KEYS = 10


def space_marks(space: Space, shot: Shot, stage: int, box: Box) -> list[Mark]:
    """`stage` is the one that is shown, or that the glide is heading for."""
    plane, (x, y) = space.plane, shot.xy[:, : space.points]
    dots = dots_by_target(plane, plane.targets[: space.points], x, y, 3.4 if space.points <= 300 else 2.8, False)
    beneath, above = _decision(space, shot, box)
    marks = [*beneath, *_box(shot), *_grid(space, shot, stage), Stamped(dots), *above, *_box_names(space, shot)]
    if note := projection_note(space, shot):
        marks.append(Note(note, corners=[BOTTOM_RIGHT, BOTTOM_LEFT, TOP_RIGHT]))
    keys = class_keys(plane.data, show_test=False)
    if not plane.data.task.is_classification:
        ends = zip((NEGATIVE, POSITIVE), target_span(plane), strict=True)
        keys = [Dots(0, 0, colour, shape=shape, name=show(end, 2)) for shape, (colour, end) in enumerate(ends)]
    return [*marks, Legend(keys, [(-1, -1)])] if len(keys) <= _MOST_KEYS else marks


def _grid(space: Space, shot: Shot, stage: int) -> list[Mark]:
    """Lines along the first input have one colour and those along the second another, so each can be followed."""
    if not space.shows_grid:
        return []
    samples, joined = space.grid(shot.xy).transpose(1, 2, 0), space.joined(stage)
    steps = np.stack([samples[:, :-1], samples[:, 1:]], axis=2)
    if space.lines == 1:
        return [LineSegments(steps[joined], _GRID_COLOURS[0], 1.6)]
    families = slice(LINES_EACH_WAY), slice(LINES_EACH_WAY, None)
    return [
        LineSegments(steps[own][joined[own]], colour, 1.0, 0.7)
        for own, colour in zip(families, _GRID_COLOURS, strict=True)
    ]


def _box(shot: Shot) -> list[Mark]:
    if shot.edges is None:
        return []
    return [
        LineSegments(shot.edges[3:], "faint", 1.0, 0.7 * shot.edges_opacity),
        LineSegments(shot.edges[:3], "muted", 1.4, shot.edges_opacity),
    ]


def _box_names(space: Space, shot: Shot) -> list[Mark]:
    if shot.edges is None or shot.stage is None:
        return []
    names = unit_names(space, shot.stage)[::-1]
    return [Label(x, y, name[:24], "muted") for (x, y), name in zip(shot.edges[:, 1], names, strict=False)]


def _decision(space: Space, shot: Shot, box: Box) -> tuple[list[Mark], list[Mark]]:
    """What goes beneath the grid, and what goes above the points."""
    if shot.cut is not None and len(shot.cut):
        outline = np.stack([shot.cut, np.roll(shot.cut, 1, axis=0)], axis=1)
        return [Patch(shot.cut, "text", 0.12)], [LineSegments(outline, "text", 1.8)]
    if shot.scores is None:
        return [], []
    if len(shot.scores) == 1:
        levels = level_lines(space, shot.scores[0], box)
        feet = {level: 0.94 * ends[0] + 0.06 * ends[1] for level, ends in levels.items()}
        names = [Label(x, y, show(level), "text", [(0, 0)], gap=0) for level, (x, y) in feet.items()]
        return [LineSegments(ends[np.newaxis], "muted", 1.0, dash=DASHED) for ends in levels.values()], [*names]
    areas = answer_areas(shot.scores, box)
    patches = [Patch(corners, series_colour(answer), 0.11) for answer, corners in enumerate(areas) if len(corners)]
    return [*patches], [LineSegments(cuts(areas, box), "text", 2.0)]
