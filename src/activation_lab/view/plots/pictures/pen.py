"""Drawing on a map's pad, with the mouse or the keyboard."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from activation_lab.controller.store import Store
from activation_lab.core.data.drawing import LIFT, PAD
from activation_lab.model.picture_settings import MOST_DRAWN
from activation_lab.view.look import look
from activation_lab.view.plots.decision_map import DecisionMap

from .pad import pad_box

_KEY_STEP = 10
_MOVES: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CLEAR = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class Pen(QObject):
    """A stroke of the mouse is shown as it grows, and goes to the store as one edit when it ends."""

    def __init__(self, store: Store, plot: DecisionMap) -> None:
        super().__init__(plot)
        self._store, self._plot = store, plot
        self._stroke: list[int] = []
        self._at = (PAD // 2, _KEY_STEP)
        plot.installEventFilter(self)
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, DecisionMap):
            if not self._plot.shows_pad:
                return False
            if isinstance(event, QContextMenuEvent):
                # A right click there clears the pad, so it must not open the page's menu too.
                return self._box.contains(QPointF(event.pos()))
            return isinstance(event, QMouseEvent) and self._mouse(event)
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            watched.show_pen(None, self._at if event.type() == QEvent.Type.FocusIn else None)
        return isinstance(event, QKeyEvent) and watched.shows_pad and self._key(event)

    @property
    def _box(self) -> QRectF:
        return pad_box(self._plot.stage.geometry(), look().theme)

    def _mouse(self, event: QMouseEvent) -> bool:
        box = self._box
        pressed = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if not self._stroke and not (pressed and box.contains(event.position())):
            return False
        if pressed and event.button() == Qt.MouseButton.RightButton:
            self._stroke = []
            self._commit(())
        elif event.type() == QEvent.Type.MouseButtonRelease:
            drawing, self._stroke = self._with(self._stroke), []
            self._commit(drawing if len(drawing) > len(self._store.experiment.drawing) + 3 else None)
        else:
            point = _on_pad((event.position() - box.topLeft()) * (PAD / box.width()))
            if tuple(self._stroke[-2:]) != point:
                self._stroke += point
                self._plot.show_pen(self._with(self._stroke), None)
        return True

    def _key(self, event: QKeyEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or event.key() not in (*_MOVES, *_CLEAR):
            return False
        drawing = None
        if event.key() in _CLEAR:
            drawing = tuple[int, ...]()
        else:
            start = self._at
            self._at = _on_pad(QPointF(*start) + QPointF(*_MOVES[event.key()]) * _KEY_STEP)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and start != self._at:
                drawing = self._with([*start, *self._at])
        self._commit(drawing)
        return True

    def _with(self, stroke: list[int]) -> tuple[int, ...]:
        """The stored drawing, and as much of this stroke as there is room for."""
        before = self._store.experiment.drawing
        room = max(MOST_DRAWN - len(before) - 1, 0) // 2 * 2
        return (*before, *stroke[:room], LIFT) if room else before

    def _commit(self, drawing: tuple[int, ...] | None) -> None:
        if drawing is not None:
            self._store.edit({"drawing": drawing})
        self._plot.show_pen(None, self._at if self._plot.hasFocus() else None)


def _on_pad(point: QPointF) -> tuple[int, int]:
    return min(max(round(point.x()), 0), PAD), min(max(round(point.y()), 0), PAD)
