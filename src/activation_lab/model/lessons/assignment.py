"""A lesson as an assignment: what earns points, whose data it is, and what a marked run must leave alone."""

import hashlib
import unicodedata
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lab import Lab

from .lesson import Lesson, NumberAnswer, Step

LONGEST_NAME, LONGEST_NUMBER, LONGEST_TEXT = 80, 60, 5000
DATA_SETTINGS = ("dataset", "curve", "samples", "noise", "train_share", "data_seed")
_USUAL_TOLERANCE = 0.01
Kind = Literal["choice", "number", "text", "task"]


@dataclass(frozen=True)
class Item:
    """A question or a task that is marked."""

    index: int
    step: Step
    kind: Kind
    points: float

    @property
    def name(self) -> str:
        return f"{self.index + 1}. {self.step.title}: {'task' if self.kind == 'task' else 'question'}"


def task_points(step: Step) -> float:
    return step.points if step.task_points is None else step.task_points


def items(lesson: Lesson) -> list[Item]:
    """A handout has no goals, so there a task counts if it has points."""
    found = []
    for index, step in enumerate(lesson.step):
        if step.question:
            kind: Kind = "choice" if step.answer else "number" if step.number else "text"
            found.append(Item(index, step, kind, step.points))
        if step.task and (step.goal or lesson.handout) and task_points(step):
            found.append(Item(index, step, "task", task_points(step)))
    return found


def tolerance(number: NumberAnswer, expected: float) -> float:
    if number.within is None and number.relative is None:
        return _USUAL_TOLERANCE * abs(expected)
    return max(number.within or 0, (number.relative or 0) * abs(expected))


def is_close(number: NumberAnswer, given: float, expected: float) -> bool:
    """With room for the rounding of decimals, so that the very edge of the tolerance is inside it."""
    return abs(given - expected) <= tolerance(number, expected) + 1e-12 * abs(expected)


def checked_name(typed: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(typed.split()))).strip()
    if not any(map(str.isalnum, name)):
        raise InputError("Type your name or student number.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name may have at most {LONGEST_NAME} characters.")
    return name


def student_key(name: str) -> str:
    """The same however the name's letter case and spaces were typed."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return hashlib.sha256(plain.encode()).hexdigest()[:16]


def for_student(lesson: Lesson, name: str) -> Lesson:
    if not lesson.personal_data:
        return lesson
    return replace(lesson, set=lesson.set | {"data_seed": int(student_key(name), 16) % 10**9})


def objection(step: Step, start: Lab, lab: Lab) -> str:
    """Why this run cannot earn the points of a handout's step. Empty if it can."""
    if changed := changed_settings(step.keep or (), start, lab):
        return f"Changed, though the step keeps it fixed: {', '.join(changed)}."
    if step.keep and lab.progress.epoch < step.train and not (step.task or lab.progress.diverged):
        return f"The run is at epoch {lab.progress.epoch}, short of the step’s {step.train}."
    return ""


def changed_settings(keep: tuple[str, ...], start: Lab, lab: Lab) -> list[str]:
    """The labels of those in `keep` that differ from the start, or that were moved in the middle of training."""
    before, now = start.experiment, lab.experiment
    moved = {words.partition(" = ")[0] for _, words in set(lab.progress.marks) - set(start.progress.marks)}
    changed = [
        declaration(key).label
        for key in keep
        if before.value(key) != now.value(key) or (key in SETTINGS and SETTINGS[key].short in moved - {""})
    ]
    same_rows = same_table(before.table_in_use, now.table_in_use) and before.version_1_data == now.version_1_data
    if "dataset" in keep and before.dataset == now.dataset and not same_rows:
        changed.append("the data")
    return changed


def same_table(first: Table | None, second: Table | None) -> bool:
    if first is second or first is None or second is None:
        return first is second
    return (
        np.array_equal(first.points, second.points)
        and np.array_equal(first.targets, second.targets)
        and np.array_equal(np.asarray(first.ranks), np.asarray(second.ranks))
        and (first.classes, first.reach, first.multi_label) == (second.classes, second.reach, second.multi_label)
    )
