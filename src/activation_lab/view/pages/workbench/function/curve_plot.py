"""A plot with a probe, a handle to drag, and zooming by mouse or keyboard."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from activation_lab.core.analysis.curves.axis_limits import round_up
from activation_lab.view.accessibility.interfaces import announce
from activation_lab.view.plots.plot import Plot
from activation_lab.view.widgets.basics import explain

_GRAB_PIXELS, _SNAP_PIXELS = 12, 5
_HOW = "Scroll or press + and − to zoom, drag to pan, double-click to reset. The arrow keys move the probe."


class CurvePlot(Plot):
    probed = Signal(object)
    """The probe's x, or None."""
    dragged = Signal(float)
    """The x that the handle has been dragged to."""
    dropped = Signal()
    moved_by_hand = Signal()
    reset_wanted = Signal()

    def __init__(self, title: str, x_label: str, y_label: str) -> None:
        super().__init__(title, "", x_label, y_label, zoomable=True)
        explain(self, title, _HOW)
        # A tooltip would pop up over the very curve that is being probed.
        self.setToolTip("")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.handle: tuple[float, float] | None = None
        self.probe: float | None = None
        self.snaps: list[float] = []
        """The values of x that draw the probe to themselves."""
        self._dragging = False
        self.hovered.connect(self._on_hover)
        self.stage.sigRangeChangedManually.connect(self.moved_by_hand)

    def _rounded(self, x: float) -> float:
        """To about a pixel, so that round numbers such as 0 can be hit."""
        step = round_up((self.x_range[1] - self.x_range[0]) / max(self.stage.width(), 1))
        return float(f"{round(x / step) * step:.15g}")

    def _on_hover(self, point: tuple[float, float] | None) -> None:
        if point is None:
            self.probed.emit(None)
        elif self.handle and self._near_handle(self.position_of(*point)):
            self.probed.emit(self.handle[0])
        else:
            self.probed.emit(self._snapped(point[0]))

    def _snapped(self, x: float) -> float:
        reach = _SNAP_PIXELS * (self.x_range[1] - self.x_range[0]) / max(self.stage.width(), 1)
        near = [each for each in self.snaps if abs(each - x) <= reach]
        return min(near, key=lambda each: abs(each - x), default=self._rounded(x))

    def _near_handle(self, position: QPointF) -> bool:
        if self.handle is None:
            return False
        return (self.position_of(*self.handle) - position).manhattanLength() < 1.4 * _GRAB_PIXELS

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = event.button() == Qt.MouseButton.LeftButton and self._near_handle(event.position())
        if not self._dragging:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            low, high = self.x_range
            self.dragged.emit(self._rounded(min(max(self.data_at(event.position())[0], low), high)))
            self.probed.emit(self.handle[0] if self.handle else None)
            return
        near = self._near_handle(event.position())
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if near else Qt.CursorShape.ArrowCursor)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.dropped.emit()
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_wanted.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.probed.emit(self._rounded(sum(self.x_range) / 2))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.probed.emit(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (low, high), key = self.x_range, Qt.Key(event.key())
        at = (low + high) / 2 if self.probe is None else self.probe
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = round_up((high - low) / 170) * (1 if key == Qt.Key.Key_Right else -1)
            self.probed.emit(min(max(float(f"{round(at / step + 1) * step:.15g}"), low), high))
            announce(self, self.sentence())
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            factor = 1.25 if key == Qt.Key.Key_Minus else 0.8
            self.stage.scaleBy((factor, factor), QPointF(at, sum(self.y_range) / 2))
            self.moved_by_hand.emit()
        else:
            event.ignore()
