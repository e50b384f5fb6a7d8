"""Where the Network page's panels go."""

from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room

_SETTINGS = one("settings", width=290, card=True)
_WIDTH_FOR_TWO_CARDS = 880


def arrange(room: Room) -> Part:
    sliders = one("sliders", 0, card=True)
    if not room.has("view"):
        network = beside(one("network", 3), one("map", 2), one("metrics", 0), card=True, gap=12)
        if room.has("settings") and not room.has("network"):
            network = above(one("map"), one("metrics", 0, slim=True), card=True, gap=2)
        cards = [above(network, sliders)]
    else:
        cards = [_beside_view(room), above(one("view", card=True), sliders, share=59)]
        if room.has("settings") and room.width - _SETTINGS.width < _WIDTH_FOR_TWO_CARDS:
            del cards[0]
    controls = beside(one("functions", width=130), one("train", slim=True), share=0, card=True, gap=12)
    return above(beside(*cards, _SETTINGS), controls)


def _beside_view(room: Room) -> Part:
    if not room.has("network"):
        return above(one("map"), one("metrics", 0), share=30, card=True, gap=2)
    picture = beside(one("map"), one("metrics", 0), share=47, gap=0)
    lower = picture if room.has("map") else one("metrics", 0, slim=True)
    return above(one("network", 53), lower, share=41, card=True, gap=2)
