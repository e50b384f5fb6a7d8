"""The one place where state changes: edit → validated experiment → undo stack → `changed` → views."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from activation_lab.core.analysis.metrics import Metrics, measure
from activation_lab.core.nn.progress import Progress
from activation_lab.model.editing import declaration, edited
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

_UNDO_STEPS = 100
# Rows × (parameters + 100 per unit). Below this a report takes a few milliseconds; above, the worker makes it.
_QUICK_REPORT = 2e7


class Store(QObject):
    about_to_change = Signal()
    changed = Signal()
    """The user changed something, or undid it."""
    progressed = Signal()
    """Training moved on, or its report arrived."""
    settled = Signal()
    """The last drag or sweep ended."""

    def __init__(self, lab: Lab, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lab = lab
        self.undo_stack = QUndoStack(self, undoLimit=_UNDO_STEPS)
        self.set_aside: Lab | None = None
        """The user's own work, while a lesson is using the app."""
        self._metrics: Metrics | None = None
        self._gestures: set[object] = set()
        self._gesture_number = 0

    @property
    def experiment(self) -> Experiment:
        return self.lab.experiment

    @property
    def own_lab(self) -> Lab:
        return self.set_aside or self.lab

    @property
    def metrics(self) -> Metrics | None:
        """The current network's vital signs; None while the worker measures a large one."""
        lab, architecture = self.lab, self.lab.config.architecture
        cost = len(lab.data.rows) * (architecture.parameter_count + 100 * sum(architecture.sizes[1:]))
        if self._metrics is None and cost < _QUICK_REPORT:
            self._metrics = measure(architecture, lab.progress.parameters, lab.data)
        return self._metrics

    @property
    def in_gesture(self) -> bool:
        return bool(self._gestures)

    def edit(self, changes: Mapping[str, Any], gesture: object = None, text: str = "") -> None:
        """Change settings. Raises InputError, and then changes nothing.

        Edits that pass a `gesture` make one undo step, which lasts until `release(gesture)`.
        """
        experiment = edited(self.experiment, changes)
        if experiment != self.experiment:
            first = next(iter(changes))
            text = text or f"change {'data' if first == 'table' else declaration(first).label}"
            self._push(lambda lab: lab.changed_to(experiment), text, gesture, restores_network=False)

    def change(self, transform: Callable[[Lab], Lab], text: str, gesture: object = None) -> None:
        """Replace the network, or the whole lab. Undo brings back the network as it was."""
        self._push(transform, text, gesture, restores_network=True)

    def release(self, gesture: object) -> None:
        if gesture in self._gestures:
            self._gestures.remove(gesture)
            if not self._gestures:
                self._gesture_number += 1
                self.settled.emit()

    def advance(self, progress: Progress, metrics: Metrics | None) -> None:
        """Take training's latest state. This is not an undo step."""
        self.lab, self._metrics = self.lab.with_progress(progress), metrics
        self.progressed.emit()

    def _push(self, transform: Callable[[Lab], Lab], text: str, gesture: object, restores_network: bool) -> None:
        self.about_to_change.emit()
        before, after = self.lab, transform(self.lab)
        if gesture is not None:
            self._gestures.add(gesture)
        restores_network = restores_network or not after.shares_start_with(before)
        merge_id = -1 if gesture is None else self._gesture_number
        self.undo_stack.push(_Step(self, text, merge_id, before, restores_network))
        self._show(after)

    def _show(self, lab: Lab) -> None:
        if not same_network(lab, self.lab):
            self._metrics = None
        self.lab = lab
        self.changed.emit()


def same_network(first: Lab, second: Lab) -> bool:
    return first.progress is second.progress and first.data is second.data and first.config == second.config


class _Step(QUndoCommand):
    """Holds the state on the other side of a change. Undo and redo both swap it with the current one."""

    def __init__(self, store: Store, text: str, merge_id: int, before: Lab, restores_network: bool) -> None:
        super().__init__(text)
        self._store, self._merge_id, self._pushed = store, merge_id, False
        self._experiment = before.experiment
        self._progress = before.progress if restores_network else None

    def id(self) -> int:
        return self._merge_id

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, _Step) and (self._progress is not None or other._progress is None)

    def redo(self) -> None:
        # The stack calls this once on push, when the store applies the change itself.
        if self._pushed:
            self.undo()
        self._pushed = True

    def undo(self) -> None:
        self._store.about_to_change.emit()
        current = self._store.lab
        other = current.changed_to(self._experiment)
        if self._progress is not None:
            other, self._progress = other.with_progress(self._progress), current.progress
        self._experiment = current.experiment
        self._store._show(other)
