"""The live network diagram, and what the mouse and the keyboard do on it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetricsF,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import resize_layer, set_parameter
from activation_lab.core.text.layer_parts import describe_parts
from activation_lab.core.text.network import output_names
from activation_lab.core.text.numbers import show
from activation_lab.model.lab import Lab
from activation_lab.view.accessibility.interfaces import announce
from activation_lab.view.look import look
from activation_lab.view.plots.plot import guarded
from activation_lab.view.plots.scene import FigurePart
from activation_lab.view.subscription import subscribe
from activation_lab.view.theme import Theme
from activation_lab.view.widgets.basics import as_control, paints_every_pixel
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.messages import ErrorLine

from .diagram_geometry import DiagramPart, Geometry
from .diagram_painting import DiagramPainter
from .diagram_text import link_of, readout
from .picture_tiles import middle_pixel

_HOW = (
    "Click a hidden neuron to link it to the plots, or a link or bias to type its value. With the keyboard: "
    "arrows move, Enter links, F2 types the bias, + and − resize the layer."
)
_MOVES = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_HEIGHT_FOR_FOUR_UNITS = 110
_LABELS_SHARE_OF_WIDTH, _OUTPUTS_SHARE_OF_WIDTH = 0.27, 0.16


def _geometry(lab: Lab, rect: QRectF, first_units: dict[int, int], theme: Theme) -> Geometry:
    architecture, width = lab.config.architecture, QFontMetricsF(theme.font(11)).horizontalAdvance
    left = min(width(max(lab.data.feature_labels, key=len)) + 8, _LABELS_SHARE_OF_WIDTH * rect.width())
    right = min(
        max(map(width, output_names(architecture, lab.data)), default=0), _OUTPUTS_SHARE_OF_WIDTH * rect.width()
    )
    if lab.picture_side:
        first_units = {0: middle_pixel(lab.picture_side)} | first_units
    return Geometry(rect, architecture.sizes, first_units, left, theme.scale, architecture.options, right)


class Diagram(QWidget):
    def __init__(self, store: Store, selected: SelectedNeuron, error: ErrorLine) -> None:
        super().__init__(mouseTracking=True)
        self.may_resize: Callable[[], bool] = lambda: True
        self._store, self._selected, self._error = store, selected, error
        self._first_units: dict[int, int] = {}
        self._hovered: DiagramPart | None = None
        self._laid_out: tuple[object, Geometry] | None = None
        self._sizes, self._linked = tuple[int, ...](), tuple[int, ...]()
        self._commit: Callable[[str], object] = str
        self.editor = Field(
            "Value", "Type a value and press Enter.", lambda text: error.attempt(lambda: self._commit(text))
        )
        self.editor.setParent(self)
        self.editor.hide()
        self.editor.editingFinished.connect(self._close_editor)
        self.setObjectName("network-diagram")
        self.setAccessibleName("Network diagram")
        self.setAccessibleDescription(_HOW)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(_HEIGHT_FOR_FOUR_UNITS)
        as_control(self, "network")
        selected.pointed_changed.connect(self.update)
        subscribe(
            self,
            store,
            self._redraw,
            lambda: (
                store.lab.progress,
                store.lab.config,
                store.lab.data,
                store.metrics,
                store.experiment.linked,
                store.experiment.map_inputs,
                store.lab.picture_side and (store.experiment.picture_view, store.experiment.drawing),
            ),
            live=True,
        )

    def sentence(self) -> str:
        architecture = self._store.lab.config.architecture
        sizes = f"From the inputs to the output, the layers have sizes {', '.join(map(str, architecture.sizes))}."
        return " ".join(filter(None, [sizes, describe_parts(architecture), self._spoken_part()]))

    def _spoken_part(self) -> str:
        if self._hovered is None:
            return ""
        return readout(self._store.lab, self._store.metrics, self._hovered).replace("\n", "; ") + "."

    def sizeHint(self) -> QSize:
        return QSize(200, 100)

    @property
    def parts(self) -> Geometry:
        lab, theme = self._store.lab, look().theme
        key = (self.size(), lab.config.architecture, dict(self._first_units), lab.data, theme)
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, _geometry(lab, QRectF(self.rect()), self._first_units, theme)
        return self._laid_out[1]

    def figure_part(self) -> FigurePart:
        lab, metrics, first_units = self._store.lab, self._store.metrics, dict(self._first_units)

        def paint(painter: QPainter, rect: QRectF, theme: Theme) -> None:
            geometry = _geometry(lab, rect, first_units, theme)
            geometry.buttons = {part: box for part, box in geometry.buttons.items() if part.kind in ("count", "pager")}
            DiagramPainter(painter, geometry, theme, lab, metrics).paint(None, "")

        return FigurePart("Network", paint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        paints_every_pixel(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        def paint() -> None:
            lab, metrics, hovered = self._store.lab, self._store.metrics, self._hovered or self._pointed_elsewhere()
            words = readout(lab, metrics, hovered) if hovered else ""
            DiagramPainter(painter, self.parts, look().theme, lab, metrics).paint(hovered, words)

        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look().theme.colour("card"))
            guarded(painter, paint)

    def _pointed_elsewhere(self) -> DiagramPart | None:
        pointed, sizes = self._selected.pointed, self._store.lab.config.architecture.sizes
        if pointed and pointed[0] < len(sizes) and self.parts.tile_of(*pointed):
            return DiagramPart("neuron", *pointed)
        return None

    def _redraw(self) -> None:
        sizes, linked = self._store.lab.config.architecture.sizes, self._store.experiment.linked
        if sizes != self._sizes:
            self._sizes, self._first_units = sizes, {}
            self._commit = str
            self.editor.hide()
            self._error.say("")
            self._hover(None)
        if linked != self._linked:
            self._linked = linked
            if linked:
                self._reveal(linked[0], linked[1] - 1)
        self.update()

    def _reveal(self, column: int, unit: int) -> None:
        shown = self.parts.shown[column]
        if unit not in shown:
            self._first_units[column] = unit if unit < shown.start else unit - len(shown) + 1

    def _hover(self, part: DiagramPart | None) -> None:
        if part != self._hovered:
            self._hovered = part
            self._selected.point_at((part.column, part.unit) if part and part.kind == "neuron" else None)
            inert = part is None or (part.kind == "neuron" and not self._is_hidden(part))
            self.setCursor(Qt.CursorShape.ArrowCursor if inert else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _is_hidden(self, part: DiagramPart) -> bool:
        return 0 < part.column <= len(self._store.experiment.hidden)

    def _activate(self, part: DiagramPart, at: QPointF) -> None:
        store, units, layer = self._store, self._store.lab.config.architecture.sizes[part.column], part.column - 1
        if part.kind in ("fewer", "more", "count") and not self.may_resize():
            return
        if part.kind == "neuron" and self._is_hidden(part):
            neuron = (part.column, part.unit + 1)
            store.edit({"linked": () if store.experiment.linked == neuron else neuron})
        elif part.kind in ("fewer", "more"):
            self._error.attempt(lambda: resize_layer(store, layer, units + (1 if part.kind == "more" else -1)))
        elif part.kind == "pager":
            self._first_units[part.column] = self.parts.shown[part.column].stop % units
            self.update()
        elif part.kind == "count":
            self._open_editor(at, str(units), lambda text: resize_layer(store, layer, text))
        elif part.kind in ("link", "bias"):
            link = link_of(part)
            value = store.lab.config.architecture.value_at(store.lab.progress.parameters, link)
            self._open_editor(at, show(value, 6), lambda text: set_parameter(store, link, text))

    def _open_editor(self, at: QPointF, text: str, commit: Callable[[str], object]) -> None:
        self._commit = commit
        self.editor.show_text(text)
        self.editor.resize(self.fontMetrics().horizontalAdvance("−0.00000000") + 12, self.editor.sizeHint().height())
        room = self.size() - self.editor.size()
        self.editor.move(int(min(max(at.x() - 30, 0), room.width())), int(min(max(at.y() - 12, 0), room.height())))
        self.editor.show()
        self.editor.setFocus()
        self.editor.selectAll()

    def _close_editor(self) -> None:
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.parts.part_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._close_editor()
        if event.button() == Qt.MouseButton.LeftButton and (part := self.parts.part_at(event.position())):
            self._activate(part, event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._hover(DiagramPart("neuron", 1, self.parts.shown[1].start))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.editor.isVisible():
            self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, sizes = Qt.Key(event.key()), self._store.lab.config.architecture.sizes
        at = self._hovered or DiagramPart("neuron", 1)
        centre = (self.parts.tile_of(at.column, at.unit) or QRectF()).center()
        if self.editor.isVisible() or key == Qt.Key.Key_Escape:
            self._close_editor()
        elif key in _MOVES:
            column = min(max(at.column + _MOVES[key][0], 0), len(sizes) - 1)
            unit = min(max(at.unit + _MOVES[key][1], 0), sizes[column] - 1)
            self._reveal(column, unit)
            self._hover(DiagramPart("neuron", column, unit))
            announce(self, self._spoken_part())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(DiagramPart("neuron", at.column, at.unit), centre)
        elif key == Qt.Key.Key_F2 and at.column:
            self._activate(DiagramPart("bias", at.column, at.unit), centre)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus) and self._is_hidden(at):
            self._activate(DiagramPart("fewer" if key == Qt.Key.Key_Minus else "more", at.column), centre)
            self._hover(DiagramPart("neuron", min(at.column, len(self._sizes) - 1)))
        else:
            super().keyPressEvent(event)
