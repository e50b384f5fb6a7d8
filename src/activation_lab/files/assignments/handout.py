"""The students' copy of a teacher's lesson file."""

import hashlib
import re
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from activation_lab.assets import resource
from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.core.errors import InputError
from activation_lab.files.disk import PathName, as_path, first_bytes, other_kind, protect_inputs, write_atomically
from activation_lab.files.lesson_file import parse_lesson, read_lesson
from activation_lab.files.lesson_replay import StepState, untrained_start
from activation_lab.model.experiment import PARAMETER_PREFIX, SETTINGS, parameter_key
from activation_lab.model.lessons.assignment import DATA_SETTINGS, items, task_points
from activation_lab.model.lessons.lesson import Answer, Doing, Lesson, NumberAnswer, Step

EXAMPLE = ("assignments", "example.toml")
# Only what is named here reaches a handout, so a key that lessons gain later cannot give an answer away.
_LESSON_KEYS = ("title", "version", "summary", "set", "table", "targets", "table_task", "personal_data")
_STEP_KEYS = (
    *("title", "text", "maths", "page", "panels", "set", "press", "probe", "train", "highlight", "hide"),
    *("question", "free_text", "task", "points"),
)


def read_key(name: PathName) -> Lesson:
    key = read_lesson(name)
    if key.handout:
        raise InputError(f"{as_path(name).name} is a handout, which holds no answers. Use the teacher’s file.")
    return key


def handout_of(key: Lesson) -> Lesson:
    if not items(key):
        raise InputError(f"“{key.title}” has no question and no task with a goal, so there is nothing to hand in.")
    steps = tuple(_handout_step(key, step) for step in key.step)
    return Lesson(**{name: getattr(key, name) for name in _LESSON_KEYS}, step=steps, handout=True)


def fingerprint(handout: Lesson) -> str:
    """Of the handout alone: it tells nothing of the answers, and correcting one in the key does not change it."""
    return hashlib.sha256(msgspec.json.encode(_given(handout), order="sorted")).hexdigest()[:16]


def handout_text(key: Lesson) -> str:
    return tomli_w.dumps(_given(handout_of(key)), multiline_strings=False)


def write_handout(key_name: PathName, name: PathName) -> None:
    """Only an earlier handout is ever replaced."""
    path, content = as_path(name), handout_text(read_key(key_name)).encode()
    if path.suffix.lower() != ".toml":
        raise InputError(f"Cannot save {path}: a handout’s name must end in .toml.")
    protect_inputs(path, [key_name])
    if first_bytes(path, 4096) and not _is_handout(path):
        raise other_kind(path)
    parse_lesson(path.name, content)
    write_atomically(path, content)


def write_example(path: Path) -> None:
    """Never over another file, which may be an example that the teacher has since edited."""
    content = resource(*EXAMPLE).read_bytes()
    if path.exists() and first_bytes(path, len(content) + 1) != content:
        raise other_kind(path)
    write_atomically(path, content)


def kept_settings(key: Lesson, step: Step) -> tuple[str, ...]:
    """The step's `keep`; or else the data and what is locked or hidden, less what the task is meant to change."""
    if step.keep is not None:
        return step.keep
    if not (step.goal or (step.number and step.number.reading)):
        return ()
    data = () if step.page in ("softmax", "depth") else DATA_SETTINGS
    read = (*step.goal, step.number.reading if step.number else "")
    # Another loss function would put the same number on another scale.
    scale = ("loss", "output") if any(name.endswith("_loss") for name in read) else ()
    locked = (parameter_key(LEAKY.name) if name == "alpha" else name for name in (*step.lock, *step.hide))
    start = StepState(step.page, untrained_start(key, step))
    solved = start.after(Doing(set=step.show_me.set, press=step.show_me.press)).lab.experiment
    return tuple(
        name
        for name in dict.fromkeys((*data, *scale, *locked))
        if (name in SETTINGS or name.startswith(PARAMETER_PREFIX))
        and name not in (*step.goal, *step.free)
        and solved.value(name) == start.lab.experiment.value(name)
    )


def _handout_step(key: Lesson, step: Step) -> Step:
    keep = kept_settings(key, step)
    texts = [answer.text for answer in step.answer]
    if step.shuffle:
        texts.sort(key=_in_reading_order)
    return Step(
        **{name: getattr(step, name) for name in _STEP_KEYS},
        answer=tuple(Answer(text) for text in texts),
        number=step.number and NumberAnswer(percent=step.number.percent),
        task_points=(task_points(step) if step.goal else 0) if step.task else None,
        keep=keep or None,
        lock=tuple(dict.fromkeys((*step.lock, *keep))),
    )


def _in_reading_order(text: str) -> tuple[list[tuple[str, float]], str]:
    """Alphabetical, with 2 before 10. It depends on the words alone, and so says nothing of which are right."""
    pieces = re.findall(r"(\D*)(\d+(?:\.\d+)?|$)", text.casefold())
    return [(words, float(number or 0)) for words, number in pieces], text


def _given(value: Any) -> Any:
    """As plain tables and lists, without what is at its default."""
    if isinstance(value, Struct):
        fields = ((field, getattr(value, field.name)) for field in msgspec.structs.fields(value))
        return {field.name: _given(held) for field, held in fields if held != field.default and held not in ({}, None)}
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return [_given(each) for each in value] if isinstance(value, tuple) else value


def _is_handout(path: Path) -> bool:
    try:
        return read_lesson(path).handout
    except InputError:
        return False
