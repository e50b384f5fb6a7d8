"""The panel that shows a handout's current step."""

from collections.abc import Callable
from functools import partial

from activation_lab.controller.assignments.sitting import Sitting
from activation_lab.core.text.numbers import show
from activation_lab.files.assignments.to_do import still_to_do
from activation_lab.model.lessons.assignment import items, task_points
from activation_lab.view.lessons.choices import AnswerButton
from activation_lab.view.lessons.prose import Prose, TintedProse
from activation_lab.view.widgets.basics import STRETCH, Button, Card, column, frame, label, row, scrolling
from activation_lab.view.widgets.maths import Maths
from activation_lab.view.widgets.messages import Banner

from .answer_field import AnswerField

_TASK_RULE = "What counts is the state in which you leave this step."
_WIDTH, _MOST_ANSWERS = 268, 6


def _worth(points: float) -> str:
    return f" ({show(points, 6)}\N{NO-BREAK SPACE}{'point' if points == 1 else 'points'})" if points else ""


class HandoutPanel(Card):
    def __init__(self, sitting: Sitting, hand_in: Callable[[], object], leave: Callable[[], object]) -> None:
        super().__init__(_WIDTH)
        self._sitting = sitting
        self.setObjectName("handout-panel")
        self._place, self._heading = label(kind="section"), Prose("muted")
        self.title, self.text, self.question = Prose("headline"), Prose(), Prose("title")
        self._maths, self.field = Maths(34), AnswerField("handout")
        self.answers = [AnswerButton(partial(self._choose, index)) for index in range(_MOST_ANSWERS)]
        self.task, self.warning, self.saved = TintedProse("info"), Banner("warning"), Banner("good")
        self._task_rule = Prose("muted")
        self.progress = Prose("muted")
        self.back = Button("Back", "Go to the step before.", lambda: sitting.go(sitting.index - 1))
        self.next = Button("Next", "Go on. You can come back.", lambda: sitting.go(sitting.index + 1))
        self.hand_in = Button("Hand in…", "Save the file that you give to your teacher.", hand_in)
        self.reset = Button("Reset step", "Set this step up afresh. Your answer stays.", sitting.reset_step, "link")
        self.leave = Button("Leave", "Leave the assignment. Your work on it is kept.", leave, "icon", "close")
        for name in ("back", "next", "hand_in", "reset", "leave"):
            getattr(self, name).setObjectName(f"handout-{name.replace('_', '-')}-button")
        asked = self.question, column(*self.answers, spacing=4), self.field, self.task, self._task_rule
        self._page = scrolling(column(self.title, self.text, self._maths, *asked, STRETCH))
        top = row(self._place, STRETCH, self.reset, self.leave, spacing=2)
        buttons = row(self.back, self.next, self.hand_in, spacing=5)
        foot = self.warning, self.saved, self.progress, buttons
        layout = column(top, self._heading, frame("rule"), self._page, *foot, spacing=4, margins=(12, 8))
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.field.edited.connect(self._answer)
        sitting.step_changed.connect(self._begin_step)
        sitting.updated.connect(self._refresh)

    def _choose(self, index: int) -> None:
        self._answer(self._sitting.step.answer[index].text)

    def _answer(self, text: str) -> None:
        self.saved.say("")
        self._sitting.answer(text)

    def _begin_step(self) -> None:
        sitting = self._sitting
        step, count = sitting.step, len(sitting.lesson.step)
        self._place.setText(f"STEP {sitting.index + 1} OF {count}")
        self._heading.say(f"{sitting.lesson.title} · {sitting.student}")
        self.title.say(step.title)
        self._maths.set_latex(step.maths)
        self._maths.setVisible(bool(step.maths))
        self._task_rule.say(_TASK_RULE if step.task and task_points(step) else "")
        for index, button in enumerate(self.answers):
            button.setVisible(index < len(step.answer))
        self.field.ask(step, sitting.response.answer)
        self.back.setEnabled(sitting.index > 0)
        self.next.setEnabled(sitting.index + 1 < count)
        self.saved.say("")
        self._page.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        sitting, step = self._sitting, self._sitting.step
        markup = sitting.lesson.markup
        self.text.say(sitting.text, markup)
        self.question.say(step.question and sitting.fill(step.question) + _worth(step.points), markup)
        for button, answer in zip(self.answers, step.answer, strict=False):
            chosen = answer.text == sitting.response.answer
            button.offer(f"{'●' if chosen else '○'} {answer.text}", markup)
            button.setChecked(chosen)
        task = f"Task: {sitting.fill(step.task)}{_worth(task_points(step))}" if step.task else ""
        self.task.say("Setting up…" if sitting.preparing else task, markup)
        objection = sitting.objection and f"{sitting.objection} This run would earn no points: press Reset step."
        self.warning.say(sitting.trouble or objection)
        total = len(items(sitting.lesson))
        self.progress.say(f"{total - len(still_to_do(sitting.lesson, sitting.responses))} of {total} attempted.")
