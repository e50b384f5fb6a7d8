"""Takes a student through a lesson, in the live app, where each step has work of its own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from activation_lab.controller.assignments.typed_answers import TypedAnswers
from activation_lab.controller.training.trainer import Trainer
from activation_lab.files.lesson_file import after_setting, starting_lab
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lab import Lab
from activation_lab.model.lessons.course import answer_order
from activation_lab.model.lessons.departures import SetUp
from activation_lab.model.lessons.lesson import Condition, Doing, Lesson, Step, holds, quoted, with_numbers
from activation_lab.model.lessons.training_goal import TrainingGoal, training_conditions

from .lesson_records import record_of, remember_done, remember_place, student
from .store import Store
from .work import Work

_SECONDS_TO_SHOW = 2.5
OWN_SET_UP = "You reached the goal, with a set-up of your own."


class Stage(Protocol):
    """What a lesson needs from the window."""

    def begin_step(self, step: Step) -> None: ...
    def press(self, control: str) -> None: ...
    def set_probe(self, x: float) -> None: ...
    def direct_attention(self, step: Step | None) -> None: ...
    def withhold_advice(self, withheld: bool) -> None: ...

    def readings(self) -> Mapping[str, float]: ...


def named_value(name: str, store: Store, stage: Stage) -> Any:
    """The setting or reading that a lesson calls `name`. None if the page has no such reading."""
    return store.experiment.value(name) if name in SETTINGS else stage.readings().get(name)


@dataclass
class _Visit:
    """A step as the student left it."""

    work: Work
    chosen_answer: int | None
    outcome: str | None
    opening: str | None
    preparing: bool
    set_up: SetUp | None
    met_with: Lab | None


class LessonPlayer(QObject):
    step_changed = Signal()
    """Another step began, or the lesson was left."""
    leaving = Signal()
    """Whatever has taken the place of the user's own work must give way, a handout included."""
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
        self.departures: tuple[str, ...] = ()
        """The student's changes that the step's words do not allow for."""
        self.finished = False
        """The last step is behind the student, and the recap is on show."""
        self.preparing = self._credited = False
        self._set_up: SetUp | None = None
        self._met_with: Lab | None = None
        self._outcome_lacks_numbers = False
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
        return self.chosen_answer is not None if self.step.answer else self.typed.settled

    @property
    def markup(self) -> bool:
        return self.lesson is not None and self.lesson.markup

    @property
    def answer_order(self) -> list[int]:
        assert self.lesson is not None
        return answer_order(self.lesson, self.step, student())

    @property
    def right_answer(self) -> int | None:
        return next((index for index, answer in enumerate(self.step.answer) if answer.right), None)

    @property
    def outcome_is_past(self) -> bool:
        """Whether the student has moved on from the moment that the outcome describes."""
        if self.outcome is None or self._set_up is None or self._met_with is None:
            return False
        renumbered = self.outcome not in (OWN_SET_UP, self.fill(self.step.done))
        moved = bool(self._set_up.changes(self._met_with, self._store.lab))
        return renumbered or moved or not self._holds(self.step.goal)

    @property
    def met(self) -> bool:
        return self.outcome is not None if self.step.goal else self.answered

    def open(self, lesson: Lesson) -> None:
        """Carry on where the student left off. A finished lesson, or one whose file has changed, starts afresh."""
        self.leaving.emit()
        self._end_step()
        record = record_of(lesson)
        if record.complete(lesson) or lesson.title not in self._visits or self._visits[lesson.title][0] != lesson:
            self._forget(lesson)
        self._begin_step(lesson, record.resume_at(lesson))

    def go(self, index: int) -> None:
        assert self.lesson is not None
        self._end_step()
        self._begin_step(self.lesson, index)

    def finish(self) -> None:
        self._trainer.pause()
        self._trainer.pause_at(None)
        self._stage.direct_attention(replace(self.step, highlight="", lock=()))
        self.finished = True
        self.updated.emit()

    def restart(self) -> None:
        assert self.lesson is not None
        self._end_step()
        self._forget(self.lesson)
        self._begin_step(self.lesson, 0)

    def leave(self) -> None:
        """Bring back the student's own work."""
        self.leaving.emit()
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
        if self.chosen_answer is None:
            self.chosen_answer = self.right_answer
        self.typed.reveal()
        if self.step.goal and self.step.show_me == Doing():
            self.check()
        else:
            self._start_again(then=self.step.show_me)

    def reset_step(self) -> None:
        """Bring back the step's set-up. The answer stays, and Undo brings back the student's changes."""
        self._start_again(then=None)

    def _start_again(self, then: Doing | None) -> None:
        self.outcome = None
        start, self._acting = self._store.work.origin.state, True
        assert start is not None
        self._trainer.pause()
        self._store.change(lambda lab: lab.changed_to(start[0]).with_progress(start[1]), "restart the step")
        self._prepare(then)
        self.check()

    def value(self, name: str) -> Any:
        return named_value(name, self._store, self._stage)

    def fill(self, words: str) -> str:
        return with_numbers(words, self.value, self.markup)

    @property
    def text(self) -> str:
        """Before a goal it describes where the student starts, so its numbers stay as they were then."""
        return self._opening or self.fill(self.step.text)

    def check(self) -> None:
        if self.lesson is None or self._acting or self.finished:
            return
        if self.preparing and not self._trainer.busy:
            self._finish_preparing()
        self.departures = self._set_up.departures(self._store.lab) if self._set_up and not self.preparing else ()
        self._stage.withhold_advice(bool(self.step.question) and not self.answered)
        self._judge_goal()
        if self.met and not self._credited:
            self._credited = True
            remember_done(self.lesson, self.index)
        self.updated.emit()

    def _finish_preparing(self) -> None:
        assert self.lesson is not None and self._set_up is not None
        step, lab, start = self.step, self._store.lab, self._set_up.start
        self.preparing = False
        if lab.shares_start_with(start):
            self._set_up = self._set_up_from(start.with_progress(lab.progress))
        self._opening = self.fill(step.text) if step.goal and self._can_fill(step.text) else None
        if self._afterwards:
            self._do(self._afterwards, showing=True)

    def _set_up_from(self, start: Lab) -> SetUp:
        assert self.lesson is not None
        return SetUp.of(self.lesson, self.step, start, after_setting(start, self.step.show_me.set))

    def _can_fill(self, words: str) -> bool:
        assert self.lesson is not None
        return all(self.value(name) is not None for name in quoted(words, self.lesson.markup))

    def _holds(self, goal: Mapping[str, Condition]) -> bool:
        return all(holds(wanted, self.value(name)) for name, wanted in goal.items())

    def _judge_goal(self) -> None:
        assert self.lesson is not None
        step = self.step
        # The first format had no way to say what else a task allows, so there any set-up counts.
        counts = not (self.departures and self.lesson.markup)
        unmet = self.outcome is None or (self.outcome == OWN_SET_UP and not self.departures)
        # A goal may hold before the page has worked out the numbers that the closing words quote.
        unmet = unmet or (self._outcome_lacks_numbers and self._met_with is self._store.lab)
        # In the middle of a drag, a value is only passing through.
        judging = bool(step.goal) and unmet and counts and not (self.preparing or self._store.in_gesture)
        if judging and self._holds(step.goal):
            self.outcome = OWN_SET_UP if self.departures else self.fill(step.done)
            self._outcome_lacks_numbers = not self._can_fill(step.done)
            self._met_with, judging = self._store.lab, False
            if self._trainer.busy:
                self._trainer.hold()
        trained = training_conditions(step)
        others = {name: wanted for name, wanted in step.goal.items() if name not in trained}
        if judging and trained and self._holds(others):
            probe = self.value("probe_x") if any(name.startswith("probe_") for name in trained) else None
            self._trainer.pause_at(TrainingGoal(trained, self._store.experiment, probe))
        else:
            self._trainer.pause_at(None)

    def _end_step(self) -> None:
        # Training that is cut short here must not count as the step's set-up, done.
        self._acting = True
        self._trainer.pause()
        self._trainer.pause_at(None)
        self._stage.direct_attention(None)
        if self.lesson is not None:
            visit = _Visit(
                self._store.work,
                self.chosen_answer,
                self.outcome,
                self._opening,
                self.preparing,
                self._set_up,
                self._met_with,
            )
            self._visits[self.lesson.title][1][self.index] = visit

    def _forget(self, lesson: Lesson) -> None:
        for visit in self._visits.get(lesson.title, (lesson, {}))[1].values():
            visit.work.undo_stack.deleteLater()
        self._visits[lesson.title] = lesson, {}
        self.typed.forget(lesson)

    def _begin_step(self, lesson: Lesson, index: int) -> None:
        self.lesson, self.index, self.chosen_answer, self.outcome = lesson, index, None, None
        self._credited = self.finished = False
        remember_place(lesson, index)
        fresh = self._store.new_work(starting_lab(lesson, self.step))
        self._store.switch_to(fresh)
        # Also on a return: it arranges the page, and whatever else its presses do happens to `fresh` alone.
        self._prepare()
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
        self._set_up, self._met_with = visit.set_up, visit.met_with
        self._do(Doing(train=self.step.train if visit.preparing else 0), showing=False)

    def _prepare(self, then: Doing | None = None) -> None:
        step = self.step
        self._acting, self.preparing, self._afterwards, self._opening = True, True, then, None
        self._trainer.pause_at(None)
        self._stage.direct_attention(None)
        self._stage.begin_step(step)
        self._do(Doing(press=step.press, probe=step.probe, train=step.train), showing=False)
        self._set_up = self._set_up_from(self._store.lab)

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
