"""A figure: plots under their titles and formulas, with a title above them and a caption below."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.model.figures.settings import Size, Style
from activation_lab.view.plots.scene import Exportable, FigurePart
from activation_lab.view.theme import LIGHT, Theme
from activation_lab.view.typeset import typeset

from .placement import TITLE_HEIGHT, Placed, row_count, shared_out

_SINGLE, _STACKED, _WHOLE_PAGE = QSize(800, 500), QSize(800, 740), QSize(1440, 810)
_TYPE_SCALE = 1.25
"""A figure is mostly seen from further away than a window."""
_LEAST_ZOOM = 0.8
"""Ticks are then 11 pixels high. A smaller figure has smaller plots, not smaller type."""
_LEAST_PART = QSize(170, 120)
_MARGIN, _FORMULA_HEIGHT, _GAP = 14, 42, 6
_TITLE_PIXELS, _STATUS_PIXELS, _CAPTION_PIXELS = 19, 16, 13
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


def exportable_in(parent: QWidget) -> list[QWidget]:
    """The plots on show."""
    return [each for each in parent.findChildren(QWidget) if each.isVisible() and isinstance(each, Exportable)]


def place_of(plot: QWidget) -> QRect:
    return QRect(plot.mapTo(plot.window(), QPoint()), plot.size())


def placed(plot: QWidget) -> Placed:
    assert isinstance(plot, Exportable)
    return Placed(plot.figure_part(), place_of(plot))


@dataclass(frozen=True)
class Figure:
    parts: Sequence[Placed]
    caption: str = ""
    """The finding of the view that the plots come from."""
    title: str = ""
    pixels: Size | None = None
    """Without it, the size follows from the plots."""
    status: str = ""
    """An animation's live value."""
    other_captions: Sequence[str] = ()
    """Those of an animation's other frames. There is room for the longest, so that the plots never move."""

    @property
    def name(self) -> str:
        return self.title or ", ".join(part.title for part, _ in self.parts)

    @property
    def description(self) -> str:
        texts = [text for part, _ in self.parts for text in (part.formula, part.remark)]
        return "; ".join(filter(None, [*texts, self.caption]))

    @property
    def size(self) -> QSize:
        """In pixels of a 96th of an inch."""
        return QSize(*self.pixels) if self.pixels else self._usual_size

    @property
    def _usual_size(self) -> QSize:
        if len(self.parts) == 2:
            return _STACKED if row_count(self.parts) == 2 else QSize(_WHOLE_PAGE.width(), 560)
        return _SINGLE if len(self.parts) == 1 else _WHOLE_PAGE

    @property
    def _zoom(self) -> float:
        """Type takes the same share of a figure of any size."""
        size, usual = self.size, self._usual_size
        across, down = size.width() / usual.width(), size.height() / usual.height()
        # Plots bear being narrowed better than being flattened.
        return max(min(math.sqrt(across * down), 1.5 * across, 1.1 * down), _LEAST_ZOOM)

    def styled(self, style: Style) -> "Figure":
        """With that title and size. Raises InputError if they leave a plot no room."""
        figure = replace(self, title=style.title, pixels=style.pixels)
        rects = [rect for _, rect in shared_out(self.parts, figure._bands(_for_figures(LIGHT))[1])]
        cramped = any(rect.width() < _LEAST_PART.width() or rect.height() < _LEAST_PART.height() for rect in rects)
        if style.pixels and cramped:
            raise InputError(
                f"{style.pixels[0]} × {style.pixels[1]} pixels is too small for {counted(len(rects), 'plot')} with "
                "legible type. Choose a larger size, fewer plots or a shorter title."
            )
        return figure

    def paint(self, painter: QPainter, theme: Theme) -> None:
        theme = _for_figures(theme)
        painter.fillRect(QRectF(QPointF(), self.size), theme.colour("card"))
        painter.scale(self._zoom, self._zoom)
        title, plots, status, caption = self._bands(theme)
        for text, rect, font, colour in (
            (self.title, title, theme.font(_TITLE_PIXELS, bold=True), "text"),
            (self.status, status, theme.font(_STATUS_PIXELS, bold=True), "accent"),
            (self.caption, caption, theme.font(_CAPTION_PIXELS), "text"),
        ):
            if text:
                painter.setFont(font)
                painter.setPen(theme.colour(colour))
                painter.drawText(rect, _wrapping(text, font, rect.width()), text)
        for part, rect in _with_each_remark_once(shared_out(self.parts, plots)):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            below = _paint_heading(painter, part, _inset(rect), theme, animated=bool(self.status))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            part.paint(painter, below, theme)
            painter.restore()

    def _bands(self, theme: Theme) -> tuple[QRectF, QRectF, QRectF, QRectF]:
        """The room for the title, the plots, the status and the caption."""
        plots = _inset(QRectF(QPointF(), QSizeF(self.size) / self._zoom))
        words = _inset(plots)

        def band(texts: Sequence[str], font: QFont) -> QRectF:
            height = max(_text_height(text, font, words.width()) for text in texts)
            return QRectF(words.left(), words.top(), words.width(), height)

        title = band([self.title], theme.font(_TITLE_PIXELS, bold=True))
        status = band([self.status], theme.font(_STATUS_PIXELS, bold=True))
        caption = band([self.caption, *self.other_captions], theme.font(_CAPTION_PIXELS))
        caption.moveBottom(plots.bottom())
        status.moveBottom(caption.top())
        return title, plots.adjusted(0, title.height(), 0, -status.height() - caption.height()), status, caption


