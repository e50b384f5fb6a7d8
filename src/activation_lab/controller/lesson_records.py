"""A student's progress through the lessons, kept with the preferences."""

import hashlib
import json
import secrets
from dataclasses import replace
from functools import cache

import msgspec

from activation_lab.assets import resource
from activation_lab.model.lessons.course import Record, numbered_record, step_keys
from activation_lab.model.lessons.lesson import Lesson

from .paths import preferences

_STUDENT, _LAST = "lessons/student", "lessons/last"


def record_of(lesson: Lesson) -> Record:
    try:
        return msgspec.json.decode(str(preferences().value(_key(lesson, "record"), "")), type=Record)
    except msgspec.DecodeError:
        return _record_from_0_1(lesson)


def steps_done(lesson: Lesson) -> int:
    return record_of(lesson).steps_done(lesson)


def remember_place(lesson: Lesson, index: int) -> None:
    preferences().setValue(_LAST, lesson.title)
    _save(lesson, replace(record_of(lesson), at=step_keys(lesson)[index]))


def remember_done(lesson: Lesson, index: int) -> None:
    record = record_of(lesson)
    record = replace(record, done=record.done | {step_keys(lesson)[index]})
    _save(lesson, replace(record, finished=record.finished or record.complete(lesson)))


def last_opened() -> str:
    return str(preferences().value(_LAST, ""))


def student() -> str:
    """Random, made once, and used only to shuffle answers."""
    if not preferences().contains(_STUDENT):
        preferences().setValue(_STUDENT, secrets.token_hex(8))
    return str(preferences().value(_STUDENT))


def _key(lesson: Lesson, what: str) -> str:
    return f"lessons/{hashlib.sha256(lesson.title.encode()).hexdigest()[:16]}-{what}"


def _save(lesson: Lesson, record: Record) -> None:
    preferences().setValue(_key(lesson, "record"), msgspec.json.encode(record).decode())


def _record_from_0_1(lesson: Lesson) -> Record:
    """Of a teacher's file, only one that is still in the first format can have the steps that it had then."""
    stored = (str(preferences().value(_key(lesson, what), "")) for what in ("done", "at"))
    done, at = (int(each) if each.isdecimal() else None for each in stored)
    if at is None and done is None:
        return Record()
    keys = _steps_in_0_1().get(lesson.title, step_keys(lesson) if lesson.version == 1 else [])
    return numbered_record(keys, done or 0, at or 0)


@cache
def _steps_in_0_1() -> dict[str, list[str]]:
    return dict(json.loads(resource("lessons", "steps-in-0.1.json").read_bytes()))
