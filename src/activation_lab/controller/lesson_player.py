"""Takes a student through a lesson, in the live app, with their own work set aside until they leave."""

import hashlib
import math
from collections.abc import Mapping
from typing import Any, Protocol

from PySide6.QtCore import QObject, Signal

from activation_lab.controller.training.trainer import Trainer
from activation_lab.files.lesson_file import after_setting, starting_lab
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lesson import QUOTE, Doing, Lesson, Step, holds, with_numbers

from .paths import preferences
from .store import Store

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
        self.outcome: str | None = None
        """The step's closing words, with the numbers of the moment when its goal was met."""
        self.preparing = False
        self._opening: str | None = None
        self._store, self._trainer, self._stage = store, trainer, stage
        self._acting = False
        self._afterwards: Doing | None = None
        for signal in (store.changed, store.progressed, store.settled, trainer.state_changed):
            signal.connect(self.check)

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.step[self.index]

    @property
    def answered(self) -> bool:
        return not self.step.answer or (self.chosen_answer is not None and self.step.answer[self.chosen_answer].right)

    @property
    def met(self) -> bool:
        return self.outcome is not None if self.step.goal else self.answered

    def open(self, lesson: Lesson) -> None:
        """Carry on where the student left off."""
        self._trainer.pause()
        self._store.set_aside = self._store.own_lab
        self.lesson = lesson
        finished = steps_done(lesson) == len(lesson.step)
        self.go(0 if finished else min(_recalled(lesson, "at"), len(lesson.step) - 1))

    def go(self, index: int) -> None:
        assert self.lesson is not None
        self.index, self.chosen_answer, self.outcome = index, None, None
        preferences().setValue(_memory_key(self.lesson, "at"), index)
        self._set_up()
        self.step_changed.emit()
        self.check()

    def leave(self) -> None:
        """Bring back the student's own work."""
        own = self._store.set_aside
        if own is not None:
            self._trainer.pause()
            self.lesson = None
            self._stage.direct_attention(None)
            self._store.change(lambda _: own, "leave the lesson")
            self._store.set_aside = None
            self.step_changed.emit()

    def choose(self, answer: int) -> None:
        self.chosen_answer = answer
        self.check()

    def show_me(self) -> None:
        """Start the step afresh and do it, so that it works whatever the student has tried meanwhile."""
        step = self.step
        self.chosen_answer = next((index for index, answer in enumerate(step.answer) if answer.right), None)
        self.outcome = None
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

    def _set_up(self, then: Doing | None = None) -> None:
        assert self.lesson is not None
        step, lab = self.step, starting_lab(self.lesson, self.step)
        self._acting, self.preparing, self._afterwards, self._opening = True, True, then, None
        self._trainer.pause()
        self._stage.direct_attention(None)
        self._store.change(lambda _: lab, "go to a lesson step")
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
