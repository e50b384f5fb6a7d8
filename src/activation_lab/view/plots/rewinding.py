"""Dragging along a plot whose x is the epoch, or pressing the arrow keys on it, to rewind training."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from activation_lab.controller.store import Store
from activation_lab.core.nn.checkpoints import stops
from activation_lab.model.rewinding import rewound_to
from activation_lab.view.widgets.basics import explain

from .plot import Plot

_Key = Qt.Key
_STEPS = {_Key.Key_Left: -1, _Key.Key_Right: 1, _Key.Key_PageUp: -10, _Key.Key_PageDown: 10}
_HOW = "Drag along it to rewind training, or use ←, →, Home and End."


class Rewinder(QObject):
    def __init__(self, plot: Plot, store: Store) -> None:
        super().__init__(plot)
        self._plot, self._store = plot, store
        self._pressed_at: float | None = None
        self._dragging = False
        explain(plot, plot.accessibleName(), f"{plot.accessibleDescription()} {_HOW}")
        plot.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        plot.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        plot.installEventFilter(self)
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._press_key(_Key(event.key()))
        if isinstance(event, QMouseEvent):
            self._follow_mouse(event)
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._let_go()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
            self._store.release(self)
        return False

    def _follow_mouse(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._let_go()
        elif self._pressed_at is None:
            self._pressed_at = x
        # A stray click must not stop a run and take it back.
        elif self._dragging or abs(x - self._pressed_at) >= QApplication.startDragDistance() / 2:
            self._dragging = True
            self._go_to(self._plot.data_at(event.position())[0])

    def _let_go(self) -> None:
        self._pressed_at, self._dragging = None, False
        self._store.release(self)

    def _epochs(self) -> list[int]:
        return [stop.epoch for stop in stops(self._store.lab.progress, self._store.lab.config)]

    def _press_key(self, key: Qt.Key) -> bool:
        epochs = self._epochs()
        if key in _STEPS:
            place = epochs.index(self._store.lab.progress.epoch) + _STEPS[key]
            self._go_to(epochs[min(max(place, 0), len(epochs) - 1)])
        elif key in (_Key.Key_Home, _Key.Key_End):
            self._go_to(epochs[0] if key == _Key.Key_Home else epochs[-1])
        else:
            return False
        return True

    def _go_to(self, epoch: float) -> None:
        if min(self._epochs(), key=lambda each: abs(each - epoch)) != self._store.lab.progress.epoch:
            self._store.change(lambda lab: rewound_to(lab, epoch), "rewind training", gesture=self)
