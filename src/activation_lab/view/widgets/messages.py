"""Words that appear next to their cause."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from activation_lab.core.errors import InputError
from activation_lab.view.look import look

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
        self.setVisible(True)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible and bool(self.words.text()))


class Finding(QFrame):
    """A tinted sentence that may change on every frame. It has room for two lines, so nothing around it moves."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "info")
        self.words = label(kind="small", wrap=True)
        self.words.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        look().changed.connect(self.updateGeometry)

    def say(self, text: str) -> None:
        self.words.setText(text)

    def sizeHint(self) -> QSize:
        self.words.ensurePolished()
        return QSize(0, 2 * self.words.fontMetrics().lineSpacing() + 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.words.setGeometry(self.rect().adjusted(8, 0, -8, 0))
