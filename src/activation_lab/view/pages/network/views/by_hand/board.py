"""The network above, and the present step's working beneath it."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.core.nn.architecture import PLAIN
from activation_lab.core.text.by_hand.notation import Notation, Written
from activation_lab.view.look import look
from activation_lab.view.plots.plot import guarded
from activation_lab.view.plots.scene import FigurePart
from activation_lab.view.theme import Theme
from activation_lab.view.widgets.basics import as_control, explain, paints_every_pixel

from .lines import paint_lines
from .sketch import Place, Sketch

_HOW = "The arrow keys move through the steps, and Home and End go to the ends. Click a neuron to go to its step."
_FAR = 10**4
_MOVES: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -_FAR, Qt.Key.Key_End: _FAR}


class WorkingBoard(QWidget):
    step_wanted = Signal(int)
    neuron_wanted = Signal(int, int)
    """One that has no step, since the working follows another of its layer."""

    def __init__(self, selected: SelectedNeuron) -> None:
        super().__init__(mouseTracking=True)
        self.setObjectName("by-hand-working")
        explain(self, "Worked example", _HOW)
        as_control(self, "working")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 160)
        self._selected = selected
        selected.pointed_changed.connect(self.update)
        look().changed.connect(self.update)

    def show_step(self, notation: Notation, position: int, written: Written, linked: Place | None) -> None:
        self.notation, self.position, self.written, self._linked = notation, position, written, linked
        self.setAccessibleDescription(f"{written.title}. {'. '.join(map(str, written.lines))}. {_HOW}")
        paints_every_pixel(self)
        self.update()

    def figure_part(self) -> FigurePart:
        return FigurePart("By hand", partial(_paint, self.notation, self.position, self.written, set()))

    @property
    def sketch(self) -> Sketch:
        return Sketch(self.notation, self.position, _areas(self.notation, QRectF(self.rect()))[0], look().theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        marked = {place for place in (self._linked, self._selected.pointed) if place}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look().theme.colour("card"))
            shown = self.notation, self.position, self.written, marked
            guarded(painter, lambda: _paint(*shown, painter, QRectF(self.rect()), look().theme))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.step_wanted.emit(self.position + _MOVES[event.key()])
        else:
            super().keyPressEvent(event)

    def _place_at(self, event: QMouseEvent) -> Place | None:
        return next((place for place, box in self.sketch.boxes.items() if box.contains(event.position())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event)
        self._selected.point_at(place if place and place[0] < len(self.notation.plan.shown) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._selected.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if place := self._place_at(event):
            if (step := self.sketch.step_of(place)) is not None:
                self.step_wanted.emit(step)
            elif 0 < place[0] < len(self.notation.plan.shown) - 1:
                self.neuron_wanted.emit(*place)


def _areas(notation: Notation, rect: QRectF) -> tuple[QRectF, QRectF]:
    """For the network and for the lines. They are the same at every step, so that the network holds still."""
    share = 0.54 if notation.working.architecture.options == PLAIN else 0.4
    cut = share * rect.height()
    return rect.adjusted(0, 0, 0, cut - rect.height()), rect.adjusted(0, cut + 4, 0, 0)


def _paint(
    notation: Notation,
    position: int,
    written: Written,
    marked: set[Place],
    painter: QPainter,
    rect: QRectF,
    theme: Theme,
) -> None:
    above, below = _areas(notation, rect)
    Sketch(notation, position, above, theme).paint(painter, marked)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("band"))
    painter.drawRoundedRect(below, 6, 6)
    size = round(max(min(below.width() / 42, below.height() / 11, 20 * theme.scale) / theme.scale, 12))
    heading = below.adjusted(10, 4, -10, 0)
    painter.setFont(theme.font(size - 1, bold=True))
    painter.setPen(theme.colour("text"))
    painter.drawText(heading, Qt.AlignmentFlag.AlignLeft, written.title)
    painter.setFont(theme.font(size - 1))
    painter.setPen(theme.colour("muted"))
    painter.drawText(heading, Qt.AlignmentFlag.AlignRight, f"step {position} of {len(notation.plan.steps) - 1}")
    paint_lines(painter, written.lines, heading.adjusted(0, 1.4 * size * theme.scale, 0, -2), theme, size)
