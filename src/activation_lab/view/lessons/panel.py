"""The panel that shows a lesson's current step: at the side or, on a narrow screen, across the top."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.course import following
from activation_lab.model.lessons.departures import describe
from activation_lab.model.lessons.lesson import Doing, Lesson
from activation_lab.view.lessons.assignment.typed_question import TypedQuestion
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import (
    STRETCH,
    Button,
    Card,
    boxed,
    column,
    explain,
    frame,
    label,
    row,
    set_kind,
)
from activation_lab.view.widgets.maths import Maths

from .choices import Choices
from .fitted import Fitted
from .prose import Prose, TintedProse
from .recap import WhatNext

_WIDTH, _HEIGHT_ACROSS = 268, 178
_UNLIMITED = 2**24 - 1
_FEEDBACK_SHARE = 0.5


class LessonPanel(Card):
    """The step's words may scroll, but the task and its outcome keep their room."""

    def __init__(self, player: LessonPlayer, start: Callable[[Lesson], None], show_map: Callable[[], object]) -> None:
        super().__init__()
        self._player, self._start = player, start
        self._shown = self._across = False
        self.setObjectName("lesson-panel")
        self._place, self._lesson_title = label(kind="section"), Prose("muted")
        self.title, self.text, self._maths = Prose("headline"), Prose(), Maths(34)
        self._words = Fitted(told := column(self.title, self.text, self._maths))
        self.question, self.choices = Prose("title"), Choices(player)
        self.typed = TypedQuestion(player)
        self._asked = boxed(column(self.question, self.choices, self.typed))
        self._beside = Fitted(beside := column())
        self._homes = told, beside
        self.reset_step = Button(
            "Reset step", "Bring back this step’s set-up. Undo brings yours back.", player.reset_step, "link"
        )
        self.changed, self.task, self.outcome = (
            TintedProse("warning", self.reset_step),
            TintedProse("info"),
            TintedProse("good"),
        )
        self.what_next = WhatNext(player, show_map)
        self._feedback = Fitted(column(self.changed, self.task, self.outcome, self.what_next, spacing=4))
        self.show_me = Button("Show me", "Let the app do this step.", player.show_me)
        self.back = Button("Back", "Go to the step before.", self.go_back)
        self.next = Button("Next", "", self._go_on, "primary")
        self.restart = Button("Restart", "Start this lesson afresh, from its first step.", player.restart, "link")
        self.leave = Button(
            "Leave the lesson", "Leave the lesson, and bring back your own work.", player.leave, "icon", "close"
        )
        for name in ("show_me", "back", "next", "restart", "leave", "reset_step"):
            getattr(self, name).setObjectName(f"lesson-{name.replace('_', '-')}-button")
        self._columns = column(self._words, STRETCH), column(self._beside, STRETCH)
        self._second = boxed(self._columns[1])
        self._second.hide()
        body = row(boxed(self._columns[0]), self._second, spacing=20)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        self._buttons = boxed(row(self.back, self.show_me, self.next, spacing=5))
        self._heading = boxed(column(self._lesson_title, frame("rule"), spacing=3))
        self._top = row(self._place, STRETCH, self.restart, self.leave, spacing=2)
        self._layout = column(self._top, self._heading, body, self._buttons, spacing=4, margins=(12, 8))
        self._layout.setStretch(2, 1)
        self.setLayout(self._layout)
        self._arrange()
        self._clicker = [
            QShortcut(QKeySequence(key), self, run) for key, run in (("PgDown", self.advance), ("PgUp", self.go_back))
        ]
        look().changed.connect(self._arm_clicker)
        self._arm_clicker()
        player.step_changed.connect(self._begin_step)
        player.updated.connect(self._refresh)

    def lay_out(self, across: bool) -> None:
        scale = look().theme.scale
        if across:
            self.setMinimumWidth(0)
            self.setMaximumWidth(_UNLIMITED)
            self.setFixedHeight(round(_HEIGHT_ACROSS * scale))
        else:
            self.setMinimumHeight(0)
            self.setMaximumHeight(_UNLIMITED)
            self.setFixedWidth(round(_WIDTH * scale))
        if across != self._across:
            self._across = across
            self._heading.setVisible(not across)
            self._second.setVisible(across)
            (self._layout if across else self._top).removeWidget(self._buttons)
            (self._top if across else self._layout).insertWidget(2 if across else -1, self._buttons)
            _put(self.title, self._top if across else self._homes[0], int(across))
            self._top.setStretchFactor(self.title, 1)
            self.title.setIndent(round(12 * scale) if across else 0)
            self.title.setAlignment(Qt.AlignmentFlag.AlignVCenter)
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._feedback.assured = round(self.height() * _FEEDBACK_SHARE)
        self._feedback.updateGeometry()

    def _arrange(self) -> None:
        """Across the top, a question has the second column to itself."""
        player = self._player
        asking = player.lesson is not None and bool(player.step.question) and not player.finished
        _put(self._asked, self._homes[self._across], -1)
        _put(self._feedback, self._columns[self._across and not asking], 1)
        self._asked.setVisible(asking)
        self._beside.setVisible(asking)

    def _arm_clicker(self) -> None:
        """Only while presenting: otherwise these keys move a slider or a list."""
        for shortcut in self._clicker:
            shortcut.setEnabled(look().scale != 1)

    def go_back(self) -> None:
        player = self._player
        if player.index or player.finished:
            player.go(player.index if player.finished else player.index - 1)

    def advance(self) -> None:
        """For a clicker: an unfinished step is shown being done, and the next press moves on."""
        if self._player.met or self._player.finished or self._shown or not self.show_me.isEnabled():
            self._go_on()
        else:
            self._shown = True
            self._player.show_me()

    def _go_on(self) -> None:
        player, lesson = self._player, self._player.lesson
        assert lesson is not None
        if player.index + 1 < len(lesson.step):
            player.go(player.index + 1)
        elif not player.finished:
            player.finish()
            self._words.verticalScrollBar().setValue(0)
        elif after := following(built_in_lessons(), lesson):
            self._start(after)
        else:
            player.leave()

    def _begin_step(self) -> None:
        player, lesson = self._player, self._player.lesson
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        step, self._shown = player.step, False
        self._lesson_title.say(lesson.title)
        self._maths.set_latex(step.maths)
        self.choices.begin_step()
        self.show_me.setEnabled(bool(step.question) or step.show_me != Doing())
        for area in (self._words, self._beside, self._feedback):
            area.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        player, lesson = self._player, self._player.lesson
        if lesson is None:
            return
        self._arrange()
        self._maths.setVisible(bool(player.step.maths) and not player.finished)
        self.show_me.setVisible(not player.finished)
        self.what_next.setVisible(player.finished)
        self.back.setEnabled(player.index > 0 or player.finished)
        set_kind(self.next, "primary" if player.met or player.finished else "")
        if player.finished:
            self._show_recap(lesson)
        else:
            self._show_step(lesson)

    def _show_step(self, lesson: Lesson) -> None:
        player, step, markup = self._player, self._player.step, lesson.markup
        self._place.setText(f"STEP {player.index + 1} OF {len(lesson.step)}")
        self.title.say(step.title)
        self.text.say(player.text, markup)
        self.question.say(player.fill(step.question), markup)
        self.choices.setVisible(bool(step.answer))
        self.choices.refresh()
        if player.index + 1 < len(lesson.step):
            self._name_next("Next", "Go on. You may skip a step.")
        else:
            self._name_next("Finish", "Go on to the lesson’s recap.")
        self.changed.say(self._warning())
        # Where room is short, the latest news takes the task's place.
        superseded = (player.outcome is not None and bool(step.question)) or (self._across and bool(player.departures))
        if not step.task or (step.answer and not player.answered) or superseded:
            self.task.say("")
        elif player.preparing:
            self.task.say("Setting up…")
        else:
            self.task.say(player.fill(step.task), markup, "Try it:")
        if player.outcome is None or (self._across and player.departures and markup):
            self.outcome.say("")
        elif player.outcome_is_past and player.outcome:
            self.outcome.say(player.outcome, markup, "✓ Earlier, when you met the goal:")
        else:
            self.outcome.say(player.outcome or "Done.", markup, "✓")

    def _warning(self) -> str:
        player = self._player
        if not player.departures:
            return ""
        waits = player.markup and bool(player.step.goal) and player.outcome is None
        consequence = "may not hold, and its goal will not count" if waits else "may no longer hold"
        return f"{describe(player.departures)}, so this step’s words {consequence}."

    def _show_recap(self, lesson: Lesson) -> None:
        self._place.setText("END OF LESSON")
        self.title.say("Recap")
        titles = "\n".join(f"{number}. {step.title}" for number, step in enumerate(lesson.step, start=1))
        self.text.say(lesson.recap or f"{lesson.summary}\n\n{titles}".strip(), lesson.markup and bool(lesson.recap))
        for note in (self.changed, self.task, self.outcome):
            note.say("")
        self.what_next.refresh()
        if following(built_in_lessons(), lesson):
            self._name_next("Next lesson", "Start the next lesson of the course.")
        else:
            self._name_next("Leave", "Leave the lesson, and bring back your own work.")

    def _name_next(self, text: str, tooltip: str) -> None:
        self.next.setText(text)
        explain(self.next, text, tooltip)


def _put(widget: QWidget, layout: QBoxLayout, place: int) -> None:
    if layout.indexOf(widget) < 0:
        layout.insertWidget(place, widget)
