"""Where the Network page's panels go."""

from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room

_WIDTH_FOR_SCORES_BESIDE_MAP = 1100


def arrange(room: Room) -> Part:
    scores_fit = room.width - 290 * room.has("settings") >= _WIDTH_FOR_SCORES_BESIDE_MAP
    if not room.has("view"):
        network = beside(one("network", 3), one("map", 2), one("metrics", 0), card=True, gap=12)
    elif room.has("map") and (room.has("network") or scores_fit):
        picture = beside(one("map"), one("metrics", 0), share=47, gap=0)
        network = above(one("network", 53), picture, share=41, card=True, gap=2)
    else:
        network = above(one("network"), one("map"), one("metrics", 0, slim=True), share=41, card=True, gap=2)
    view = above(one("view", card=True), one("sliders", 0, card=True), share=59 if room.has("view") else 0)
    controls = beside(one("functions", width=130), one("train", slim=True), share=0, card=True, gap=12)
    if not room.has("view"):
        return above(beside(above(network, one("sliders", 0, card=True)), _SETTINGS), controls)
    return above(beside(network, view, _SETTINGS), controls)


_SETTINGS = one("settings", width=290, card=True)
