"""Rows and columns of panels, as values, and the rectangles that they come to."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QMargins, QRect

GAP = 8
_CARD_MARGINS = QMargins(10, 6, 10, 6)


@dataclass(frozen=True)
class Part:
    """One panel, or several parts in a row or a column."""

    name: str = ""
    parts: tuple["Part", ...] = ()
    across: bool = False
    share: float = 1
    """Of the room that is left in its row or column. With 0 it takes only what it needs."""
    width: float = 0
    """In a row, this many pixels instead of a share."""
    card: bool = False
    slim: bool = False
    """Asks a panel of controls for its one-line form."""
    gap: int = GAP


Needs = Callable[[str, int | None], int]
"""A panel's least height at a given width or, given None, its least width."""


def one(name: str, share: float = 1, width: float = 0, slim: bool = False, card: bool = False) -> Part:
    return Part(name, share=share, width=width, slim=slim, card=card)


def beside(*parts: Part, share: float = 1, width: float = 0, card: bool = False, gap: int = GAP) -> Part:
    return Part("", parts, True, share, width, card, gap=gap)


def above(*parts: Part, share: float = 1, width: float = 0, card: bool = False, gap: int = GAP) -> Part:
    return Part("", parts, False, share, width, card, gap=gap)


def pruned(part: Part, shown: Collection[str], scale: float = 1) -> Part | None:
    """Without the panels that are not shown, nor the rows and columns that this empties. Widths are scaled."""
    part = replace(part, width=part.width * scale)
    if part.name:
        return part if part.name in shown else None
    kept = tuple(filter(None, (pruned(each, shown, scale) for each in part.parts)))
    return replace(part, parts=kept) if kept else None


def leaves(part: Part) -> Iterator[Part]:
    if part.name:
        yield part
    for each in part.parts:
        yield from leaves(each)


def placed(part: Part, rect: QRect, needs: Needs) -> Iterator[tuple[str, QRect]]:
    """Each panel's rectangle, and under the name "" each card's."""
    if part.card:
        yield "", rect
        rect = rect.marginsRemoved(_CARD_MARGINS)
    if part.name:
        yield part.name, rect
        return
    start = rect.left() if part.across else rect.top()
    lengths = _widths(part, rect.width(), needs) if part.across else _heights(part, rect, needs)
    for each, length in zip(part.parts, lengths, strict=True):
        if part.across:
            yield from placed(each, QRect(start, rect.top(), length, rect.height()), needs)
        else:
            yield from placed(each, QRect(rect.left(), start, rect.width(), length), needs)
        start += length + part.gap


def least_width(part: Part, needs: Needs) -> int:
    widths = [least_width(each, needs) for each in part.parts] or [needs(part.name, None)]
    inner = sum(widths) + _gaps(part) if part.across else max(widths)
    return max(round(part.width), inner + 2 * _CARD_MARGINS.left() * part.card)


def _least_height(part: Part, width: int, needs: Needs) -> int:
    width -= 2 * _CARD_MARGINS.left() * part.card
    if part.name:
        inner = needs(part.name, width)
    elif part.across:
        inner = max(map(_least_height, part.parts, _widths(part, width, needs), [needs] * len(part.parts)))
    else:
        inner = sum(_least_height(each, width, needs) for each in part.parts) + _gaps(part)
    return inner + 2 * _CARD_MARGINS.top() * part.card


def _gaps(part: Part) -> int:
    return part.gap * (len(part.parts) - 1)


def _widths(row: Part, width: int, needs: Needs) -> list[int]:
    shares = [0 if each.width else each.share for each in row.parts]
    if not any(shares) and not all(each.width for each in row.parts):
        shares = [0 if each.width else 1 for each in row.parts]
    return shared_out(width - _gaps(row), [least_width(each, needs) for each in row.parts], shares)


def _heights(column: Part, rect: QRect, needs: Needs) -> list[int]:
    least = [_least_height(each, rect.width(), needs) for each in column.parts]
    return shared_out(rect.height() - _gaps(column), least, [each.share for each in column.parts])


def shared_out(room: int, least: list[int], shares: list[float]) -> list[int]:
    """In proportion to the shares, except that none gets less than its least. With too little room, all shrink."""
    if sum(least) > room:
        return [max(room, 0) * each // max(sum(least), 1) for each in least]
    sizes, free = list(least), {index for index, share in enumerate(shares) if share}
    while free:
        left = room - sum(size for index, size in enumerate(least) if index not in free)
        total = sum(shares[index] for index in free)
        short = {index for index in free if left * shares[index] / total < least[index]}
        if not short:
            sizes = [int(left * shares[index] / total) if index in free else size for index, size in enumerate(least)]
            sizes[max(free)] += room - sum(sizes)
            break
        free -= short
    return sizes
