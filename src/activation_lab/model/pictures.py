"""What follows from a lab whose data is pictures."""

from activation_lab.core.analysis.network.pictures import PictureResponse, response
from activation_lab.core.arrays import Floats
from activation_lab.core.data.datasets import DIGITS_SET
from activation_lab.core.data.drawing import drawn_picture, style_of

from .lab import Lab

_ENOUGH_PICTURES, _ENOUGH_UNITS = 4000, 32


def drawn(lab: Lab) -> Floats | None:
    """The drawing as a row of the data, if there is one and the data is pictures."""
    return drawn_picture(lab.experiment.drawing, style_of(lab.data.table)) if lab.picture_side else None


def response_to_drawing(lab: Lab) -> PictureResponse | None:
    picture = drawn(lab)
    return None if picture is None else response(lab.config.architecture, lab.progress.parameters, lab.data, picture)


def suited_settings(lab: Lab) -> dict[str, int]:
    """Values to offer for `samples` and `hidden`, where those in use are too small for pictures."""
    experiment, changes = lab.experiment, {}
    if experiment.dataset == DIGITS_SET and experiment.samples < _ENOUGH_PICTURES / 4:
        changes["samples"] = _ENOUGH_PICTURES
    if lab.picture_side and len(experiment.hidden) == 1 and experiment.hidden[0] < len(lab.data.classes):
        changes["hidden"] = _ENOUGH_UNITS
    return changes
