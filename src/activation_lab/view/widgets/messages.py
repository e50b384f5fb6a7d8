"""Words that appear next to their cause."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel

from activation_lab.core.errors import InputError

from .basics import Button, label, plain_tooltip, row, scroll_to_once_settled


class ErrorLine(QLabel):
    """Hidden until something that was tried is refused."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.hide()
        self.setProperty("kind", "error")
        self.setMinimumWidth(1)

    def attempt(self, action: Callable[[], object]) -> bool:
        """Run `action`, and show why if it raises InputError."""
        try:
            action()
        except InputError as error:
            self.say(str(error))
            return False
        self.say("")
        return True

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            scroll_to_once_settled(self)


class ElidedLine(QLabel):
    """One line. If it has to be cut short, its tooltip has the whole."""

    def __init__(self, kind: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self._whole = ""

    def say(self, text: str) -> None:
        self._whole = text
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))
        self.setToolTip("" if self.text() == text else plain_tooltip(text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.say(self._whole)


class Banner(QFrame):
    """A tinted line of text with buttons; hidden while it has nothing to say. Kinds: info, warning, good."""

    def __init__(self, kind: str, *buttons: Button) -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.words = label(kind="small", wrap=True)
        self.words.setMinimumWidth(1)
        layout = row(self.words, *buttons, spacing=4, margins=(8, 5))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str) -> None:
        self.words.setText(text)
        self.setVisible(bool(text))
