"""Where a student types a number or a few sentences."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from activation_lab.core.errors import InputError
from activation_lab.core.text.typed_number import read_answer, show_answer
from activation_lab.model.lessons.assignment import LONGEST_NUMBER, LONGEST_TEXT
from activation_lab.model.lessons.lesson import Step
from activation_lab.view.widgets.basics import column, explain, label, row, set_kind, unsized

_TEXT_HEIGHT = 150


class AnswerField(QWidget):
    edited = Signal(str)
    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.number = QLineEdit(maxLength=LONGEST_NUMBER, placeholderText="A number")
        self.words = QPlainTextEdit(tabChangesFocus=True, placeholderText="Your answer")
        self.words.setFixedHeight(_TEXT_HEIGHT)
        self.number.setObjectName(f"{name}-number-field")
        self.words.setObjectName(f"{name}-text-field")
        explain(self.number, "Your answer", "A number such as 0.5, 0,5, −2, 1/4 or 95 %.")
        explain(self.words, "Your answer", f"Up to {LONGEST_TEXT:,} characters.")
        self._unit, self.echo = label("%"), label(kind="muted", wrap=True)
        unsized(self.echo)
        self._in_percent = False
        self.setLayout(column(row(self.number, self._unit), self.words, self.echo, spacing=3))
        self.number.textEdited.connect(self._take_number)
        self.number.returnPressed.connect(self.entered)
        self.words.textChanged.connect(self._take_words)

    def ask(self, step: Step, answer: str) -> None:
        self._in_percent = bool(step.number and step.number.percent)
        self.setVisible(step.number is not None or step.free_text)
        self.number.setVisible(step.number is not None)
        self._unit.setVisible(self._in_percent)
        self.words.setVisible(step.free_text)
        self.number.setText(answer if step.number else "")
        with QSignalBlocker(self.words):
            self.words.setPlainText(answer if step.free_text else "")
        self._echo_number()

    def _take_number(self, text: str) -> None:
        self._echo_number()
        self.edited.emit(text)

    def _echo_number(self) -> None:
        text = self.number.text().strip()
        try:
            value = read_answer(text, self._in_percent) if text else None
        except InputError as error:
            self._say(str(error), "error")
        else:
            self._say("" if value is None else f"Read as {show_answer(value, self._in_percent)}.", "muted")

    def _take_words(self) -> None:
        text = self.words.toPlainText()
        too_long = len(text) > LONGEST_TEXT
        self._say(
            f"Only the first {LONGEST_TEXT:,} of these {len(text):,} characters count." if too_long else "", "error"
        )
        self.edited.emit(text[:LONGEST_TEXT])

    def _say(self, words: str, kind: str) -> None:
        self.echo.setText(words)
        self.echo.setVisible(bool(words))
        set_kind(self.echo, kind)
