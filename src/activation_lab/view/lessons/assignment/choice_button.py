"""One of a question’s answers to choose from."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from activation_lab.view.widgets.basics import explain, label, row, unsized


class ChoiceButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, choose: Callable[[], None]) -> None:
        super().__init__()
        self.setCheckable(True)
        self.words = label(wrap=True)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        unsized(self.words)
        self.setLayout(row(self.words, margins=(9, 5)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: choose())

    def offer(self, text: str) -> None:
        self.words.setText(text)
        explain(self, text, "Choose this answer.")