def _with_each_remark_once(parts: list[tuple[FigurePart, QRectF]]) -> list[tuple[FigurePart, QRectF]]:
    """It goes over the widest of the plots that share it, where it is least likely to be cut short."""
    keepers = {part.remark: part for part, _ in sorted(parts, key=lambda each: each[1].width())}
    return [(part if keepers[part.remark] is part else replace(part, remark=""), rect) for part, rect in parts]


@lru_cache(maxsize=4)
def _for_figures(theme: Theme) -> Theme:
    """The same object for every frame, since what is drawn with a theme is cached by it."""
    return replace(theme, scale=_TYPE_SCALE)


def _wrapping(text: str, font: QFont, width: float) -> int:
    """Between words, unless one word is wider than the figure."""
    fits = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).width() <= width
    return _WRAPPED if fits else Qt.TextFlag.TextWrapAnywhere | Qt.AlignmentFlag.AlignLeft


@lru_cache(maxsize=2048)
def _text_height(text: str, font: QFont, width: float) -> float:
    box = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _wrapping(text, font, width), text)
    return math.ceil(box.height()) + _GAP if text else 0.0


def _inset(rect: QRectF) -> QRectF:
    return rect.adjusted(_MARGIN, _MARGIN / 2, -_MARGIN, -_MARGIN / 2)


def _paint_heading(painter: QPainter, part: FigurePart, rect: QRectF, theme: Theme, animated: bool) -> QRectF:
    """Returns the room that is left beneath it.

    A remark with no room beside the title goes under it, except in an animation, whose plots must hold still.
    """
    height = (_FORMULA_HEIGHT if part.formula else TITLE_HEIGHT) * theme.scale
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

    line.setLeft(line.left() + write(part.title, "text", bold=True, at_right=False))
    font, beneath = theme.font(12), 0.0
    if animated or QFontMetricsF(font).horizontalAdvance(part.remark) <= max(line.width(), 0):
        line.setRight(line.right() - write(part.remark, "muted", bold=False, at_right=True))
    else:
        beneath = min(_text_height(part.remark, font, rect.width()), rect.height() / 3)
        painter.setFont(font)
        painter.setPen(theme.colour("muted"))
        place = QRectF(rect.left(), line.bottom(), rect.width(), beneath)
        painter.drawText(place, _wrapping(part.remark, font, rect.width()), part.remark)
    if part.formula and line.width() > 0:
        drawing = typeset(part.formula, theme.roles["text"])
        size = drawing.viewBoxF().size()
        size *= min(theme.scale, line.width() / size.width(), height / size.height())
        drawing.render(painter, QRectF(QPointF(line.left(), line.center().y() - size.height() / 2), size))
    return rect.adjusted(0, height + beneath, 0, 0)
