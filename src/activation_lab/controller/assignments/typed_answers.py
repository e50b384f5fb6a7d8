"""The answers to a lesson's numeric and free-text questions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from activation_lab.core.errors import InputError
from activation_lab.core.text.typed_number import read_answer, show_answer
from activation_lab.model.lessons.assignment import is_close
from activation_lab.model.lessons.lesson import Lesson, NumberAnswer

if TYPE_CHECKING:
    from activation_lab.controller.lesson_player import LessonPlayer


@dataclass
class TypedAnswer:
    text: str = ""
    accepted: bool = False
    revealed: bool = False
    verdict: str = ""


class TypedAnswers:
    def __init__(self, player: "LessonPlayer") -> None:
        self._player = player
        self._answers: dict[str, dict[int, TypedAnswer]] = {}

    @property
    def current(self) -> TypedAnswer:
        assert self._player.lesson is not None
        return self._answers.setdefault(self._player.lesson.title, {}).setdefault(self._player.index, TypedAnswer())

    @property
    def asked(self) -> bool:
        return self._player.step.number is not None or self._player.step.free_text

    @property
    def settled(self) -> bool:
        return not self.asked or self.current.accepted or self.current.revealed

    @property
    def verdict(self) -> str:
        """A revealed reading follows the run, which Show me may still be training."""
        player, answer = self._player, self.current
        if not answer.revealed:
            return answer.verdict
        number = player.step.number
        value = self._expected(number) if number else None
        shown = f"The answer is {show_answer(value, number.percent, 3)}." if number and value is not None else ""
        return f"{shown} {player.fill(player.step.why)}".strip()

    def edit(self, text: str) -> None:
        self.current.text, self.current.verdict, self.current.accepted = text, "", False
        self._player.check()

    def submit(self) -> None:
        answer, step = self.current, self._player.step
        answer.revealed, why = False, self._player.fill(step.why)
        try:
            answer.accepted = self._is_right(step.number, answer.text) if step.number else bool(answer.text.strip())
        except InputError as error:
            answer.accepted, answer.verdict = False, str(error)
        else:
            if step.number:
                answer.verdict = f"Correct. {why}" if answer.accepted else "Not quite. Try again, or press Show me."
            elif answer.accepted:
                answer.verdict = f"Compare yours with this: {why}" if why else "Noted."
            else:
                answer.verdict = "Write your answer first."
        self._player.check()

    def reveal(self) -> None:
        self.current.revealed = True

    def forget(self, lesson: Lesson) -> None:
        self._answers.pop(lesson.title, None)

    def _expected(self, number: NumberAnswer) -> float | None:
        value = self._player.value(number.reading) if number.reading else number.answer
        return value if isinstance(value, int | float) else None

    def _is_right(self, number: NumberAnswer, text: str) -> bool:
        if not text.strip():
            raise InputError("Type a number first.")
        given, expected = read_answer(text, number.percent), self._expected(number)
        if expected is None:
            raise InputError("The run does not have this number yet.")
        return is_close(number, given, expected)
