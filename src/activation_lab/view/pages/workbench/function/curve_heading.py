"""Above the plots: the neuron step by step, a few words about it and, for a typed function, its editor."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.network.inspection import Unit
from activation_lab.core.text.neuron_steps import unit_as_neuron
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import column, label, set_kind, unsized

from .neuron_strip import NeuronStrip

if TYPE_CHECKING:
    from .formula_editor import FormulaEditor

_WIDTH_FOR_TWO_LINES = 460


class CurveHeading(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._editor: FormulaEditor | None = None
        self._advice = self._fault = ""
        self._advised_elsewhere = False
        self.strip = NeuronStrip()
        self._words = label(kind="muted", wrap=True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words.setObjectName("neuron-words")
        unsized(self._words)
        self._editor_place = column()
        store.changed.connect(self._advise)
        self.setLayout(column(column(self.strip, self._editor_place, spacing=0), self._words, spacing=3))

    def show_neuron(self, neuron: Neuron, unit: Unit | None) -> None:
        experiment = self._store.experiment
        self._advice = unit_as_neuron(unit, self._store.lab.data) if unit else neuron.activation.advice
        self._advise()
        if self._editor is None and experiment.activation in experiment.formulas:
            self._formula_editor().show()

    def set_advised_elsewhere(self, elsewhere: bool) -> None:
        self._advised_elsewhere = elsewhere
        self._advise()

    def begin_formula(self) -> None:
        self._formula_editor().begin()

    def _formula_editor(self) -> "FormulaEditor":
        if self._editor is None:
            from .formula_editor import FormulaEditor

            self._editor = FormulaEditor(self._store)
            self._editor.faulted.connect(self._show_fault)
            self._editor.installEventFilter(self)
            self._editor_place.addWidget(self._editor)
        return self._editor

    def _show_fault(self, fault: str) -> None:
        self._fault = fault
        self._advise()

    def _advise(self) -> None:
        """A formula's fault takes the advice's place, so that the plots hold still as one types."""
        set_kind(self._words, "error" if self._fault else "muted")
        self._words.setText(self._fault or self._advice)
        lines = 2 if self.width() > _WIDTH_FOR_TWO_LINES * look().theme.scale else 3
        self._words.setFixedHeight(lines * self._words.fontMetrics().lineSpacing())
        store, editing = self._store, self._editor is not None and not self._editor.isHidden()
        # A lesson or a talk has words of its own, and needs the room.
        advising = not (self._advised_elsewhere or store.in_lesson or look().theme.scale > 1)
        self._words.setHidden(not (advising or editing or store.experiment.linked))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._advise()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._advise()
