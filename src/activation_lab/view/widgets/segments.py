"""A row of buttons of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from .basics import Button, row


class Segments(QWidget):
    chosen = Signal(str)

    def __init__(self, options: Mapping[str, tuple[str, str]]) -> None:
        """`options` gives each value its label and tooltip. The first starts chosen."""
        super().__init__()
        self.buttons = {value: Button(text, tooltip, kind="segment") for value, (text, tooltip) in options.items()}
        self._group = QButtonGroup(self)
        for number, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            self._group.addButton(button, number)
        self._group.idToggled.connect(self._offer_one_stop)
        self.set_value(next(iter(options)))
        self._group.idClicked.connect(self._announce)
        self.setLayout(row(*self.buttons.values(), spacing=2))

    @property
    def value(self) -> str:
        return list(self.buttons)[self._group.checkedId()]

    def set_value(self, value: str) -> None:
        self.buttons[value].setChecked(True)

    def _offer_one_stop(self) -> None:
        """Tab lands on the chosen button, and the arrow keys move on from there."""
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if button.isChecked() else Qt.FocusPolicy.NoFocus)

    def _announce(self) -> None:
        self.chosen.emit(self.value)
