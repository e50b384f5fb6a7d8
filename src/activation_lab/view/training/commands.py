"""The Training menu. Its keys act only on a network that can be seen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from activation_lab.view.documents.notice import Notice
from activation_lab.view.menus import add_action
from activation_lab.view.window import MainWindow

_PANELS = frozenset({"train", "map", "metrics", "network", "loss"})
"""Those that show the network or its training."""
_UNSEEN = "Nothing was changed: this command is for the Workbench’s network, which is not on show."


class TrainingCommands(QObject):
    def __init__(self, window: MainWindow, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._notice = window, notice
        trainer = window.trainer
        for control, text, run, keys in (
            ("train", "&Train or pause", trainer.toggle, "Ctrl+T"),
            ("step", "&Step one epoch", trainer.step, "Ctrl+E"),
            ("reset", "Start &over", trainer.reset, "Ctrl+R"),
            ("seed", "New &weights", trainer.new_start, "Ctrl+Shift+R"),
            ("data_seed", "New &data", trainer.new_data, "Ctrl+Shift+D"),
        ):
            add_action(window.menus.training, text, partial(self._run, run), keys).setProperty("control", control)

    def _run(self, command: Callable[[], None]) -> None:
        window = self._window
        shown = window.page.choice.shown
        if shown & _PANELS or (window.page_key == "network" and "view" in shown):
            command()
        elif command == window.trainer.toggle and window.trainer.running:
            command()
            self._notice.tell(f"The Workbench’s network is paused at epoch {window.store.lab.progress.epoch}.")
        elif window.page_key == "workbench" or window.store.in_lesson:
            self._notice.tell(_UNSEEN)
        else:
            self._notice.tell(_UNSEEN, ("Show it", "Go to the Workbench.", self._show_workbench))

    def _show_workbench(self) -> None:
        self._notice.clear()
        self._window.show_page("workbench")
