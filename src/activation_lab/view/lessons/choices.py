"""A question's answers to choose from, in the student's own order, and their explanations."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.view.widgets.basics import column, explain, row, scroll_to_once_settled

from .prose import Prose, TintedProse

_MOST_ANSWERS = 6


class AnswerButton(QPushButton):
    """A button whose text wraps."""

    def __init__(self, choose: Callable[[], None]) -> None:
        super().__init__()
        self.setCheckable(True)
        self.words = Prose()
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(self.words, margins=(9, 5)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: choose())

    def offer(self, text: str, markup: bool) -> None:
        self.words.say(text, markup)
        explain(self, self.words.sentence(), "Choose this answer.")


class Choices(QWidget):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player = player
        self.answers = [AnswerButton(partial(player.choose, index)) for index in range(_MOST_ANSWERS)]
        """In the lesson file's order."""
        self.wrong, self.right = TintedProse("warning"), TintedProse("good")
        self._column = column(*self.answers, self.wrong, self.right, spacing=4)
        self.setLayout(self._column)

    def begin_step(self) -> None:
        player = self._player
        buttons = [self.answers[index] for index in player.answer_order]
        for button, answer in zip(self.answers, player.step.answer, strict=False):
            button.offer(answer.text, player.markup)
        for place, button in enumerate(buttons):
            self._column.removeWidget(button)
            self._column.insertWidget(place, button)
        for first, second in pairwise(buttons):
            self.setTabOrder(first, second)

    def refresh(self) -> None:
        player, answers = self._player, self._player.step.answer
        chosen, right = player.chosen_answer, player.right_answer
        explained = chosen is not None and right is not None
        for index, button in enumerate(self.answers):
            # The explanations name the answers, and take their room.
            button.setVisible(index < len(answers) and not explained)
            button.setChecked(index == chosen)
        if chosen is None or right is None:
            self.wrong.say("")
            self.right.say("")
            return
        if self.right.isHidden():
            scroll_to_once_settled(self.right)
        if answers[chosen].right:
            self.wrong.say("")
            self.right.say(self._explanation("Correct:", chosen), player.markup)
        else:
            self.wrong.say(self._explanation("Not quite:", chosen), player.markup)
            self.right.say(self._explanation("The answer is", right), player.markup)

    def _explanation(self, opening: str, index: int) -> str:
        answer = self._player.step.answer[index]
        return f"{opening} “{answer.text.strip().removesuffix('.')}”. {self._player.fill(answer.why)}".strip()
