"""Checks the built-in lessons, which are data files."""

from activation_lab.files.lesson_file import built_in_lessons, check

from .harness import require

_FEWEST_LESSONS = 12


def lessons_load() -> None:
    lessons = built_in_lessons()
    require(len(lessons) >= _FEWEST_LESSONS, f"only {len(lessons)} lessons were found")
    for lesson in lessons:
        check(lesson)
