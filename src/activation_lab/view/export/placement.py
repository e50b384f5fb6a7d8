"""Sharing a figure's room among its parts, as they lie on screen."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF

from activation_lab.view.plots.scene import FigurePart

TITLE_HEIGHT = 22


class Placed(NamedTuple):
    part: FigurePart
    place: QRect
    """Only how the places lie among each other counts."""


def row_count(parts: Sequence[Placed]) -> int:
    return len(_runs(parts, across=False))


def _runs(parts: Sequence[Placed], across: bool) -> list[tuple[list[Placed], int]]:
    """The columns, or the rows, that straight cuts part the places into, each with its length."""
    runs: list[tuple[list[Placed], int, int]] = []
    spans = [(part, part.place if across else _mirrored(part.place)) for part in parts]
    for part, span in sorted(spans, key=lambda each: each[1].left()):
        if runs and span.left() <= runs[-1][2]:
            runs[-1] = ([*runs[-1][0], part], runs[-1][1], max(runs[-1][2], span.right()))
        else:
            runs.append(([part], span.left(), span.right()))
    return [(members, last + 1 - first) for members, first, last in runs]


def _mirrored(place: QRect) -> QRect:
    return QRect(place.top(), place.left(), place.height(), place.width())


def shared_out(parts: Sequence[Placed], room: QRectF) -> list[tuple[FigurePart, QRectF]]:
    """The screen's arrangement, with the gaps that its controls leave closed up."""
    if len(parts) == 1:
        return [(parts[0].part, room)]
    across = row_count(parts) == 1
    runs = _runs(parts, across)
    if len(runs) == 1:
        runs = [([part], 1) for part in parts]
    # Each run also needs room for its title, which on screen lies outside the plot.
    lengths = [length + 2 * TITLE_HEIGHT for _, length in runs]
    shared, start = [], 0.0
    for (members, _), length in zip(runs, lengths, strict=True):
        share, piece = length / sum(lengths), QRectF(room)
        if across:
            piece.setRect(room.left() + start * room.width(), room.top(), share * room.width(), room.height())
        else:
            piece.setRect(room.left(), room.top() + start * room.height(), room.width(), share * room.height())
        shared += shared_out(members, piece)
        start += share
    return shared
