"""All that a plot shows at one moment, which can be painted to the screen or, at any size, to a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from ..theme import Theme
from .canvas import Canvas, Mark
from .marks import Rule
from .ruler import Range, Ruler


@dataclass(frozen=True)
class Panel:
    """One part of an exported figure."""

    title: str
    paint: Callable[[QPainter, QRectF, Theme], None]
    formula: str = ""
    """In LaTeX."""
    remark: str = ""


@runtime_checkable
class Exportable(Protocol):
    def panel(self) -> Panel: ...


@dataclass(frozen=True)
class Scene:
    marks: Sequence[Mark]
    x_range: Range
    y_range: Range
    across: Ruler
    up: Ruler
    grid: bool

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme, vector: bool = False) -> Canvas:
        """The marks and the grid, clipped to `rect`. The caller saves and restores the painter."""
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        canvas = Canvas(painter, rect, self.x_range, self.y_range, theme, self.up.powers, vector)
        for mark in self.marks:
            if hasattr(mark, "beneath_grid"):
                mark.draw(canvas)
        if self.grid:
            self._paint_grid(canvas)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            if not hasattr(mark, "beneath_grid"):
                mark.draw(canvas)
        return canvas

    def paint_with_axes(
        self, painter: QPainter, rect: QRectF, theme: Theme, *, axes: bool, square: bool, least_axis_width: float
    ) -> None:
        """For export; on screen the axes are pyqtgraph's. Its own SVG exporter fails on current versions of Qt."""
        if axes:
            below = self.across.thickness(self.x_range, rect.width(), theme)
            rect = rect.adjusted(0, 7 * theme.scale, -12 * theme.scale, -below)
            left = max(self.up.thickness(self.y_range, rect.height(), theme), least_axis_width * theme.scale)
            rect.setLeft(rect.left() + left)
        if square:
            spare = (rect.width() - rect.height()) / 2
            rect = rect.adjusted(max(spare, 0), 0, -max(spare, 0), 2 * min(spare, 0))
        if rect.isEmpty():
            return
        painter.save()
        canvas = self.paint(painter, rect, theme, vector=True)
        painter.restore()
        if axes:
            self._paint_axes(canvas, left, below)

    def _levels(self, canvas: Canvas) -> list[tuple[float, str]]:
        """The y axis's ticks, by their pixel."""
        ticks = self.up.ticks(self.y_range, canvas.rect.height(), canvas.theme)
        values = [10.0 ** min(max(at, -320), 308) for at in ticks] if self.up.powers else list(ticks)
        return list(zip(canvas.y_pixels(values).tolist(), ticks.values(), strict=True))

    def _paint_grid(self, canvas: Canvas) -> None:
        rect, painter, colour = canvas.rect, canvas.painter, canvas.theme.colour("grid")
        across = [] if self.across.names else list(self.across.ticks(self.x_range, rect.width(), canvas.theme))
        for x in canvas.x_pixels(across).tolist():
            painter.fillRect(QRectF(int(x), rect.top(), 1, rect.height()), colour)
        for y, _ in self._levels(canvas):
            painter.fillRect(QRectF(rect.left(), int(y), rect.width(), 1), colour)
        Rule(0.0 if 0.0 in across else None, 0.0).draw(canvas)

    def _paint_axes(self, canvas: Canvas, left: float, below: float) -> None:
        rect, painter, theme = canvas.rect, canvas.painter, canvas.theme
        metrics = QFontMetricsF(theme.font())
        painter.setFont(theme.font())
        painter.setPen(theme.colour("muted"))

        def write(text: str, x: float, baseline: float, share_before: float = 0.5) -> None:
            painter.drawText(QPointF(x - share_before * metrics.horizontalAdvance(text), baseline), text)

        for at, text in self.across.ticks(self.x_range, rect.width(), theme).items():
            write(text, float(canvas.x_pixels(at)), rect.bottom() + 4 + metrics.ascent())
        for y, text in self._levels(canvas):
            write(text, rect.left() - 5, y + metrics.capHeight() / 2, 1.0)
        elide = Qt.TextElideMode.ElideRight
        caption = metrics.elidedText(self.across.caption, elide, rect.width())
        write(caption, rect.center().x(), rect.bottom() + below - metrics.descent())
        painter.save()
        painter.translate(rect.left() - left + metrics.ascent(), rect.center().y())
        painter.rotate(-90)
        write(metrics.elidedText(self.up.caption, elide, rect.height() + below), 0, 0)
        painter.restore()
