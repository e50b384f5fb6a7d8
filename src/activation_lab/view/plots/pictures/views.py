"""From a lab to one of the four views of its pictures."""

from dataclasses import dataclass, field, replace

import numpy as np

from activation_lab.core.analysis.network.pictures import (
    Answers,
    answers,
    example_rows,
    weight_pictures,
    worst_mistakes,
)
from activation_lab.core.data.drawing import style_of
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.text import pictures as words
from activation_lab.model.lab import Lab
from activation_lab.model.pictures import drawn, response_to_drawing

from .gallery import Gallery
from .pad import Pad

_ALWAYS_SEEN = 8
TITLES = {"examples": "Examples", "mistakes": "Worst mistakes", "weights": "Weights as pictures", "draw": "Drawing"}
HELP = {
    "examples": "Pictures of each class in turn, each over the network’s answer.",
    "mistakes": "The pictures that the network gets wrong, with the highest loss first.",
    "weights": "Each neuron’s weight for every pixel, scaled to its largest.",
    "draw": "Drag to draw, and right-click to clear. Keys: arrows move the pen, Shift+arrows draw, Delete clears.",
}


@dataclass(frozen=True)
class PictureView:
    mark: Gallery | Pad
    sentence: str
    training_rows: list[int] = field(default_factory=list)
    """The row behind each picture, where one can be picked."""


def examples(lab: Lab, training: bool, picked_row: int | None) -> PictureView:
    """A `picked_row` is a training row to ring, which is put first unless it is near the front already."""
    data, ringed = lab.data, None
    rows = example_rows(data, data.train if training else data.scored)
    if picked_row is not None:
        rows = rows if picked_row in rows[:_ALWAYS_SEEN] else np.insert(rows[rows != picked_row], 0, picked_row)
        ringed = rows.tolist().index(picked_row)
    found = answers(lab.config.architecture, lab.progress.parameters, data, rows)
    view = _labelled(data, found, words.examples_caption(data, training), ringed)
    return replace(view, training_rows=rows.tolist()) if training else view


def mistakes(lab: Lab) -> PictureView:
    found = worst_mistakes(lab.config.architecture, lab.progress.parameters, lab.data)
    return _labelled(lab.data, found, words.mistakes_caption(lab.data, found))


def _labelled(data: Data, found: Answers, caption: str, ringed: int | None = None) -> PictureView:
    pairs = zip(found.true.tolist(), found.chosen.tolist(), strict=True)
    labels = [words.answer_labels(data.classes, true, chosen) for true, chosen in pairs]
    gallery = Gallery(
        caption,
        style_of(data.table).shades(data.table.points[data.order[found.rows]]),
        [each[0] for each in labels],
        (found.true != found.chosen).tolist(),
        ringed=ringed,
        short_labels=[each[-1] for each in labels],
        longest_label=words.longest_label(data.classes),
    )
    return PictureView(gallery, words.spoken_answers(caption, data.classes, found))


def weights(lab: Lab, neuron: tuple[int, int] | None) -> PictureView:
    architecture, side, linked = lab.config.architecture, lab.picture_side, lab.experiment.linked
    pictures = weight_pictures(architecture, lab.progress.parameters, lab.data).reshape(-1, side, side)
    count, caption = len(pictures), words.weights_caption(architecture)
    labels = [str(number + 1) for number in range(count)] if architecture.hidden else lab.data.classes[-count:]
    column, unit = neuron or ((linked[0], linked[1] - 1) if linked else (0, 0))
    gallery = Gallery(caption, pictures, labels, [False] * count, signed=True, ringed=unit if column == 1 else None)
    return PictureView(gallery, f"{caption}. There is a picture of {side} by {side} for each neuron.")


def pad(lab: Lab, pen: tuple[int, int] | None) -> PictureView:
    architecture, side, classes = lab.config.architecture, lab.picture_side, lab.data.classes
    picture, seen = drawn(lab), response_to_drawing(lab)
    shades = np.zeros((side, side)) if picture is None else style_of(lab.data.table).shades(picture)[0]
    caption = words.reading_caption(architecture, classes, seen)
    mark = Pad(caption, lab.experiment.drawing, shades, seen, classes, architecture.output.function, pen)
    return PictureView(mark, f"{caption}. The pen is at {pen[0]} across and {pen[1]} down." if pen else f"{caption}.")
