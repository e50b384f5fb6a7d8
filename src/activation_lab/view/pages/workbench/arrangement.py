"""Where the Workbench's panels go."""

from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room

_WIDTH_FOR_THREE_COLUMNS, _WIDTH_FOR_TWO_CURVES, _HEIGHT_FOR_TWO_CURVES = 1180, 820, 680
_CURVES = ("equation", "function", "derivative")
_TRAINING = ("train", "map", "metrics", "network", "loss")


def arrange(room: Room) -> Part:
    both = room.has(*_CURVES) and room.has(*_TRAINING)
    if room.large or room.width < _WIDTH_FOR_THREE_COLUMNS:
        controls = beside(one("functions", width=190, slim=True), one("sliders", slim=True), share=0, card=True, gap=18)
        return above(beside(_curves(room, both), one("train", 41, card=True)), controls)
    side = above(one("functions"), one("sliders", 0), width=248, card=True)
    return beside(side, _curves(room, both), one("train", 41, card=True))


def _curves(room: Room, sharing: bool) -> Part:
    if not sharing and room.width > _WIDTH_FOR_TWO_CURVES and room.height < _HEIGHT_FOR_TWO_CURVES:
        plots = beside(one("function"), one("derivative"), gap=16)
    else:
        plots = above(one("function", 57), one("derivative", 43), gap=0)
    return above(one("equation", 0), plots, share=59, card=True, gap=0)
