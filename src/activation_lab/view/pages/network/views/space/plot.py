"""A plot that keeps a picture’s proportions, and which can be turned with the mouse and the arrow keys."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from activation_lab.core.analysis.network.polygons import Box
from activation_lab.core.arrays import Floats
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.scene import FigurePart
from activation_lab.view.theme import Theme

_DEGREES_PER_PIXEL, _DEGREES_PER_KEY = 0.5, 10
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def _filling(bounds: Floats, stretch: float, rect: QRectF) -> Box:
    """The least view of this shape that holds the bounds."""
    sides = np.array([max(rect.width(), 1) / stretch, max(rect.height(), 1)])
    half = sides * (np.ptp(bounds, axis=1) / sides).max() / 2
    (left, bottom), (right, top) = (bounds.mean(axis=1) - half).tolist(), (bounds.mean(axis=1) + half).tolist()
    return (left, right), (bottom, top)


class SpacePlot(Plot):
    turned = Signal(float, float)
    """By so many degrees to the right, and down."""
    released = Signal()

    def __init__(self) -> None:
        super().__init__(
            "Space", "The points and a grid at one stage. With three units, drag or use the arrow keys to turn it."
        )
        self.grid = False
        self.y_axis.least_width = 58
        self._bounds, self._stretch = np.array([[-1.0, 1.0], [-1.0, 1.0]]), 1.0
        self._held_stretch = 1.0
        self._marks_in: Callable[[Box], list[Mark]] = lambda _box: []
        self._turnable, self._dragged_to = False, QPointF()

    def show_picture(self, bounds: Floats, marks_in: Callable[[Box], list[Mark]], stretch: float = 1.0) -> None:
        """Cuts run from edge to edge, so the marks depend on the view."""
        self._bounds, self._marks_in, self._stretch = bounds, marks_in, stretch
        self._frame()

    def set_turnable(self, turnable: bool) -> None:
        if turnable != self._turnable:
            self._turnable = turnable
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if turnable else Qt.FocusPolicy.NoFocus)
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if turnable else Qt.CursorShape.ArrowCursor)

    def hold_view(self, ranges: Box | None) -> None:
        self._held_stretch = self._stretch
        super().hold_view(ranges)

    def figure_part(self) -> FigurePart:
        scene, bounds, stretch, marks_in = self.shown(), self._bounds, self._stretch, self._marks_in
        if self.held:
            bounds, stretch = np.array(self.held), self._held_stretch

        def paint(painter: QPainter, rect: QRectF, theme: Theme) -> None:
            box = _filling(bounds, stretch, scene.inside(rect, theme))
            replace(scene, marks=marks_in(box), x_range=box[0], y_range=box[1]).paint_whole(painter, rect, theme)

        return replace(super().figure_part(), paint=paint)

    def _frame(self) -> None:
        box = _filling(self._bounds, self._stretch, self.stage.geometry())
        self.set_view(*box)
        self.show_marks(self._marks_in(box))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if hasattr(self, "_marks_in"):
            self._frame()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_to = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._turnable and event.buttons() & Qt.MouseButton.LeftButton:
            moved, self._dragged_to = (event.position() - self._dragged_to) * _DEGREES_PER_PIXEL, event.position()
            self.turned.emit(moved.x(), moved.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._turnable and event.key() in _ARROWS:
            self.turned.emit(*(_DEGREES_PER_KEY * step for step in _ARROWS[event.key()]))
            self.released.emit()
        else:
            event.ignore()
