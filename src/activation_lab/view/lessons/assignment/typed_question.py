"""A numeric or free-text question in an ordinary lesson, where the answer is checked at once."""

from PySide6.QtWidgets import QWidget

from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.view.lessons.prose import TintedProse
from activation_lab.view.widgets.basics import STRETCH, Button, column, row

from .answer_field import AnswerField


class TypedQuestion(QWidget):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player = player
        self.field = AnswerField("lesson")
        self.check = Button("Check", "Check your answer (Enter, in a number).", player.typed.submit)
        self.check.setObjectName("lesson-check-button")
        self.right, self.wrong = TintedProse("good"), TintedProse("warning")
        self.setLayout(column(self.field, row(STRETCH, self.check), self.right, self.wrong, spacing=4))
        self.field.edited.connect(player.typed.edit)
        self.field.entered.connect(player.typed.submit)
        player.step_changed.connect(self._begin_step)
        player.updated.connect(self._refresh)

    def _begin_step(self) -> None:
        if self._player.lesson is not None:
            self.setVisible(self._player.typed.asked)
            self.field.ask(self._player.step, self._player.typed.current.text)
            self.check.setText("Done" if self._player.step.free_text else "Check")

    def _refresh(self) -> None:
        typed = self._player.typed
        verdict = typed.verdict if typed.asked else ""
        self.right.say(verdict if typed.settled else "", self._player.markup)
        self.wrong.say("" if typed.settled else verdict)
