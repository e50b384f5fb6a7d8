"""Paints lines of working: the name and the result in bold, the symbols muted, the numbers plain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from activation_lab.core.text.by_hand.notation import WrittenLine
from activation_lab.view.theme import Theme

_SMALL, _SMALLEST, _SPACING, _GUTTER = 12, 7, 1.4, 24
_BREAKS = re.compile(r"(?= \+ [^ε]| / )")


@dataclass(frozen=True)
class _Run:
    line: int
    x: float
    row: int
    text: str
    colour: str
    bold: bool = False


@lru_cache(maxsize=4096)
def text_width(theme: Theme, text: str, size: float, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(text)


def paint_lines(painter: QPainter, lines: Sequence[WrittenLine], rect: QRectF, theme: Theme, largest: int) -> None:
    """In the largest type that fits, and in two columns rather than in small type."""
    size, runs = _fitted(lines, rect, theme, largest)
    height = size * theme.scale * _SPACING
    for run in runs:
        painter.setFont(theme.font(size, run.bold))
        painter.setPen(theme.colour(run.colour))
        painter.drawText(QPointF(rect.left() + run.x, rect.top() + (run.row + 0.75) * height), run.text)


def _fitted(lines: Sequence[WrittenLine], rect: QRectF, theme: Theme, largest: int) -> tuple[int, list[_Run]]:
    half = (rect.width() - _GUTTER) / 2
    for size in range(largest, _SMALLEST - 1, -1):
        rows = int(rect.height() / (size * theme.scale * _SPACING))
        if len(lines) <= rows and (runs := _column(lines, 0, rect.width(), theme, size))[-1].row < rows:
            return size, runs
        if size <= _SMALL:
            left = _column(lines, 0, half, theme, size)
            cut = next((run.line for run in left if run.row >= rows), len(lines))
            right = _column(lines[cut:], half + _GUTTER, half, theme, size) if 0 < cut < len(lines) else []
            if right and right[-1].row < rows:
                return size, [run for run in left if run.line < cut] + right
    return _SMALLEST, _column(lines, 0, rect.width(), theme, _SMALLEST)


def _column(lines: Sequence[WrittenLine], left: float, width: float, theme: Theme, size: int) -> list[_Run]:
    """The first equals signs lie under each other. A long line breaks before an equals sign, or else a plus."""
    margin = left + max(text_width(theme, line.name, size, True) for line in lines)
    runs, row, right = [], 0, left + width
    for number, line in enumerate(lines):
        runs.append(_Run(number, margin - text_width(theme, line.name, size, True), row, line.name, "text", True))
        x = margin
        for text, colour in ((line.symbols, "muted"), (line.numbers, "text"), (line.result, "accent")):
            if not text:
                continue
            bold, whole = colour == "accent", f" = {text}"
            if x > margin and x + text_width(theme, whole, size, bold) > right:
                x, row = margin, row + 1
            fits = x + text_width(theme, whole, size, bold) <= right
            for piece in [whole] if fits else _BREAKS.split(whole):
                needed = text_width(theme, piece, size, bold)
                if x > margin and x + needed > right:
                    x, row = margin + size, row + 1
                runs.append(_Run(number, x, row, piece, colour, bold))
                x += needed
        row += 1
    return runs
