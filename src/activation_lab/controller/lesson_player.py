"""Takes a student through a lesson, in the live app, where each step has work of its own."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from PySide6.QtCore import QObject, Signal

from activation_lab.controller.assignments.typed_answers import TypedAnswers
from activation_lab.controller.training.trainer import Trainer
from activation_lab.files.lesson_file import after_setting, starting_lab
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lesson import QUOTE, Doing, Lesson, Step, holds, with_numbers

from .paths import preferences
from .store import Store
from .work import Work

_SECONDS_TO_SHOW = 2.5


class Stage(Protocol):
    """What a lesson needs from the window."""

    def begin_step(self, step: Step) -> None: ...
    def press(self, control: str) -> None: ...
    def set_probe(self, x: float) -> None: ...
    def direct_attention(self, step: Step | None) -> None: ...
    def readings(self) -> Mapping[str, float]: ...


def _memory_key(lesson: Lesson, what: str) -> str:
    return f"lessons/{hashlib.sha256(lesson.title.encode()).hexdigest()[:16]}-{what}"


def _recalled(lesson: Lesson, what: str) -> int:
    stored = str(preferences().value(_memory_key(lesson, what), 0))
    return int(stored) if stored.isdecimal() else 0


def steps_done(lesson: Lesson) -> int:
    return (_recalled(lesson, "done") % (1 << len(lesson.step))).bit_count()


@dataclass
class _Visit:
    """A step as the student left it."""

    work: Work
    chosen_answer: int | None
    outcome: str | None
    opening: str | None
    preparing: bool


class LessonPlayer(QObject):
    step_changed = Signal()
    """Another step began, or the lesson was left."""
    updated = Signal()
    """The answer, the goal or a quoted number may have changed."""

    def __init__(self, store: Store, trainer: Trainer, stage: Stage, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self.index = 0
        self.chosen_answer: int | None = None
        self.typed = TypedAnswers(self)
        self.outcome: str | None = None
        """The step's closing words, with the numbers of the moment when its goal was met."""
        self.preparing = False
        self._opening: str | None = None
        self._store, self._trainer, self._stage = store, trainer, stage
        self._acting = False
        self._afterwards: Doing | None = None
        self._visits: dict[str, tuple[Lesson, dict[int, _Visit]]] = {}
        for signal in (store.changed, store.progressed, store.settled, trainer.state_changed):
            signal.connect(self.check)

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.step[self.index]

    @property
    def answered(self) -> bool:
        if not self.step.answer:
            return self.typed.settled
        return self.chosen_answer is not None and self.step.answer[self.chosen_answer].right

    @property
    def met(self) -> bool:
        return self.outcome is not None if self.step.goal else self.answered

    def open(self, lesson: Lesson) -> None:
        """Carry on where the student left off. A finished lesson, or one whose file has changed, starts afresh."""
        self._end_step()
        finished = steps_done(lesson) == len(lesson.step)
        if finished or lesson.title not in self._visits or self._visits[lesson.title][0] != lesson:
            self._forget(lesson)
        self._begin_step(lesson, 0 if finished else min(_recalled(lesson, "at"), len(lesson.step) - 1))

    def go(self, index: int) -> None:
        assert self.lesson is not None
        self._end_step()
        self._begin_step(self.lesson, index)

    def restart(self) -> None:
        assert self.lesson is not None
        self._end_step()
        self._forget(self.lesson)
        self._begin_step(self.lesson, 0)

    def leave(self) -> None:
        """Bring back the student's own work."""
        if self.lesson is not None:
            self._end_step()
            self.lesson, self._acting = None, False
            self._store.switch_to(self._store.own)
            self.step_changed.emit()

    def choose(self, answer: int) -> None:
        self.chosen_answer = answer
        self.check()

    def show_me(self) -> None:
        """Start the step afresh and do it, so that it works whatever the student has tried meanwhile."""
        step = self.step
        self.chosen_answer = next((index for index, answer in enumerate(step.answer) if answer.right), None)
        self.typed.reveal()
        if step.goal and step.show_me == Doing():
            self.check()
            return
        self.outcome = None
        start, self._acting = self._store.work.origin.state, True
        assert start is not None
        self._trainer.pause()
        self._store.change(lambda lab: lab.changed_to(start[0]).with_progress(start[1]), "restart the step")
        self._set_up(then=step.show_me)
        self.check()

    def value(self, name: str) -> Any:
        return self._store.experiment.value(name) if name in SETTINGS else self._stage.readings().get(name)

    def fill(self, words: str) -> str:
        return with_numbers(words, self.value)

    @property
    def text(self) -> str:
        """Before a goal it describes where the student starts, so its numbers stay as they were then."""
        return self._opening or self.fill(self.step.text)

    def check(self) -> None:
        if self.lesson is None or self._acting:
            return
        step = self.step
        if self.preparing and not self._trainer.running:
            self.preparing = False
            known = all(self.value(quote[1]) is not None for quote in QUOTE.finditer(step.text))
            self._opening = self.fill(step.text) if step.goal and known else None
            if self._afterwards:
                self._do(self._afterwards, showing=True)
        # In the middle of a drag, a value is only passing through.
        waiting = self.preparing or self._store.in_gesture or self.outcome is not None
        if not waiting and step.goal and all(holds(wanted, self.value(name)) for name, wanted in step.goal.items()):
            self.outcome = self.fill(step.done)
        if self.met and not (done := _recalled(self.lesson, "done")) >> self.index & 1:
            preferences().setValue(_memory_key(self.lesson, "done"), done | 1 << self.index)
        self.updated.emit()

    def _end_step(self) -> None:
        # Training that is cut short here must not count as the step's set-up, done.
        self._acting = True
        self._trainer.pause()
        self._stage.direct_attention(None)
        if self.lesson is not None:
            visit = _Visit(self._store.work, self.chosen_answer, self.outcome, self._opening, self.preparing)
            self._visits[self.lesson.title][1][self.index] = visit

    def _forget(self, lesson: Lesson) -> None:
        for visit in self._visits.get(lesson.title, (lesson, {}))[1].values():
            visit.work.undo_stack.deleteLater()
        self._visits[lesson.title] = lesson, {}
        self.typed.forget(lesson)

    def _begin_step(self, lesson: Lesson, index: int) -> None:
        self.lesson, self.index, self.chosen_answer, self.outcome = lesson, index, None, None
        preferences().setValue(_memory_key(lesson, "at"), index)
        fresh = self._store.new_work(starting_lab(lesson, self.step))
        self._store.switch_to(fresh)
        # Also on a return: it arranges the page, and whatever else its presses do happens to `fresh` alone.
        self._set_up()
        fresh.undo_stack.clear()
        if visit := self._visits[lesson.title][1].get(index):
            self._resume(visit)
            fresh.undo_stack.deleteLater()
        self.step_changed.emit()
        self.check()

    def _resume(self, visit: _Visit) -> None:
        self._acting = True
        self._trainer.pause()
        self._store.switch_to(visit.work)
        self.chosen_answer, self.outcome = visit.chosen_answer, visit.outcome
        self._opening, self.preparing = visit.opening, visit.preparing
        self._do(Doing(train=self.step.train if visit.preparing else 0), showing=False)

    def _set_up(self, then: Doing | None = None) -> None:
        step = self.step
        self._acting, self.preparing, self._afterwards, self._opening = True, True, then, None
        self._stage.direct_attention(None)
        self._stage.begin_step(step)
        self._do(Doing(press=step.press, probe=step.probe, train=step.train), showing=False)

    def _do(self, doing: Doing, showing: bool) -> None:
        self._acting = True
        self._stage.direct_attention(None)
        if doing.set:
            self._store.change(lambda lab: after_setting(lab, doing.set), "show the step")
        for control in doing.press:
            self._stage.press(control)
        if doing.probe is not None:
            self._stage.set_probe(doing.probe)
        if doing.train:
            self._trainer.play(doing.train, doing.train / _SECONDS_TO_SHOW if showing else math.inf)
        self._stage.direct_attention(self.step)
        self._acting = False
