"""Where the Workbench's panels go."""

from dataclasses import replace

from activation_lab.view.panels.arrangement import Part, above, beside, one, pruned
from activation_lab.view.panels.board import Room

_WIDTH_FOR_THREE_COLUMNS, _WIDTH_FOR_ALL_CONTROLS = 1200, 1300
_WIDTH_FOR_TWO_CURVES, _HEIGHT_FOR_TWO_CURVES = 820, 680
_WIDTH_FOR_DETAILS_BESIDE_MAP = 900
_CURVES_SHARE = 0.6


def arrange(room: Room, keep_sliders: bool = False) -> Part:
    """`keep_sliders` says that they have a use without the curves."""
    curves, training = room.has("equation", "function", "derivative"), room.has("map", "network", "loss")
    narrow = room.width < _WIDTH_FOR_THREE_COLUMNS
    if curves and training and narrow and room.has("settings"):
        # They make way for the settings, which act on the training, and take their sliders with them.
        rest = room.shown - {"equation", "function", "derivative"} - (set() if keep_sliders else {"sliders"})
        return pruned(arrange(replace(room, shown=rest)), rest) or beside()
    neuron_controls, settings = room.has("functions", "sliders"), room.has("settings")
    row_is_free = not room.has("sliders") or room.width >= _WIDTH_FOR_ALL_CONTROLS
    train_beneath = not training or (row_is_free and (room.large or narrow or not curves))
    # A lesson's step leaves out the sliders when the list is what it is about.
    list_alone = not room.has("sliders") and room.width >= _WIDTH_FOR_TWO_CURVES
    at_side = not room.large and (not narrow or list_alone)
    side_width = 290 if settings else 232 if at_side and neuron_controls else 0
    width = room.width - side_width

    side, foot = [one("settings")], []
    if at_side:
        side = [one("functions", 0 if settings else 1, slim=settings), *side, one("sliders", 0)]
    else:
        foot = [one("functions", width=180, slim=True), one("sliders", slim=True)]
    if train_beneath:
        foot.append(one("train", 0 if room.has("sliders") else 1, slim=True))
    return above(
        beside(
            above(*side, width=side_width, card=True),
            *([_curves(room, width * _CURVES_SHARE if training else width)] if curves else []),
            _training(room, width * (1 - _CURVES_SHARE) if curves else width, curves, not train_beneath),
        ),
        beside(*foot, share=0, card=True, gap=20),
    )


def _curves(room: Room, width: float) -> Part:
    if width > _WIDTH_FOR_TWO_CURVES and room.height < _HEIGHT_FOR_TWO_CURVES:
        plots = beside(one("function"), one("derivative"), gap=16)
    else:
        plots = above(one("function", 62 if room.large else 57), one("derivative", 38 if room.large else 43), gap=0)
    return above(one("equation", 0), plots, share=_CURVES_SHARE, card=True, gap=0)


def _training(room: Room, width: float, beside_curves: bool, with_controls: bool) -> Part:
    network, loss = one("network", 32), one("loss", 24)
    picture = beside(one("map"), one("metrics", 0), share=44, gap=0)
    if not beside_curves and width >= _WIDTH_FOR_DETAILS_BESIDE_MAP:
        body = beside(one("map", 6), one("metrics", 0), above(network, loss, share=4, gap=2), gap=12)
    elif not beside_curves:
        body = above(picture, beside(network, loss, share=30, gap=12), gap=2)
    elif room.has("map") and room.has("network", "loss"):
        body = above(picture, network, loss, gap=2)
    elif room.has("map", "network", "loss"):
        body = above(one("map"), network, loss, one("metrics", 0, slim=True), gap=2)
    else:
        body = one("metrics")
    controls = [one("train", 0)] if with_controls else []
    share = 1 - _CURVES_SHARE if room.has("map", "network", "loss") else 0
    return above(*controls, body, share=share, card=True, gap=2)
