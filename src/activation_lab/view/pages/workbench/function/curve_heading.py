"""Above the plots: the equation, the range, a word of advice and, for a typed function, its editor."""

import html
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.text.neuron import range_caption, weighted_sum
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import column, label, row, set_kind, unsized
from activation_lab.view.widgets.live_label import LiveLabel

if TYPE_CHECKING:
    from .formula_editor import FormulaEditor

_WIDTH_FOR_TWO_LINES = 460


class CurveHeading(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._editor: FormulaEditor | None = None
        self._advice = self._fault = ""
        self._equation, self._range = label(kind="equation"), label(kind="muted")
        self._equation.setTextFormat(Qt.TextFormat.RichText)
        self._words = label(kind="muted", wrap=True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        unsized(self._words)
        headline = row(LiveLabel(self._equation), self._range)
        headline.setStretch(0, 1)
        self._editor_place = column()
        self.setLayout(column(column(headline, self._editor_place, spacing=0), self._words, spacing=1))

    def show_neuron(self, neuron: Neuron) -> None:
        definition, experiment = neuron.activation.definition, self._store.experiment
        symbol = (definition.symbol or definition.label) if definition.name in BUILT_IN else "f"
        self._equation.setText(f"<i>a</i> = {html.escape(symbol)}({weighted_sum(neuron, '<i>x</i>')})")
        self._range.setText(range_caption(neuron))
        self._advice = neuron.activation.advice
        self._advise()
        if self._editor is None and experiment.activation in experiment.formulas:
            self._formula_editor().show()

    def begin_formula(self) -> None:
        self._formula_editor().begin()

    def _formula_editor(self) -> "FormulaEditor":
        if self._editor is None:
            from .formula_editor import FormulaEditor

            self._editor = FormulaEditor(self._store)
            self._editor.faulted.connect(self._show_fault)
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._advise()
