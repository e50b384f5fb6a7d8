"""What follows a lesson's recap: the steps that are left, and the offer of the next lesson."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from activation_lab.controller.lesson_player import LessonPlayer
from activation_lab.controller.lesson_records import record_of
from activation_lab.core.text.grammar import listed
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.course import following
from activation_lab.view.widgets.basics import Button, column

from .prose import TintedProse


class WhatNext(QWidget):
    def __init__(self, player: LessonPlayer, show_map: Callable[[], object]) -> None:
        super().__init__()
        self._player = player
        self.return_to = Button("Go back and do it", "Go to the first step that is not done.", self._return, "link")
        self.skipped = TintedProse("warning", self.return_to)
        self.map = Button("Course map", "See all the lessons, and how far you have got.", show_map, "link")
        self.offer = TintedProse("info", self.map)
        self.setLayout(column(self.skipped, self.offer))

    def refresh(self) -> None:
        lesson, course = self._player.lesson, built_in_lessons()
        assert lesson is not None
        left = [str(index + 1) for index in record_of(lesson).left(lesson)]
        steps = f"Step {left[0]} is" if len(left) == 1 else f"Steps {listed(left)} are"
        self.skipped.say(f"{steps} not done yet." if left else "")
        self.return_to.setText(f"Go to step {left[0]}" if left else "")
        if after := following(course, lesson):
            self.offer.say(f"Next is lesson {course.index(after) + 1}, “{after.title}”. {after.summary}")
        else:
            self.offer.say("That was the last lesson of the course." if lesson in course else "")

    def _return(self) -> None:
        lesson = self._player.lesson
        assert lesson is not None
        self._player.go(record_of(lesson).left(lesson)[0])
