"""A place for a label whose text changes on every frame."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from activation_lab.view.look import look


class LiveLabel(QWidget):
    """Takes whatever width is left. In a layout of its own, each new text would lay out the whole window again."""

    def __init__(self, words: QLabel) -> None:
        super().__init__()
        self._words = words
        words.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        look().changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        self._words.ensurePolished()
        return QSize(0, self._words.fontMetrics().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.resize(self.size())
