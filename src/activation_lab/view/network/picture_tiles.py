"""The diagram's tiles when the inputs are pixels."""

from functools import lru_cache

import numpy as np

from activation_lab.core.analysis.network.pictures import preferred_pictures, weight_pictures
from activation_lab.core.arrays import Floats
from activation_lab.core.data.drawing import style_of
from activation_lab.model.lab import Lab
from activation_lab.model.pictures import response_to_drawing
from activation_lab.view.plots.heatmap import within_one

_BACKGROUND = 0.35


def middle_pixel(side: int) -> int:
    """Where the diagram's run of inputs starts: corners are nearly always blank."""
    return side // 2 * side + side // 4


def tile_meaning(lab: Lab, column: int) -> str:
    if _responding(lab):
        return "Its tile shows its value for the drawing"
    meanings = ("marks this pixel on the mean picture", "shows its weights", "shows the pixels that go with it")
    return f"Its tile {meanings[min(column, 2)]}"


def picture_tiles(lab: Lab, shown: list[range]) -> Floats:
    """A row of pixels from −1 to 1 for each unit that is shown, as `tile_meaning` says."""
    pixels = lab.picture_side**2
    if _responding(lab) and (seen := response_to_drawing(lab)):
        values = np.concatenate([within_one(a)[units] for a, units in zip(seen.a, shown, strict=True)])
        return np.repeat(values[:, np.newaxis], pixels, axis=1)
    inputs = np.tile(-_BACKGROUND * style_of(lab.data.table).shades(lab.data.centre).ravel(), (len(shown[0]), 1))
    inputs[range(len(inputs)), shown[0]] = 1.0
    return np.concatenate([inputs, *(each[units] for each, units in zip(_layers(lab), shown[1:], strict=True))])


def _responding(lab: Lab) -> bool:
    return lab.experiment.picture_view == "draw" and response_to_drawing(lab) is not None


@lru_cache(maxsize=1)
def _layers(lab: Lab) -> list[Floats]:
    network = lab.config.architecture, lab.progress.parameters, lab.data
    return [weight_pictures(*network), *preferred_pictures(*network)]
