"""A button that opens the plots' less used settings: the ranges of the axes, and the network's inputs."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from activation_lab.controller.store import Store
from activation_lab.view.widgets.basics import Button, Card, as_control, column, label
from activation_lab.view.widgets.bound import control_for

from .axes import RANGE_SETTINGS


class PlotOptions(Button):
    def __init__(self, store: Store) -> None:
        super().__init__("Axes…", "Type the ranges of the axes, or show the network’s inputs.", kind="segment")
        self.setObjectName("axes-button")
        # A lesson that points at the switch inside must have something on show to point at.
        as_control(self, "show_inputs")
        self._store = store
        self._popup: QWidget | None = None
        self._inputs: QWidget | None = None
        self.clicked.connect(self._open)

    def _open(self) -> None:
        if self._popup is None or self._inputs is None:
            self._popup, self._inputs = Card(width=330), control_for(self._store, "show_inputs")
            self._popup.setParent(self, Qt.WindowType.Popup)
            ranges = [control_for(self._store, key) for key in RANGE_SETTINGS]
            hint = label("Type both ends, such as -4, 4.", "hint")
            self._popup.setLayout(column(hint, *ranges, self._inputs, margins=(12, 10)))
            for field in self._popup.findChildren(QLineEdit):
                field.setPlaceholderText("automatic")
        now = self._store.experiment
        self._inputs.setVisible(bool(now.hidden) and not now.linked)
        self._popup.adjustSize()
        self._popup.move(self.mapToGlobal(QPoint(self.width() - self._popup.width(), self.height() + 2)))
        self._popup.show()
        self._popup.focusNextChild()
