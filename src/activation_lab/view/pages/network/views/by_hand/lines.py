"""Paints lines of working: the name and the result in bold, the symbols muted, the numbers plain."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from activation_lab.core.text.by_hand.notation import Line
from activation_lab.view.theme import Theme

_SMALLEST, _SPACING, _GUTTER = 8, 1.45, 24


@dataclass(frozen=True)
class _Run:
    x: float
    row: int
    text: str
    colour: str
    bold: bool = False


@lru_cache(maxsize=4096)
def text_width(theme: Theme, text: str, size: float, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(text)


def paint_lines(painter: QPainter, lines: Sequence[Line], rect: QRectF, theme: Theme, largest: int) -> None:
    """In the largest type that fits, in two columns if that allows a larger one."""
    size, runs = _fitted(lines, rect, theme, largest)
    height = size * theme.scale * _SPACING
    for run in runs:
        painter.setFont(theme.font(size, run.bold))
        painter.setPen(theme.colour(run.colour))
        painter.drawText(QPointF(rect.left() + run.x, rect.top() + (run.row + 0.75) * height), run.text)


def _fitted(lines: Sequence[Line], rect: QRectF, theme: Theme, largest: int) -> tuple[int, list[_Run]]:
    half, middle = (rect.width() - _GUTTER) / 2, (len(lines) + 1) // 2
    for size in range(largest, _SMALLEST - 1, -1):
        rows = int(rect.height() / (size * theme.scale * _SPACING))
        runs = _column(lines, 0, rect.width(), theme, size)
        if runs[-1].row < rows:
            return size, runs
        for cut in range(min(rows, len(lines) - 1), 0, -1) if middle <= rows else ():
            left, right = (
                _column(lines[:cut], 0, half, theme, size),
                _column(lines[cut:], half + _GUTTER, half, theme, size),
            )
            if max(left[-1].row, right[-1].row) < rows:
                return size, left + right
    return _SMALLEST, runs


def _column(lines: Sequence[Line], left: float, width: float, theme: Theme, size: int) -> list[_Run]:
    """The first equals signs lie under each other. A long line breaks before an equals sign, or else a plus."""
    margin = left + max(text_width(theme, line.name, size, True) for line in lines)
    runs, row, right = [], 0, left + width
    for line in lines:
        runs.append(_Run(margin - text_width(theme, line.name, size, True), row, line.name, "text", True))
        x = margin
        for text, colour in ((line.symbols, "muted"), (line.numbers, "text"), (line.result, "accent")):
            if not text:
                continue
            bold, whole = colour == "accent", f" = {text}"
            if x > margin and x + text_width(theme, whole, size, bold) > right:
                x, row = margin, row + 1
            fits = x + text_width(theme, whole, size, bold) <= right
            for piece in [whole] if fits else whole.replace(" + ", "\n + ").replace(" / ", "\n / ").split("\n"):
                needed = text_width(theme, piece, size, bold)
                if x > margin and x + needed > right:
                    x, row = margin + size, row + 1
                runs.append(_Run(x, row, piece, colour, bold))
                x += needed
        row += 1
    return runs
