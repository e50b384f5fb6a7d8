"""A text field that underlines the part of a formula that is at fault."""

from PySide6.QtCore import QLineF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLineEdit

from activation_lab.view.look import look
from activation_lab.view.widgets.basics import explain

_HOW = (
    "Type a function of x, such as x*sigmoid(x), exp(-x^2) or x if x > 0 else k*x, or paste one in LaTeX or Python. "
    "The letter k gets a slider."
)


class FormulaField(QLineEdit):
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="x*sigmoid(x)")
        self.setObjectName("formula-field")
        explain(self, "Formula", _HOW)
        self.fault: tuple[int, int] | None = None

    def underline(self, fault: tuple[int, int] | None) -> None:
        self.fault = fault
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault:
            # Measured from the cursor, which is the one place whose position is known however the text has scrolled.
            text, width, cursor = self.text(), self.fontMetrics().horizontalAdvance, self.cursorRect()
            origin = cursor.center().x() + 1 - width(text, self.cursorPosition())
            left, right = (origin + width(text[:end]) for end in self.fault)
            with QPainter(self) as painter:
                painter.setPen(QPen(look().theme.colour("warning"), 2))
                painter.drawLine(QLineF(left, cursor.bottom(), max(right, left + 6), cursor.bottom()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
