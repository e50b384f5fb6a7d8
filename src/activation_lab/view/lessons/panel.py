"""The panel that shows a lesson's current step: at the side or, on a narrow screen, across the top."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLabel, QPushButton, QSizePolicy

from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.model.lesson import Doing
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
    scroll_to_once_settled,
    scrolling,
    set_kind,
    unsized,
)
from activation_lab.view.widgets.maths import Maths
from activation_lab.view.widgets.messages import Banner

from .assignment.typed_question import TypedQuestion

_MOST_ANSWERS = 6
_WIDTH, _HEIGHT_ACROSS = 268, 178
_UNLIMITED = 2**24 - 1


class _AnswerButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, choose: Callable[[], None]) -> None:
        super().__init__()
        self.setCheckable(True)
        self.words = label(wrap=True)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        unsized(self.words)
        self.setLayout(row(self.words, margins=(9, 5)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: choose())

    def offer(self, text: str) -> None:
        self.words.setText(text)
        explain(self, text, "Choose this answer.")


def _paragraph(kind: str = "") -> QLabel:
    made = label(kind=kind, wrap=True)
    unsized(made)
    return made


class LessonPanel(Card):
    def __init__(self, player: LessonPlayer, finish: Callable[[], None]) -> None:
        super().__init__()
        self._player, self._finish = player, finish
        self._shown, self._said = False, ("", False)
        self.setObjectName("lesson-panel")
        self._place, self._lesson_title = label(kind="section"), _paragraph("muted")
        self.title, self.text, self.question = _paragraph("headline"), _paragraph(), _paragraph("title")
        self._maths = Maths(34)
        self.answers = [_AnswerButton(partial(player.choose, index)) for index in range(_MOST_ANSWERS)]
        self.wrong, self.right, self.task, self.outcome = (
            Banner("warning"),
            Banner("good"),
            Banner("info"),
            Banner("good"),
        )
        self.show_me = Button("Show me", "Let the app do this step.", player.show_me)
        self.back = Button("Back", "Go to the step before.", self.go_back)
        self.next = Button("Next", "Go on. You may skip a step.", self._go_on, "primary")
        self.restart = Button("Restart", "Start this lesson afresh, from its first step.", player.restart, "link")
        self.leave = Button(
            "Leave the lesson", "Leave the lesson, and bring back your own work.", player.leave, "icon", "close"
        )
        for name in ("show_me", "back", "next", "restart", "leave"):
            getattr(self, name).setObjectName(f"lesson-{name.replace('_', '-')}-button")
        self._feedback = boxed(column(self.wrong, self.task, self.outcome))
        self._told = column(self.title, self.text, self._maths, STRETCH)
        self.typed = TypedQuestion(player)
        self._asked = column(
            self.question, column(*self.answers, self.typed, spacing=4), self.right, self._feedback, STRETCH
        )
        self._sheet = column(self._told, self._asked, spacing=4)
        self._page = scrolling(self._sheet)
        self._buttons = boxed(row(self.back, self.show_me, self.next, spacing=5))
        self._heading = boxed(column(self._lesson_title, frame("rule"), spacing=3))
        self._top = row(self._place, STRETCH, self.restart, self.leave, spacing=2)
        self._layout = column(self._top, self._heading, self._page, self._buttons, spacing=4, margins=(12, 8))
        self._layout.setStretch(2, 1)
        self._across = False
        self.setLayout(self._layout)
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
        self._sheet.setStretch(0, int(across))
        self._sheet.setStretch(1, 1)
        if across != self._across:
            self._across = across
            self._heading.setVisible(not across)
            self._sheet.setDirection(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom)
            self._sheet.setSpacing(20 if across else 4)
            (self._layout if across else self._top).removeWidget(self._buttons)
            (self._top if across else self._layout).insertWidget(2 if across else -1, self._buttons)
            self._place_feedback()

    def _place_feedback(self) -> None:
        """Across the top, the answers need a whole column."""
        home = self._told if self._across and self._player.lesson and self._player.step.answer else self._asked
        if home.indexOf(self._feedback) < 0:
            (self._asked if home is self._told else self._told).removeWidget(self._feedback)
            home.insertWidget(home.count() - 1, self._feedback)

    def _arm_clicker(self) -> None:
        """Only while presenting: otherwise these keys move a slider or a list."""
        for shortcut in self._clicker:
            shortcut.setEnabled(look().scale != 1)

    def go_back(self) -> None:
        if self._player.index:
            self._player.go(self._player.index - 1)

    def advance(self) -> None:
        """For a clicker: an unfinished step is shown being done, and the next press moves on."""
        if self._player.met or self._shown or not self.show_me.isEnabled():
            self._go_on()
        else:
            self._shown = True
            self._player.show_me()

    def _go_on(self) -> None:
        player = self._player
        if player.lesson and player.index + 1 < len(player.lesson.step):
            player.go(player.index + 1)
        else:
            self._finish()

    def _begin_step(self) -> None:
        player, lesson = self._player, self._player.lesson
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        step, self._shown = player.step, False
        self._place.setText(f"STEP {player.index + 1} OF {len(lesson.step)}")
        self._lesson_title.setText(lesson.title)
        self.title.setText(step.title)
        self._maths.set_latex(step.maths)
        self._maths.setVisible(bool(step.maths))
        self.back.setEnabled(player.index > 0)
        self.show_me.setEnabled(bool(step.question) or step.show_me != Doing())
        self.next.setText("Next" if player.index + 1 < len(lesson.step) else "Finish")
        self._place_feedback()
        self._page.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        player, step = self._player, self._player.step
        self.text.setText(player.text)
        self.question.setText(player.fill(step.question))
        self.question.setVisible(bool(step.question))
        for index, button in enumerate(self.answers):
            # Once the right answer is found the others fold away, to make room for what comes next.
            button.setVisible(index < len(step.answer) and (not player.answered or index == player.chosen_answer))
            button.setChecked(index == player.chosen_answer)
            if index < len(step.answer):
                button.offer(step.answer[index].text)
        why = "" if player.chosen_answer is None else player.fill(step.answer[player.chosen_answer].why)
        chosen = player.chosen_answer is not None
        self.wrong.say(f"Not quite. {why}" if chosen and not player.answered else "")
        self.right.say(f"Correct. {why}" if chosen and player.answered else "")
        asked = bool(step.task) and (player.chosen_answer is not None or not step.answer)
        if self._across and step.answer and player.outcome is not None:
            asked = False  # The outcome needs its place.
        self.task.say(("Setting up…" if player.preparing else f"Try it: {player.fill(step.task)}") if asked else "")
        if (why, asked) != self._said and why:
            scroll_to_once_settled(self.task if asked else self.right if player.answered else self.wrong)
        self._said = why, asked
        newly_met = player.outcome is not None and self.outcome.isHidden()
        self.outcome.say("" if player.outcome is None else f"✓ {player.outcome or 'Done.'}")
        if newly_met:
            scroll_to_once_settled(self.outcome)
        set_kind(self.next, "primary" if player.met else "")
