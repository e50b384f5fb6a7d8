"""The activations, each with a small picture of its curve and a box to tick."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from activation_lab.core.activations import lookup
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.axis_limits import home_range
from activation_lab.core.analysis.curves.curve_sampling import Trace, trace
from activation_lab.view.icons import icon
from activation_lab.view.look import look
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.marks import Line
from activation_lab.view.theme import Theme

from .basics import explain, plain_tooltip

PICTURE_SIZE = 30, 16
_KEY = Qt.ItemDataRole.UserRole
_ROW_HEIGHT, _BOX_COLUMN = 25, 30
# The default leak would be invisible in so small a picture.
_PICTURED_LEAK = 0.2


@lru_cache(maxsize=64)
def _picture(key: str) -> tuple[Trace, tuple[float, float]]:
    neuron = Neuron(lookup.activation(key, _PICTURED_LEAK if lookup.definition(key).leaky else None))
    reach = max(4.0, 1.5 * min(max(map(abs, neuron.properties.breaks), default=0.0), 6.0))
    curve = trace(neuron, "a", -reach, reach)
    low, high = home_range([neuron], "a", [1.0])
    seen = curve.y[(curve.y >= low) & (curve.y <= high)]
    return curve, (float(seen.min()), float(seen.max())) if len(seen) and np.ptp(seen) > 1e-9 else (low, high)


def _draw_picture(painter: QPainter, key: str, area: QRectF, colour: str, theme: Theme) -> None:
    curve, y_range = _picture(key)
    Line(curve.x, curve.y, colour, 1.6).draw(Canvas(painter, area, (curve.x[0], curve.x[-1]), y_range, theme))


@lru_cache(maxsize=64)
def function_icon(key: str, theme: Theme) -> QIcon:
    pixmap = QPixmap(QSize(*PICTURE_SIZE) * 2 * theme.scale)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        area = QRectF(0, 0, *pixmap.deviceIndependentSize().toTuple()).adjusted(2, 2, -2, -2)
        _draw_picture(painter, key, area, "accent", theme)
    return QIcon(pixmap)


class _Row(QStyledItemDelegate):
    def __init__(self, colour_of: Callable[[str], tuple[str, str | None]], parent: QListWidget) -> None:
        super().__init__(parent)
        self._colour_of = colour_of

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, round(_ROW_HEIGHT * look().theme.scale))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, rect, key = look().theme, QRectF(option.rect), index.data(_KEY)
        curve_colour, tick_colour = self._colour_of(key)
        chosen, enabled = curve_colour == "accent", bool(option.state & QStyle.StateFlag.State_Enabled)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1.0 if enabled else 0.5)
        focused = (
            option.state & QStyle.StateFlag.State_HasFocus and option.state & QStyle.StateFlag.State_KeyboardFocusChange
        )
        hovered = option.state & QStyle.StateFlag.State_MouseOver
        painter.setPen(theme.colour("accent", 1.0 if focused else 0.0))
        painter.setBrush(theme.colour("accent_soft" if chosen else "hover", 1.0 if chosen or hovered else 0.0))
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

        painter.setPen(theme.colour("text"))
        painter.setFont(theme.font(13, bold=chosen))
        words = rect.adjusted(52 * theme.scale, 0, -_BOX_COLUMN, 0)
        text = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, int(words.width()))
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)

        box = QRectF(rect.right() - 22, rect.center().y() - 7, 14, 14)
        painter.setPen(QPen(theme.colour(tick_colour or "faint")))
        painter.setBrush(theme.colour(tick_colour or "card"))
        painter.drawRoundedRect(box, 4, 4)
        if tick_colour:
            icon(f"check-{theme.name}").paint(painter, box.toRect().adjusted(1, 1, -1, -1))

        painter.setClipRect(rect.adjusted(0, 3, 0, -3), Qt.ClipOperation.IntersectClip)
        area = QRectF(rect.left() + 8, rect.top() + 6, 34 * theme.scale, rect.height() - 12)
        _draw_picture(painter, key, area, curve_colour, theme)
        painter.restore()


class FunctionList(QListWidget):
    """Clicking a row chooses it. Clicking its box, or pressing Space, ticks it."""

    chosen = Signal(str)
    ticked = Signal(str)

    def __init__(self, name: str, tooltip: str, ticks_only: bool = False) -> None:
        """With `ticks_only` nothing is chosen, and a click anywhere on a row ticks it."""
        super().__init__()
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        explain(self, name, tooltip)
        self._ticks_only, self._keys = ticks_only, list[str]()
        self._current: str | None = None
        self._ticks: Mapping[str, str] = {}
        self.setItemDelegate(_Row(self._colours, self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(self._on_row)
        look().changed.connect(self.doItemsLayout)

    def show_functions(self, keys: Sequence[str], current: str | None, ticks: Mapping[str, str]) -> None:
        """`ticks` gives each ticked function its colour."""
        self.blockSignals(True)
        if list(keys) != self._keys:
            self._keys = list(keys)
            self.clear()
            for key in keys:
                definition = lookup.definition(key)
                item = QListWidgetItem(definition.label, self)
                item.setData(_KEY, key)
                item.setToolTip(plain_tooltip(f"{definition.label}. {definition.advice}"))
        for number, key in enumerate(keys):
            item = self.item(number)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{item.text()}, ticked" if key in ticks else item.text())
        if current is not None:
            self.setCurrentRow(self._keys.index(current))
        self.blockSignals(False)
        self._current, self._ticks = current, ticks
        self.viewport().update()

    def list_only(self, keys: Collection[str]) -> None:
        """Hide the other rows, and be no taller than these."""
        for number, key in enumerate(self._keys):
            self.setRowHidden(number, key not in keys)
        self.setMaximumHeight(sum(key in keys for key in self._keys) * round(_ROW_HEIGHT * look().theme.scale))

    def _colours(self, key: str) -> tuple[str, str | None]:
        tick = self._ticks.get(key)
        return "accent" if key == self._current else tick or "muted", tick

    def _on_row(self, number: int) -> None:
        if number >= 0 and not self._ticks_only:
            self.chosen.emit(self._keys[number])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._current is not None:
            self.scrollToItem(self.currentItem())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        on_box = event.position().x() > self.viewport().width() - _BOX_COLUMN
        if item and event.button() == Qt.MouseButton.LeftButton and (on_box or self._ticks_only):
            self.ticked.emit(item.data(_KEY))
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # A slight drag after ticking a box must not also choose that row.
        if not event.buttons():
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentRow() >= 0:
            self.ticked.emit(self._keys[self.currentRow()])
        else:
            super().keyPressEvent(event)
