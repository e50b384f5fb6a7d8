"""The brush's controls, and the mouse and keys that move it over the map."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.brush import Brush
from activation_lab.model.painting import BRUSH_RADIUS, can_paint_on
from activation_lab.view.look import look
from activation_lab.view.plots.decision_map import DecisionMap
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, Combo, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine

_Key = Qt.Key
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_HOW = (
    "Click for one point, drag to spray, and use the right button to erase. "
    "Or move with the arrow keys: Space paints and Delete erases."
)


class _Pad(QWidget):
    """Lies over the map while painting, takes its input, and shows the brush as a ring."""

    touched = Signal(object, bool)
    """A position in the map, and whether to erase."""
    lifted = Signal()
    dismissed = Signal()

    def __init__(self, decision_map: DecisionMap) -> None:
        super().__init__(decision_map)
        self._map = decision_map
        self._at: QPointF | None = None
        self.setObjectName("paint-pad")
        explain(self, "Painting area", "")
        self.setAccessibleDescription(_HOW)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.resize(decision_map.size())
        decision_map.installEventFilter(self)

    def _area(self) -> QRectF:
        (left, right), (bottom, top) = self._map.x_range, self._map.y_range
        return QRectF(self._map.position_of(left, top), self._map.position_of(right, bottom))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._map.size())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._at = event.position() if self._area().contains(event.position()) else None
        self.update()
        if self._at is not None and event.buttons() & (Qt.MouseButton.LeftButton | Qt.MouseButton.RightButton):
            self.touched.emit(self._at, bool(event.buttons() & Qt.MouseButton.RightButton))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.lifted.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._at = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        area = self._area().adjusted(1, 1, -1, -1)
        at = area.center() if self._at is None else self._at
        key = _Key(event.key())
        if key in _ARROWS:
            at = at + QPointF(*_ARROWS[key]) * area.width() * BRUSH_RADIUS / 2
        elif key in (_Key.Key_Space, _Key.Key_Delete, _Key.Key_Backspace):
            self.touched.emit(at, key != _Key.Key_Space)
            self.lifted.emit()
        elif key == _Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)
            return
        self._at = QPointF(min(max(at.x(), area.left()), area.right()), min(max(at.y(), area.top()), area.bottom()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._at is not None:
            area = self._area()
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(look().theme.colour("text"), 1.2))
                painter.drawEllipse(self._at, area.width() * BRUSH_RADIUS, area.height() * BRUSH_RADIUS)


class PaintTools(QWidget):
    """Painting is on for as long as these are in view."""

    done = Signal()

    def __init__(self, store: Store, decision_map: DecisionMap) -> None:
        super().__init__()
        self._store, self._map, self._brush = store, decision_map, Brush(store)
        self.tool = Combo("Brush", f"What the brush puts on the map. {_HOW}")
        clear = Button("Clear", "Start from a map with only a pair of points on each side.", self._clear, "link")
        done = Button("Done", "Put the brush down (Esc). The points stay.", self.done.emit, "link")
        for widget, name in ((self.tool, "brush-choice"), (clear, "paint-clear-button"), (done, "paint-done-button")):
            widget.setObjectName(name)
        self._error, self._hint = ErrorLine(), label(kind="hint", wrap=True)
        self._hint.setMinimumWidth(1)
        self._hint.setContentsMargins(4, 0, 0, 2)
        self.setLayout(column(self.tool, row(clear, done, spacing=0), self._error, self._hint, spacing=2))
        self.pad = _Pad(decision_map)
        self.pad.touched.connect(self._touch)
        self.pad.lifted.connect(self._brush.lift)
        self.pad.dismissed.connect(self.done)
        self.tool.currentIndexChanged.connect(self._choose)
        subscribe(self, store, self._redraw, lambda: store.lab.data)

    def start(self) -> None:
        self._brush.take_up()
        self.show()
        self.pad.show()
        self.pad.setFocus()

    def stop(self) -> None:
        self._brush.lift()
        self.pad.hide()
        self.hide()

    def _choose(self) -> None:
        self._brush.tool = self.tool.currentData()

    def _clear(self) -> None:
        self._error.attempt(self._brush.clear)

    def _touch(self, position: QPointF, erase: bool) -> None:
        (left, right), (bottom, top) = self._map.x_range, self._map.y_range
        self._error.attempt(lambda: self._brush.touch(self._map.data_at(position), (right - left, top - bottom), erase))

    def _redraw(self) -> None:
        lab, brush = self._store.lab, self._brush
        if not can_paint_on(lab.data):
            self.done.emit()
            return
        brush.tool = brush.tool if brush.tool in brush.tools else "0"
        self.tool.offer(brush.tools, brush.tool)
        kept = lab.experiment.table
        replaced = kept is not None and kept is not lab.data.table
        self._hint.setText(f"Painting replaces {kept.name[:24]}." if kept and replaced else "Right-click erases.")
