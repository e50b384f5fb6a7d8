"""A student at work on a handout. Nothing here knows an answer, and everything is kept as it is done."""

import math
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from activation_lab.controller.lesson_player import Stage, named_value
from activation_lab.controller.store import Store
from activation_lab.controller.training.trainer import Trainer
from activation_lab.controller.work import Work
from activation_lab.core.errors import InputError
from activation_lab.files.assignments.hand_in import HandIn, Response, StoredState, check_destination, write_hand_in
from activation_lab.files.assignments.handout import fingerprint
from activation_lab.files.lesson_file import starting_lab
from activation_lab.files.lesson_replay import StepState, untrained_start
from activation_lab.model.lessons.assignment import LONGEST_TEXT, for_student, objection
from activation_lab.model.lessons.lesson import Lesson, Step, quoted, with_numbers

from . import drafts

_SAVE_MS, _SAVE_WHILE_TRAINING_MS = 500, 5000


class Sitting(QObject):
    step_changed = Signal()
    updated = Signal()

    def __init__(self, handout: Lesson, work: HandIn, store: Store, trainer: Trainer, stage: Stage) -> None:
        super().__init__(store)
        self.lesson, self.student = for_student(handout, work.student), work.student
        self.responses = list(work.steps)
        self.index = max((index for index, each in enumerate(work.steps) if each.answer or each.tried), default=0)
        self.preparing, self.trouble = False, ""
        self._work = replace(work, handout=fingerprint(handout))
        self._store, self._trainer, self._stage = store, trainer, stage
        self._start = untrained_start(self.lesson, self.step)
        self._acting, self._seen = True, StepState(self.step.page, self._start)
        self._shown: Work | None = None
        self._answered_on: StepState | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        for signal in (store.changed, store.progressed, trainer.state_changed):
            signal.connect(self.follow)

    @property
    def step(self) -> Step:
        return self.lesson.step[self.index]

    @property
    def response(self) -> Response:
        return self.responses[self.index]

    @property
    def text(self) -> str:
        return self.response.opening or self.fill(self.step.text)

    @property
    def objection(self) -> str:
        return "" if self.preparing else objection(self.step, self._start, self._store.lab)

    def fill(self, words: str) -> str:
        return with_numbers(words, self._value, self.lesson.markup)

    def begin(self, undo_to: StepState | None = None) -> None:
        step, table = self.step, starting_lab(self.lesson, self.step).experiment.table
        self._acting, self._answered_on, self._start = True, None, untrained_start(self.lesson, step)
        stored = None
        try:
            stored = self.response.state and self.response.state.opened(step.page, table)
        except InputError as error:
            self.trouble = f"{error} The step has started afresh."
        self._stage.direct_attention(None)
        self._show(StepState(step.page, starting_lab(self.lesson, step)))
        self._stage.begin_step(step)
        # Answers can be changed until the work is handed in, so one step's advice could give away another's.
        self._stage.withhold_advice(True)
        for control in step.press:
            if not (stored and control == "race"):
                self._stage.press(control)
        if stored:
            self._show(stored)
            if stored.raced or "race" in step.press:
                self._stage.press("race")
        self._store.undo_stack.clear()
        if undo_to:
            fresh = self._store.lab
            self._show(undo_to)
            self._store.change(lambda _: fresh, "reset the step")
        if (probe := stored.probe if stored else step.probe) is not None:
            self._stage.set_probe(probe)
        progress = self._store.lab.progress
        self.preparing = progress.epoch < step.train and not (progress.diverged or (stored and self.response.tried))
        if self.preparing:
            self._trainer.play(step.train, math.inf)
        self._stage.direct_attention(step)
        self._acting, self._seen = False, self._now(raced=bool(stored and stored.raced))
        self.step_changed.emit()
        self.follow()

    def go(self, index: int) -> None:
        self._end_step()
        self.index = index
        self.begin()

    def reset_step(self) -> None:
        """The answer stays, and Undo brings back the run."""
        self._end_step()
        then = self.response.state_when_answered or (self.response.state if self.response.answer else None)
        self._respond(state=None, state_when_answered=then if self.step.number else None, tried=False, opening="")
        self.begin(undo_to=self._seen)

    def answer(self, text: str) -> None:
        self._respond(answer=text, state_when_answered=None)
        self._answered_on = self._seen if self.step.number else None
        self._save_soon()
        self.updated.emit()

    def follow(self) -> None:
        if self._acting:
            return
        before, now = self._seen, self._now()
        if before.raced and before.lab.experiment == now.lab.experiment:
            now = self._now(raced=True)
        if (now.lab, now.probe, now.raced) != (before.lab, before.probe, before.raced):
            self._seen = now
            by_the_step = self.preparing or (now.lab is before.lab and "race" in self.step.press)
            self._respond(tried=self.response.tried or not (by_the_step or _same_run(before, now)))
            self._save_soon()
        self.preparing = self.preparing and self._trainer.running
        numbers = [self._value(name) for name in quoted(self.step.text, self.lesson.markup)]
        if self.step.task and numbers and None not in numbers and not (self.preparing or self.response.opening):
            self._respond(opening=self.fill(self.step.text)[:LONGEST_TEXT])
        self.updated.emit()

    def keep(self) -> None:
        """Write the draft. If that fails the student is told, and can still save a hand-in."""
        self._timer.stop()
        try:
            drafts.save(self._collected(), durable=not self._trainer.running)
            self.trouble = ""
        except InputError as error:
            self.trouble = f"Your work is not being kept, so save a hand-in before you quit. {error}"
        self.updated.emit()

    def pause(self) -> None:
        """And bring `responses` up to date."""
        if not self.preparing:
            self._trainer.pause()
        self.keep()

    def save_hand_in(self, path: Path) -> None:
        """Raises InputError."""
        self.pause()
        work = self._collected()
        check_destination(path, work)
        write_hand_in(path, work)

    def close(self) -> None:
        self._end_step()
        self.deleteLater()

    def _end_step(self) -> None:
        preparing = self.preparing
        self._trainer.pause()
        self.preparing = preparing
        self.follow()
        self._acting = True
        self.keep()
        self._stage.direct_attention(None)

    def _show(self, state: StepState) -> None:
        before, self._shown = self._shown, self._store.new_work(state.lab)
        self._store.switch_to(self._shown)
        if before:
            before.undo_stack.deleteLater()

    def _now(self, raced: bool = False) -> StepState:
        page = self.step.page
        live = self._stage.readings() if page in ("workbench", "compare") else {}
        return StepState(page, self._store.lab, live.get("probe_x"), raced or bool(live.get("race_finished")))

    def _value(self, name: str) -> object:
        return named_value(name, self._store, self._stage)

    def _respond(self, **changes: object) -> None:
        self.responses[self.index] = replace(self.response, **changes)

    def _save_soon(self) -> None:
        wait = _SAVE_WHILE_TRAINING_MS if self._trainer.running else _SAVE_MS
        if not 0 <= self._timer.remainingTime() <= wait:
            self._timer.start(wait)

    def _collected(self) -> HandIn:
        table, earlier = self._start.experiment.table, self._answered_on
        before, state = self.response, StoredState.of(self._seen, table)
        then: StoredState | None
        if earlier:
            then = state if earlier is self._seen else StoredState.of(earlier, table)
        else:
            then = before.state_when_answered or (before.state if self.step.number and before.answer else None)
        self._respond(state=state, state_when_answered=None if then == state else then)
        saved = datetime.now(UTC).isoformat(timespec="milliseconds").removesuffix("+00:00")
        return replace(self._work, saved=saved, steps=tuple(self.responses))


def _same_run(first: StepState, second: StepState) -> bool:
    """A late report on the same network is not the student's doing."""
    one, other = first.lab, second.lab
    return (
        (one.experiment, one.progress.epoch) == (other.experiment, other.progress.epoch)
        and (first.probe, first.raced) == (second.probe, second.raced)
        and bool((one.progress.parameters == other.progress.parameters).all())
    )
