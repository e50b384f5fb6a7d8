"""A text field that shows a value and offers what the user types in its place."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from .basics import explain


class Field(QLineEdit):
    def __init__(self, name: str, tooltip: str, commit: Callable[[str], object]) -> None:
        super().__init__()
        explain(self, name, tooltip)
        self._commit, self._shown = commit, ""
        self.editingFinished.connect(self._offer)

    def show_text(self, text: str) -> None:
        """Does not disturb someone who is typing."""
        self._shown = text
        if not self.isModified() and text != self.text():
            selected = self.hasSelectedText()
            self.setText(text)
            if selected:
                self.selectAll()
            else:
                self.setCursorPosition(0)

    def _offer(self) -> None:
        if self.isModified() or self.text() != self._shown:
            typed = self.text()
            self.setModified(False)
            self._commit(typed)
            self.show_text(self._shown)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # After the click has placed the cursor, so that typing replaces the value.
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()

    def event(self, event: QEvent) -> bool:
        # With nothing half typed, Undo and Redo belong to the experiment rather than to this field.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and not self.isModified():
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return False
        return super().event(event)
