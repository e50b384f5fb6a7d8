"""The key to the lines, which is also the keyboard's way to point at one."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from activation_lab.core.analysis.network.kinks import Place
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import explain

from .plot import line_colour


class NeuronList(QListWidget):
    pointed = Signal(object)
    """A neuron, or None."""
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        explain(
            self, "Neurons", "Point at a neuron, or use the arrow keys, to light its line. Click or Enter links it."
        )
        self.setMouseTracking(True)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._neurons: dict[Place, str] = {}
        self._lit: Place | None = None
        self.itemEntered.connect(lambda item: self.pointed.emit(self._neuron_of(item)))
        self.currentItemChanged.connect(lambda item: self.pointed.emit(self._neuron_of(item)))
        self.itemClicked.connect(lambda item: self.chosen.emit(self._neuron_of(item)))
        self.itemActivated.connect(lambda item: self.chosen.emit(self._neuron_of(item)))
        look().changed.connect(self._fill)

    def offer(self, names: dict[Place, str], lit: Place | None) -> None:
        if names != self._neurons:
            self._neurons = names
            self._fill()
        self._lit = lit
        self._light()

    def _light(self) -> None:
        for index, neuron in enumerate(self._neurons):
            self.item(index).setBackground(look().theme.colour("accent_soft" if neuron == self._lit else "card"))

    def sizeHint(self) -> QSize:
        return QSize(round(110 * look().theme.scale), 60)

    def _fill(self) -> None:
        self.blockSignals(True)
        self.clear()
        drawn = list(self._neurons)
        for neuron, name in self._neurons.items():
            sample = QPixmap(16, 3)
            sample.fill(look().theme.colour(line_colour(neuron, drawn)))
            self.addItem(QListWidgetItem(QIcon(sample), name))
        self._light()
        self.blockSignals(False)

    def _neuron_of(self, item: QListWidgetItem | None) -> Place | None:
        return list(self._neurons)[self.row(item)] if item else None

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.blockSignals(True)
        super().focusInEvent(event)
        self.blockSignals(False)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.pointed.emit(self._neuron_of(self.currentItem()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.pointed.emit(None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
