"""Where the Compare page's panels go."""

from activation_lab.view.panels.arrangement import Part, above, beside, one
from activation_lab.view.panels.board import Room

_WIDE, _TALL = 1180, 800


def arrange(room: Room, over_rates: bool) -> Part:
    """A race at one rate has nothing to draw against the rate."""
    if not (over_rates and room.has("rates")):
        maps = 42 if room.width >= _WIDE else 28
        pictures = beside(one("maps", maps), one("curves", 100 - maps), gap=14)
    elif room.width >= _WIDE and room.height < _TALL:
        pictures = beside(one("rates", 42), one("curves", 35), one("maps", 23), gap=14)
    else:
        pictures = beside(one("rates", 53), above(one("curves", 55), one("maps", 45), share=47, gap=2), gap=14)
    side = above(one("functions"), one("race_settings", 0), width=248 if room.width >= _WIDE else 226, card=True, gap=4)
    main = above(one("start", 0), pictures, one("verdict", 0), one("table", 0), card=True, gap=6)
    return beside(side, main)
