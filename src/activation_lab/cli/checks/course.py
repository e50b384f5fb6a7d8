"""Checks the built-in lessons and the example assignment, which are data files."""

import csv
from pathlib import Path

from activation_lab.assets import resource
from activation_lab.files.assignments.hand_in import write_hand_in
from activation_lab.files.assignments.handout import EXAMPLE, read_key
from activation_lab.files.assignments.model_hand_in import model_hand_in
from activation_lab.files.lesson_file import built_in_lessons, check, read_lesson

from .harness import output_of, require

_FEWEST_LESSONS = 12


def lessons_load() -> None:
    lessons = built_in_lessons()
    require(len(lessons) >= _FEWEST_LESSONS, f"only {len(lessons)} lessons were found")
    for lesson in lessons:
        check(lesson)


def assignment_is_marked() -> None:
    key = resource(*EXAMPLE)
    output_of("lesson", "handout", str(key), "-o", "handout.toml")
    require(read_lesson("handout.toml").handout, "the handout does not open as one")
    Path("hand-ins").mkdir()
    write_hand_in(Path("hand-ins", "zoë.handin"), model_hand_in(read_key(key), "Zoë"))
    (row,) = csv.DictReader(output_of("lesson", "mark", str(key), "hand-ins").splitlines())
    earned = float(row["Total"]) + float(row["Left to mark"])
    require((row["Student"], earned) == ("Zoë", float(row["Out of"])), "the model answers did not earn every point")
