"""Labels, buttons, cards and layouts in the house style."""

import html
import re
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from activation_lab.view.icons import icon
from activation_lab.view.look import look

STRETCH = None
"""Among the items of a row or column: take up the spare room here."""
_LAYOUT_MS = 30
"""Long enough for layouts, and the window manager, to come to rest."""
_SHORTCUT = re.compile(r"\bCtrl(?:\+Shift|\+Alt)*\+\w+")
Item = QWidget | QLayout | None


def plain_tooltip(text: str) -> str:
    """Tooltips guess at markup. This one shows `text` as typed, and wraps."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def with_native_keys(text: str) -> str:
    """Ctrl+T as this system writes it: ⌘T on macOS."""
    return _SHORTCUT.sub(lambda keys: QKeySequence(keys[0]).toString(QKeySequence.SequenceFormat.NativeText), text)


def explain(widget: QWidget, name: str, tooltip: str) -> None:
    tooltip = with_native_keys(tooltip)
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tooltip)
    widget.setToolTip(plain_tooltip(tooltip))


def as_control(widget: QWidget, name: str) -> None:
    """Give the name by which lessons and links highlight, lock or hide this widget."""
    widget.setProperty("control", name)
    look().control_added.emit()


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Plain text, so that whatever a user typed is shown as typed. `kind` is a look from the style sheet."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    return made


def set_kind(widget: QWidget, kind: str) -> None:
    """Give another look to a widget that is already on show."""
    if kind != widget.property("kind"):
        widget.setProperty("kind", kind)
        widget.style().polish(widget)


def unsized(widget: QWidget) -> None:
    """Take whatever width is left, so that changing text never moves the layout."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())


def frame(kind: str = "card") -> QFrame:
    made = QFrame()
    made.setProperty("kind", kind)
    return made


class Button(QPushButton):
    def __init__(
        self, text: str, tooltip: str, on_click: Callable[[], object] | None = None, kind: str = "", glyph: str = ""
    ) -> None:
        """With kind "icon", `text` is only the accessible name."""
        super().__init__("" if kind == "icon" else text)
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        explain(self, text, tooltip)
        if on_click:
            self.clicked.connect(lambda: on_click())
        self._glyph = glyph
        if glyph:
            look().changed.connect(self._colour_glyph)
            self._colour_glyph()

    def set_glyph(self, glyph: str) -> None:
        self._glyph = glyph
        self._colour_glyph()

    def _colour_glyph(self) -> None:
        self.setIcon(icon(self._glyph, "on_accent" if self.property("kind") == "primary" else "muted"))
        self.setIconSize(QSize(13, 13) * look().theme.scale)


class Combo(QComboBox):
    """Scrolling past it does not change it."""

    def __init__(self, name: str, tooltip: str) -> None:
        super().__init__(maxVisibleItems=24, minimumContentsLength=5)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        explain(self, name, tooltip)
        self.stepping = False
        """True while a key or the wheel moves the choice on with the list closed."""

    def offer(self, options: dict[str, str], chosen: str) -> None:
        """Show labels for values, without emitting anything."""
        self.blockSignals(True)
        if options != {self.itemData(index): self.itemText(index) for index in range(self.count())}:
            self.clear()
            for value, text in options.items():
                self.addItem(text, value)
        self.setCurrentIndex(self.findData(chosen))
        self.blockSignals(False)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.stepping = True
        super().wheelEvent(event) if self.hasFocus() else event.ignore()
        self.stepping = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.stepping = True
        super().keyPressEvent(event)
        self.stepping = False


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: tuple[int, int]) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class _ScrollArea(QScrollArea):
    """Shows its bar only after the layout has come to rest.

    Left to itself, Qt tries the width with and without the bar from inside a resize. Contents that fold between those
    two widths then resize each other until the stack overflows.
    """

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self._show_bar_if_needed, Qt.ConnectionType.QueuedConnection)
        self._show_bar_if_needed()

    def _show_bar_if_needed(self) -> None:
        needed, policy = self.verticalScrollBar().maximum() > 0, Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if needed else policy.ScrollBarAlwaysOff)


def scrolling(layout: QLayout) -> QScrollArea:
    """Scrolls up and down when there is too little room."""
    sheet = boxed(layout)
    sheet.setProperty("kind", "sheet")
    area = _ScrollArea()
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(sheet)
    area.viewport().setAutoFillBackground(False)
    return area


def scroll_to(widget: QWidget) -> None:
    ancestor = widget.parentWidget()
    while ancestor:
        if isinstance(ancestor, QScrollArea):
            ancestor.ensureWidgetVisible(widget, 0, 30)
        ancestor = ancestor.parentWidget()


def scroll_to_once_settled(widget: QWidget) -> None:
    """For one that has only just been shown, and has no place yet."""
    QTimer.singleShot(_LAYOUT_MS, widget, lambda: scroll_to(widget))


def paints_every_pixel(widget: QWidget) -> None:
    """Spare Qt painting what lies beneath. At a scale such as 1.25, the edge pixels are shared with a neighbour."""
    widget.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, widget.devicePixelRatioF().is_integer())


def paint_once_settled(widget: QWidget) -> None:
    """Before a change that is laid out in several rounds, each of which Qt would paint."""
    widget.setUpdatesEnabled(False)
    QTimer.singleShot(_LAYOUT_MS, widget, lambda: widget.setUpdatesEnabled(True))


class Card(QFrame):
    """A panel. With a width, it keeps that width in step with the type size."""

    def __init__(self, width: int = 0, kind: str = "card") -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self._width = width
        if width:
            look().changed.connect(self._fit_width)
            self._fit_width()

    def _fit_width(self) -> None:
        self.setFixedWidth(round(self._width * (1 + 0.75 * (look().theme.scale - 1))))
