"""A student's way through the lessons: what they have done, what comes next, and their order of the answers."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .lesson import Lesson, Step

_REFERS_TO_OTHERS = re.compile(r"\b(?i:the above|of these)\b|\b[A-F] (?:and|or|nor) [A-F]\b")


@dataclass(frozen=True)
class Record:
    """What a student has done of a lesson. Steps go by `step_keys`, so it outlasts a revision of the lesson."""

    done: frozenset[str] = frozenset()
    at: str = ""
    finished: bool = False
    """Every step was done, in this version of the lesson or in an earlier one."""

    def steps_done(self, lesson: Lesson) -> int:
        return len(self.done.intersection(step_keys(lesson)))

    def left(self, lesson: Lesson) -> list[int]:
        return [index for index, key in enumerate(step_keys(lesson)) if key not in self.done]

    def complete(self, lesson: Lesson) -> bool:
        return self.steps_done(lesson) == len(lesson.step)

    def resume_at(self, lesson: Lesson) -> int:
        """Where the student left off; if that step is gone, the first that is not done."""
        keys = step_keys(lesson)
        if self.complete(lesson):
            return 0
        if self.at in keys and not self.finished:
            return keys.index(self.at)
        return self.left(lesson)[0]

    def describe(self, lesson: Lesson) -> str:
        done = self.steps_done(lesson)
        if self.complete(lesson):
            return "✓ Done"
        if self.finished:
            return f"✓ Done, {len(lesson.step) - done} new"
        return f"{done} of {len(lesson.step)}" if done else ""


def step_keys(lesson: Lesson) -> list[str]:
    """A step stays the same step while it keeps its title and asks for the same things."""
    keys: list[str] = []
    for step in lesson.step:
        key = f"{step.title} ({', '.join([*sorted(step.goal), *(['?'] if step.question else [])])})"
        while key in keys:
            key += "+"
        keys.append(key)
    return keys


def numbered_record(keys: Sequence[str], done_bits: int, at: int) -> Record:
    """From progress as version 0.1 kept it: by the steps' places, which had these keys."""
    done = frozenset(key for index, key in enumerate(keys) if done_bits >> index & 1)
    return Record(done, keys[at] if at < len(keys) else "", bool(keys) and len(done) == len(keys))


def chapters(course: Sequence[Lesson]) -> list[tuple[str, list[Lesson]]]:
    """In the course's order. A lesson that names no chapter stays in the one before it."""
    found: list[tuple[str, list[Lesson]]] = []
    for lesson in course:
        if not found or lesson.chapter not in ("", found[-1][0]):
            found.append((lesson.chapter, []))
        found[-1][1].append(lesson)
    return found


def following(course: Sequence[Lesson], lesson: Lesson) -> Lesson | None:
    return course[course.index(lesson) + 1] if lesson in course[:-1] else None


def up_next(course: Sequence[Lesson], records: Mapping[str, Record], last_title: str) -> Lesson | None:
    """The first unfinished lesson from the one last opened onwards, or else before it."""
    last = next((index for index, lesson in enumerate(course) if lesson.title == last_title), 0)
    return next((lesson for lesson in (*course[last:], *course[:last]) if not records[lesson.title].finished), None)


def answer_order(lesson: Lesson, step: Step, student: str) -> list[int]:
    """The answers' indices as this student sees them, every time. "All of the above" keeps them as written."""
    order = list(range(len(step.answer)))
    if not step.shuffle or any(_REFERS_TO_OTHERS.search(answer.text) for answer in step.answer):
        return order
    place = "\n".join([student, lesson.title, step.title, step.question])
    return sorted(order, key=lambda index: hashlib.sha256(f"{place}\n{index}".encode()).digest())
