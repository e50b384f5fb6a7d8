"""All that a plot shows at one moment, which can be painted to the screen or, at any size, to a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from activation_lab.view.theme import Theme

from .axis import Axis, Range
from .canvas import Canvas, Mark
from .marks import Rule

_KEY_HEIGHT = 21


@dataclass(frozen=True)
class FigurePart:
    """One part of an exported figure."""

    title: str
    paint: Callable[[QPainter, QRectF, Theme], None]
    formula: str = ""
    """In LaTeX."""
    remark: str = ""


@runtime_checkable
class Exportable(Protocol):
    def figure_part(self) -> FigurePart: ...


@dataclass(frozen=True)
class Scene:
    marks: Sequence[Mark]
    x_range: Range
    y_range: Range
    across: Axis
    up: Axis
    grid: bool
    axes: bool
    square: bool
    """A circle must look like one, so spare room becomes margin."""
    key: Mark | None = None
    """A legend of one row, drawn above the plot, where it covers nothing."""

    def inside(self, rect: QRectF, theme: Theme) -> QRectF:
        """What the axes leave of `rect`, in whole pixels."""
        if self.axes:
            below = self.across.thickness(self.x_range, rect.width(), theme)
            # The outermost tick labels reach past the top and the right.
            rect = rect.adjusted(0, (_KEY_HEIGHT if self.key else 7) * theme.scale, -12 * theme.scale, -below)
            rect.setLeft(rect.left() + self.up.thickness(self.y_range, rect.height(), theme))
        if self.square:
            spare = (rect.width() - rect.height()) / 2
            rect = rect.adjusted(max(spare, 0), max(-spare, 0), -max(spare, 0), -max(-spare, 0))
        return QRectF(round(rect.left()), round(rect.top()), max(int(rect.width()), 1), max(int(rect.height()), 1))

    def paint_whole(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        inside = self.inside(rect, theme)
        self.paint_axes(painter, inside, theme)
        self.paint_inside(painter, inside, theme, vector=True)

    @np.errstate(all="ignore")
    def paint_inside(self, painter: QPainter, inside: QRectF, theme: Theme, vector: bool = False) -> None:
        """The marks and the grid. The caller saves and restores the painter."""
        painter.setClipRect(inside, Qt.ClipOperation.IntersectClip)
        canvas = Canvas(painter, inside, self.x_range, self.y_range, theme, self.up.powers, vector)
        for mark in self.marks:
            if hasattr(mark, "beneath_grid"):
                mark.draw(canvas)
        if self.grid:
            self._paint_grid(canvas)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            if not hasattr(mark, "beneath_grid"):
                mark.draw(canvas)

    def paint_axes(self, painter: QPainter, inside: QRectF, theme: Theme) -> None:
        if not self.axes:
            return
        metrics, elide = QFontMetricsF(theme.font()), Qt.TextElideMode.ElideRight
        painter.setFont(theme.font())
        painter.setPen(theme.colour("muted"))

        def write(text: str, x: float, baseline: float, share_before: float = 0.5) -> None:
            painter.drawText(QPointF(x - share_before * metrics.horizontalAdvance(text), baseline), text)

        for x, text in self._columns(inside, theme):
            write(text, x, inside.bottom() + 4 + metrics.ascent())
        for y, text in self._levels(inside, theme):
            write(text, inside.left() - 5, y + metrics.capHeight() / 2, 1.0)
        below = self.across.thickness(self.x_range, inside.width(), theme)
        left = self.up.thickness(self.y_range, inside.height(), theme)
        caption = metrics.elidedText(self.across.caption, elide, inside.width() + 20)
        write(caption, inside.center().x(), inside.bottom() + below - metrics.descent() - 1)
        painter.save()
        painter.translate(inside.left() - left + metrics.ascent(), inside.center().y())
        painter.rotate(-90)
        write(metrics.elidedText(self.up.caption, elide, inside.height() + 14), 0, 0)
        painter.restore()
        if self.key:
            height = _KEY_HEIGHT * theme.scale
            strip = QRectF(inside.left() - left, inside.top() - height - 2, inside.width() + left + 8, height + 2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.key.draw(Canvas(painter, strip, (0, 1), (0, 1), theme))

    def _columns(self, inside: QRectF, theme: Theme) -> list[tuple[float, str]]:
        """The x axis's ticks, by their pixel; `_levels` gives the y axis's."""
        (low, high), ticks = self.x_range, self.across.ticks(self.x_range, inside.width(), theme)
        return [(inside.left() + (at - low) / (high - low) * inside.width(), text) for at, text in ticks.items()]

    def _levels(self, inside: QRectF, theme: Theme) -> list[tuple[float, str]]:
        (low, high), ticks = self.y_range, self.up.ticks(self.y_range, inside.height(), theme)
        return [(inside.bottom() - (at - low) / (high - low) * inside.height(), text) for at, text in ticks.items()]

    def _paint_grid(self, canvas: Canvas) -> None:
        rect, painter, theme = canvas.rect, canvas.painter, canvas.theme
        colour, columns = theme.colour("grid"), [] if self.across.names else self._columns(rect, theme)
        # Whole pixels of the picture, or some lines of a scaled figure would be thicker than others.
        scale = painter.transform().m11()
        width = max(round(scale), 1) / scale
        for x, _ in columns:
            painter.fillRect(QRectF(int(x), rect.top(), width, rect.height()), colour)
        for y, _ in self._levels(rect, theme):
            painter.fillRect(QRectF(rect.left(), int(y), rect.width(), width), colour)
        Rule(0.0 if any(text == "0" for _, text in columns) else None, 0.0).draw(canvas)
