"""What the window asks of a page, and what it gives one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.model.pages import PAGES
from activation_lab.view.panels.arrangement import Part
from activation_lab.view.panels.board import Board, Room
from activation_lab.view.panels.choice import PanelChoice
from activation_lab.view.panels.panel import Panel
from activation_lab.view.widgets.basics import row


@dataclass(frozen=True)
class Controllers:
    store: Store
    trainer: Trainer
    background: Worker
    """A second process, shared by every heavy job that is not the Workbench's training."""

    @cached_property
    def selected(self) -> SelectedNeuron:
        return SelectedNeuron(self.store)


class Page(QWidget):
    summary_changed = Signal()
    readings_changed = Signal()
    """For a change that neither the store nor the summary announces."""
    page_wanted = Signal(str)
    """Asks the window to show another page, by its key."""

    def __init__(self, controllers: Controllers, key: str = "") -> None:
        super().__init__()
        self.choice = PanelChoice(PAGES[key].panels if key else {}, self)
        self.controllers = controllers
        self.store = controllers.store
        self.summary = ""
        """One line of plain words, shown at the foot of the window."""

    def set_panels(self, panels: Mapping[str, Panel | Callable[[], Panel]], rule: Callable[[Room], Part]) -> None:
        """The panels that model/pages.py declares for this page, and the rule that arranges them."""
        self.board = Board(self.choice, panels, rule)
        self.setLayout(row(self.board))

    def say(self, summary: str) -> None:
        if summary != self.summary:
            self.summary = summary
            self.summary_changed.emit()

    def reset_view(self) -> None:
        """Undo any zooming and panning."""

    def tidy(self) -> None:
        """Fold away whatever the user unfolded, ready for other work or a lesson's step."""

    def work_out(self) -> None:
        """Start whatever the user would have to ask for before the page has anything to draw."""

    def set_probe(self, x: float) -> None:
        """Place the probe, if the page has one."""

    def readings(self) -> Mapping[str, float]:
        """The live numbers that lessons check and quote. One that is not ready is left out."""
        return {}
