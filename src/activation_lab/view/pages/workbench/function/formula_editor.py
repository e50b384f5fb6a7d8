"""Typing an activation. It is on show while a formula is chosen or being begun."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from activation_lab.controller.store import Store
from activation_lab.core.activations.formula.definition import as_shown
from activation_lab.core.activations.formula.examples import EXAMPLES
from activation_lab.core.activations.formula.parser import parse
from activation_lab.core.activations.formula.tokens import FormulaError
from activation_lab.core.errors import InputError
from activation_lab.model import formulas
from activation_lab.model.experiment import MOST_FORMULAS
from activation_lab.view.widgets.basics import Button, label, row

from .formula_field import FormulaField

_TYPING_PAUSE_MS = 140
_FULL = f"There is room for {MOST_FORMULAS} formulas. Remove one first."


class FormulaEditor(QWidget):
    faulted = Signal(str)
    """What is wrong with the text; empty when nothing is."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._own: str | None = None
        """The formula that typing rewrites. None until a new one first makes sense."""
        self._beginning = self._applying = False
        self._chosen = ""
        self.field = FormulaField()
        self._examples = Button("Examples", "Add one of a dozen well-known formulas.", self._offer_examples, "link")
        remove = Button("Remove formula", "Remove this formula. Undo brings it back.", self._remove, "icon", "close")
        self._examples.setObjectName("formula-examples-button")
        remove.setObjectName("formula-remove-button")
        self.setLayout(row(label("f(x) =", "title"), self.field, self._examples, remove, margins=(0, 2)))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._apply)
        self.field.textEdited.connect(lambda: self._pause.start())
        self.field.editingFinished.connect(self._finish)
        self.field.escaped.connect(self._give_up)
        store.changed.connect(self._follow_store)
        self._follow_store()

    def begin(self) -> None:
        """A new formula. The curve stays as it is until the text makes sense."""
        self._finish()
        self._own, self._beginning = None, True
        self._put("")
        self.show()
        self.field.setFocus()

    def _follow_store(self) -> None:
        chosen = self._store.experiment.activation
        if chosen != self._chosen and not self._applying:
            self._show_chosen()
        self._chosen = chosen

    def _show_chosen(self) -> None:
        experiment = self._store.experiment
        self._store.release(self)
        self._own = experiment.activation if experiment.activation in experiment.formulas else None
        self._beginning = False
        self._put(self._own or "")
        self.setVisible(self._own is not None)

    def _put(self, text: str) -> None:
        self._pause.stop()
        self.field.setText(text)
        self._say(None)

    def _say(self, error: InputError | None) -> None:
        self.field.underline((error.start, error.end) if isinstance(error, FormulaError) else None)
        self.faulted.emit(str(error or ""))

    def _apply(self) -> None:
        self._pause.stop()
        text = self.field.text()
        self._applying = True
        try:
            if text.strip():
                parse(text)
                self._choose(text.strip())
        except InputError as error:
            self._say(error)
        else:
            self._say(None)
        finally:
            self._applying = False

    def _choose(self, text: str) -> None:
        """Text that passes through another formula only visits it, so that the next key cannot overwrite that one."""
        experiment = self._store.experiment
        if text in experiment.formulas:
            self._store.edit({"activation": text}, self, "type a formula")
            return
        if self._own not in experiment.formulas and len(experiment.formulas) == MOST_FORMULAS:
            raise InputError(_FULL)
        self._store.edit(formulas.rewritten(experiment, self._own, text), self, "type a formula")
        self._own = text

    def _finish(self) -> None:
        if self._pause.isActive():
            self._apply()
        experiment = self._store.experiment
        if experiment.activation == self.field.text().strip() != self._own:
            # It ended on another formula. What it left on the way there is a fragment, if it was new.
            if self._own and self._beginning:
                self._store.edit(formulas.removed(experiment, self._own), self, "type a formula")
            self._own = experiment.activation
        self._beginning = self._beginning and self._own is None
        self._store.release(self)

    def _give_up(self) -> None:
        self._show_chosen()
        self.window().setFocus()

    def _remove(self) -> None:
        self._finish()
        if self._own:
            self._store.edit(formulas.removed(self._store.experiment, self._own), text="remove a formula")
        self._show_chosen()

    def _offer_examples(self) -> None:
        menu = QMenu(self._examples)
        menu.setObjectName("formula-examples")
        for text, example in EXAMPLES.items():
            menu.addAction(f"{example.label}\t{as_shown(text)}", partial(self._add, as_shown(text)))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._examples.mapToGlobal(self._examples.rect().bottomLeft()))

    def _add(self, text: str) -> None:
        self.begin()
        self.field.setText(text)
        self._apply()
        self._finish()
