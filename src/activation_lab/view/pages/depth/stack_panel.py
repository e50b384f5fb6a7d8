"""The stack's controls: one above another or, when slim, in a row."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from activation_lab.controller.store import Store
from activation_lab.view.panels.panel import Panel
from activation_lab.view.widgets.basics import boxed, column, frame, label
from activation_lab.view.widgets.bound import control_for, number_for

from .remedies import Remedies


class StackPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._heading, self._remedies = boxed(column(frame("rule"), label("STACK", "section"))), Remedies(store)
        self._shares_of_row = {
            number_for(store, "depth.layers"): 9,
            number_for(store, "depth.width"): 11,
            number_for(store, "depth.gain", resets=True): 9,
            boxed(column(control_for(store, "depth.init"), control_for(store, "depth.seed"), spacing=3)): 16,
            self._remedies: 15,
        }
        self._controls = column(*self._shares_of_row)
        self.set_body(column(self._heading, self._controls))

    def set_slim(self, slim: bool) -> None:
        self._heading.setVisible(not slim)
        self._remedies.unfold_upwards(slim)
        self._controls.setDirection(QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom)
        self._controls.setSpacing(14 if slim else 6)
        for control, share in self._shares_of_row.items():
            self._controls.setStretchFactor(control, share if slim else 0)
            self._controls.setAlignment(control, Qt.AlignmentFlag.AlignBottom if slim else Qt.AlignmentFlag(0))
