"""A figure: one or more plots under their titles and formulas, arranged as they are on screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from activation_lab.view.plots.scene import Exportable, FigurePart
from activation_lab.view.theme import Theme
from activation_lab.view.typeset import typeset

_SINGLE, _STACKED, _WHOLE_PAGE = QSize(800, 500), QSize(800, 740), QSize(1440, 810)
_TYPE_SCALE = 1.25
"""A figure is mostly seen from further away than a window."""
_MARGIN, _TITLE_HEIGHT, _FORMULA_HEIGHT = 14, 22, 42


class Placed(NamedTuple):
    panel: FigurePart
    place: QRect
    """Only how the places lie among each other counts."""


def exportable_in(parent: QWidget) -> list[QWidget]:
    """The plots on show."""
    return [each for each in parent.findChildren(QWidget) if each.isVisible() and isinstance(each, Exportable)]


def placed(widget: QWidget) -> Placed:
    assert isinstance(widget, Exportable)
    return Placed(widget.figure_part(), QRect(widget.mapTo(widget.window(), QPoint()), widget.size()))


@dataclass(frozen=True)
class Figure:
    parts: Sequence[Placed]

    @property
    def title(self) -> str:
        return ", ".join(part.panel.title for part in self.parts)

    @property
    def description(self) -> str:
        return "; ".join(filter(None, (text for panel, _ in self.parts for text in (panel.formula, panel.remark))))

    @property
    def size(self) -> QSize:
        """In pixels of a 96th of an inch."""
        if len(self.parts) == 2:
            return _STACKED if len(_runs(self.parts, across=False)) == 2 else QSize(_WHOLE_PAGE.width(), 560)
        return _SINGLE if len(self.parts) == 1 else _WHOLE_PAGE

    def paint(self, painter: QPainter, theme: Theme) -> None:
        whole, theme = QRectF(QPointF(), self.size), replace(theme, scale=_TYPE_SCALE)
        painter.fillRect(whole, theme.colour("card"))
        for panel, rect in _shared_out(self.parts, _inset(whole)):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            below = _paint_heading(painter, panel, _inset(rect), theme)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            panel.paint(painter, below, theme)
            painter.restore()


def _inset(rect: QRectF) -> QRectF:
    return rect.adjusted(_MARGIN, _MARGIN / 2, -_MARGIN, -_MARGIN / 2)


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


def _shared_out(parts: Sequence[Placed], room: QRectF) -> list[tuple[FigurePart, QRectF]]:
    """The screen's arrangement, with the gaps that its controls leave closed up."""
    if len(parts) == 1:
        return [(parts[0].panel, room)]
    across = len(_runs(parts, across=False)) == 1
    runs = _runs(parts, across)
    if len(runs) == 1:
        runs = [([part], 1) for part in parts]
    # Each run also needs room for its title, which on screen lies outside the plot.
    lengths = [length + 2 * _TITLE_HEIGHT for _, length in runs]
    shared, start = [], 0.0
    for (members, _), length in zip(runs, lengths, strict=True):
        share, piece = length / sum(lengths), QRectF(room)
        if across:
            piece.setRect(room.left() + start * room.width(), room.top(), share * room.width(), room.height())
        else:
            piece.setRect(room.left(), room.top() + start * room.height(), room.width(), share * room.height())
        shared += _shared_out(members, piece)
        start += share
    return shared


def _paint_heading(painter: QPainter, panel: FigurePart, rect: QRectF, theme: Theme) -> QRectF:
    """Returns the room that is left beneath it."""
    height = (_FORMULA_HEIGHT if panel.formula else _TITLE_HEIGHT) * theme.scale
    line = QRectF(rect.left(), rect.top(), rect.width(), height)

    def write(text: str, colour: str, bold: bool, at_right: bool) -> float:
        font = theme.font(13 if bold else 12, bold)
        metrics = QFontMetricsF(font)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
        width = metrics.horizontalAdvance(text)
        painter.setFont(font)
        painter.setPen(theme.colour(colour))
        left = line.right() - width if at_right else line.left()
        painter.drawText(QPointF(left, line.center().y() + metrics.capHeight() / 2), text)
        return width + 14 * theme.scale if text else 0.0

    line.setLeft(line.left() + write(panel.title, "text", bold=True, at_right=False))
    line.setRight(line.right() - write(panel.remark, "muted", bold=False, at_right=True))
    if panel.formula and line.width() > 0:
        drawing = typeset(panel.formula, theme.roles["text"])
        size = drawing.viewBoxF().size()
        size *= min(theme.scale, line.width() / size.width(), height / size.height())
        drawing.render(painter, QRectF(QPointF(line.left(), line.center().y() - size.height() / 2), size))
    return rect.adjusted(0, height, 0, 0)
