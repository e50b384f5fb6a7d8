"""The one place where state changes: edit → validated experiment → undo stack → `changed` → views."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from activation_lab.core.analysis.training.metrics import Metrics, measure
from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import Progress
from activation_lab.model.editing import declaration, edited
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab
from activation_lab.model.preparation import same_data

from .preparation import Preparation, Request
from .work import Origin, Work

_UNDO_STEPS = 100
# Rows × (parameters + 100 per unit). Below this a report takes a few milliseconds; above, the worker makes it.
_QUICK_REPORT = 2e7


Cause = Literal["edit", "gesture", "open", "undo open", "switch"]


@dataclass(frozen=True)
class Change:
    """One lab gives way to another. The origin is that of `before`."""

    before: Lab
    origin: Origin
    after: Lab
    cause: Cause


class Store(QObject):
    about_to_change = Signal()
    changed = Signal()
    """The user changed something, or undid it."""
    progressed = Signal()
    """Training moved on, or its report arrived."""
    settled = Signal()
    """The last drag or sweep ended."""
    replacing = Signal(Change)
    """The lab on screen is about to give way. A drag or a stroke says so once, as it begins."""
    own_shown = Signal()
    """Another file is on screen, or the user's own work is back after a lesson."""
    origin_changed = Signal()

    def __init__(self, lab: Lab, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_group = QUndoGroup(self)
        """Undoes and redoes in whichever work is on screen."""
        self.own = self.new_work(lab)
        """The user's own work, which waits while a lesson is on screen."""
        self.work = self.own
        """The work on screen."""
        self.undo_group.setActiveStack(self.undo_stack)
        self.preparation = Preparation(self)
        self._metrics: Metrics | None = None
        self._gestures: set[object] = set()
        self._gesture_number = 0

    @property
    def lab(self) -> Lab:
        return self.work.lab

    @property
    def undo_stack(self) -> QUndoStack:
        return self.work.undo_stack

    @property
    def experiment(self) -> Experiment:
        return self.lab.experiment

    @property
    def in_lesson(self) -> bool:
        return self.work is not self.own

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
            prepared = self.preparation.data_for(experiment)
            self._push(lambda lab: lab.changed_to(experiment, prepared), text, gesture, restores_network=False)

    def once_ready(self, changes: Mapping[str, Any], edit: Callable[[], object]) -> None:
        """Call `edit`, which makes these changes: at once, unless they need large data or follow some that do."""

        def wanted() -> Experiment | None:
            try:
                return self._with_other_data(edited(self.experiment, changes))
            except InputError:
                return None

        keys = frozenset(changes)
        if wanted() or self.preparation.will_change(keys):
            self.preparation.add(Request(edit, wanted, keys))
        else:
            edit()

    def undo(self) -> None:
        self._move_in_history(self.undo_group.undo, -1)

    def redo(self) -> None:
        self._move_in_history(self.undo_group.redo, 0)

    def change(self, transform: Callable[[Lab], Lab], text: str, gesture: object = None) -> None:
        """Replace the network, or the whole lab. Undo brings back the network as it was."""
        self._push(transform, text, gesture, restores_network=True)

    def open(self, lab: Lab, origin: Origin, text: str) -> None:
        """Put another lab and its file name in place of the user's own, as one undo step."""
        self.switch_to(self.own)
        self.about_to_change.emit()
        self.undo_stack.push(_Step(self, text, -1, restores_network=True, restores_origin=True))
        self._show(lab, "open", origin)

    def set_origin(self, origin: Origin) -> None:
        """Of the user's own work, as after a save."""
        self.own.origin = origin
        self.origin_changed.emit()

    def new_work(self, lab: Lab) -> Work:
        return Work(lab, Origin.of(lab), QUndoStack(self.undo_group, undoLimit=_UNDO_STEPS))

    def switch_to(self, work: Work) -> None:
        """Show other work. This is not an undo step: each keeps its own history."""
        self.preparation.finish()
        if work is self.work:
            return
        self.about_to_change.emit()
        self.replacing.emit(Change(self.lab, self.work.origin, work.lab, "switch"))
        self.work, self._metrics = work, None
        self._gesture_number += 1
        self.undo_group.setActiveStack(work.undo_stack)
        self.changed.emit()
        if work is self.own:
            self.own_shown.emit()

    def release(self, gesture: object) -> None:
        if self.preparation.busy:
            # The end of the drag may still be waiting.
            self.preparation.add(Request(lambda: self._end(gesture)))
        self._end(gesture)

    def _end(self, gesture: object) -> None:
        if gesture in self._gestures:
            self._gestures.remove(gesture)
            if not self._gestures:
                self._gesture_number += 1
                self.settled.emit()

    def advance(self, progress: Progress, metrics: Metrics | None) -> None:
        """Take training's latest state. This is not an undo step."""
        self.work.lab, self._metrics = self.lab.with_progress(progress), metrics
        self.progressed.emit()

    def _with_other_data(self, experiment: Experiment) -> Experiment | None:
        return None if same_data(experiment, self.experiment) else experiment

    def _move_in_history(self, move: Callable[[], None], offset: int) -> None:
        def wanted() -> Experiment | None:
            step = self.undo_stack.command(self.undo_stack.index() + offset)
            return self._with_other_data(step.experiment) if isinstance(step, _Step) else None

        self.preparation.add(Request(move, wanted))

    def _push(self, transform: Callable[[Lab], Lab], text: str, gesture: object, restores_network: bool) -> None:
        self.about_to_change.emit()
        before, after = self.lab, transform(self.lab)
        cause: Cause | None = "edit"
        if gesture is not None:
            cause = None if gesture in self._gestures else "gesture"
            self._gestures.add(gesture)
        restores_network = restores_network or not after.shares_start_with(before)
        merge_id = -1 if gesture is None else self._gesture_number
        self.undo_stack.push(_Step(self, text, merge_id, restores_network))
        self._show(after, cause)

    def _show(self, lab: Lab, cause: Cause | None, origin: Origin | None = None) -> None:
        if cause:
            self.replacing.emit(Change(self.lab, self.work.origin, lab, cause))
        if not same_network(lab, self.lab):
            self._metrics = None
        self.work.lab, self.work.origin = lab, origin or self.work.origin
        self.changed.emit()
        if origin:
            self.own_shown.emit()


def same_network(first: Lab, second: Lab) -> bool:
    return first.progress is second.progress and first.data is second.data and first.config == second.config


class _Step(QUndoCommand):
    """Holds the state on the other side of a change. Undo and redo both swap it with the current one."""

    def __init__(
        self, store: Store, text: str, merge_id: int, restores_network: bool, restores_origin: bool = False
    ) -> None:
        super().__init__(text)
        self._store, self._merge_id, self._pushed = store, merge_id, False
        self.experiment = store.experiment
        self._progress = store.lab.progress if restores_network else None
        self._origin = store.work.origin if restores_origin else None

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
        other = current.changed_to(self.experiment, self._store.preparation.data_for(self.experiment))
        if self._progress is not None:
            other, self._progress = other.with_progress(self._progress), current.progress
        self.experiment = current.experiment
        if origin := self._origin:
            self._origin = self._store.work.origin
            self._store._show(other, "undo open", origin.checked())
        else:
            self._store._show(other, "edit" if self._merge_id == -1 else "gesture")
