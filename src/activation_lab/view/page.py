"""What the window asks of a page, and what it gives one."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ..controller.store import Store
from ..controller.trainer import Trainer
from ..controller.worker import Worker


@dataclass(frozen=True)
class Controllers:
    store: Store
    trainer: Trainer
    background: Worker
    """A second process, shared by every heavy job that is not the Workbench's training."""


class Page(QWidget):
    summary_changed = Signal()
    page_wanted = Signal(str)
    """Asks the window to show another page, by its key."""

    def __init__(self, controllers: Controllers) -> None:
        super().__init__()
        self.controllers = controllers
        self.store = controllers.store
        self.summary = ""
        """One line of plain words, shown at the foot of the window."""

    def say(self, summary: str) -> None:
        if summary != self.summary:
            self.summary = summary
            self.summary_changed.emit()

    def reset_view(self) -> None:
        """Undo any zooming and panning."""
