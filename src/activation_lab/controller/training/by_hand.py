"""What the By hand view changes: its place in the working, the network, and the example."""

from PySide6.QtCore import QObject, QTimer

from activation_lab.controller.store import Store
from activation_lab.files.worked_example import PLAIN, Entry, settings_of
from activation_lab.model.by_hand import with_update_applied
from activation_lab.model.editing import edited
from activation_lab.model.lab import Lab

_PAUSE_MS = 800


def apply_update(store: Store) -> None:
    """One undo step, which also takes the working back to its start. Raises InputError."""
    store.change(with_update_applied, "apply the update")


def enter_example(store: Store, entry: Entry, plain: bool) -> None:
    """Raises InputError."""
    changes = (PLAIN if plain else {}) | settings_of(entry)
    store.change(lambda lab: Lab.start(edited(lab.experiment, changes)), "enter an example")


class Stepper(QObject):
    """A run of quick steps is one undo step, so that paging through the working does not crowd out real changes."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._stepping = store, False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._finish)
        store.about_to_change.connect(self._finish)

    def go_to(self, step: int) -> None:
        self._stepping = True
        self._store.edit({"network.step": step}, gesture=self, text="step through By hand")
        self._stepping = False
        self._pause.start()

    def _finish(self) -> None:
        if not self._stepping:
            self._store.release(self)
