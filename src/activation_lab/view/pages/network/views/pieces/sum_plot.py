"""The fitted curve's plot, with the mouse and the keys that move its handles or paint on it."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from activation_lab.core.analysis.network.pieces import Handles
from activation_lab.view.plots.plot import Plot

_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, 1), _Key.Key_Down: (0, -1)}
_REACH_PIXELS, _KEY_STEP = 14, 0.01
_HOW = (
    "The neurons’ shares added up, on the training points. Drag a dot to move it; double-click links its neuron. "
    "Or choose one with Page Up and Page Down, move it with the arrow keys, and link it with Enter."
)


class SumPlot(Plot):
    dragged = Signal(int, float, float)
    """A handle's key, and where it is wanted."""
    painted = Signal(object, bool)
    """An (x, y), and whether to erase."""
    let_go = Signal()
    chosen = Signal(int)
    current_changed = Signal()

    def __init__(self) -> None:
        super().__init__("The shares added up", _HOW)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.handles = Handles((), np.empty(0), np.empty(0))
        self.current: int | None = None
        """The key of the handle that is under the pointer, or that the keys move."""
        self.painting = False
        self._grip: QPointF | None = None
        """During a drag, from the pointer to the handle's centre."""

    def set_painting(self, painting: bool) -> None:
        self.painting = painting
        self.setContextMenuPolicy(
            Qt.ContextMenuPolicy.PreventContextMenu if painting else Qt.ContextMenuPolicy.DefaultContextMenu
        )
        self._make_current(None)

    def _place(self, key: int) -> tuple[float, float]:
        index = self.handles.keys.index(key)
        return float(self.handles.x[index]), float(self.handles.y[index])

    def _make_current(self, key: int | None) -> None:
        shape = Qt.CursorShape.ArrowCursor if key is None else Qt.CursorShape.SizeAllCursor
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if self.painting else shape)
        if key != self.current:
            self.current = key
            self.current_changed.emit()

    def _handle_near(self, position: QPointF) -> int | None:
        offsets = {key: self.position_of(*self._place(key)) - position for key in self.handles.keys}
        distances = {key: math.hypot(offset.x(), offset.y()) for key, offset in offsets.items()}
        near = [key for key, distance in distances.items() if distance <= _REACH_PIXELS]
        return min(near, key=distances.__getitem__, default=None)

    def _within_view(self, x: float, y: float) -> tuple[float, float]:
        return float(np.clip(x, *self.x_range)), float(np.clip(y, *self.y_range))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.current is not None:
            self._grip = self.position_of(*self._place(self.current)) - event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.painting:
            at = self.data_at(event.position())
            if event.buttons() and at == self._within_view(*at):
                self.painted.emit(at, bool(event.buttons() & Qt.MouseButton.RightButton))
        elif self._grip is None:
            self._make_current(self._handle_near(event.position()))
        elif self.current in self.handles.keys:
            self.dragged.emit(self.current, *self._within_view(*self.data_at(event.position() + self._grip)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.let_go.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.current is not None:
            self.chosen.emit(self.current)

    def leaveEvent(self, event: QEvent) -> None:
        if self._grip is None:
            self._make_current(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason) and self.handles.keys:
            self._make_current(self.handles.keys[1])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._grip = None
        self.let_go.emit()
        self._make_current(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = _Key(event.key()), self.handles.keys
        if not keys or key not in (*_ARROWS, _Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Return, _Key.Key_Enter):
            event.ignore()
        elif self.current is None or self.current not in keys:
            self._make_current(keys[1])
        elif key in _ARROWS:
            step = np.multiply(_ARROWS[key], [np.ptp(self.x_range), np.ptp(self.y_range)]) * _KEY_STEP
            self.dragged.emit(self.current, *self._within_view(*(step + self._place(self.current))))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.chosen.emit(self.current)
        else:
            self._make_current(keys[(keys.index(self.current) + (1 if key == _Key.Key_PageDown else -1)) % len(keys)])

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and self._grip is None:
            self.let_go.emit()
