"""The .handin format: one student's answers, and the state in which each step was left. It holds no score."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.files import experiment_file
from activation_lab.files.disk import (
    JSON_ERRORS,
    MEGABYTE,
    damaged,
    first_bytes,
    other_kind,
    read_bytes,
    too_large,
    write_atomically,
)
from activation_lab.files.lesson_replay import StepState
from activation_lab.model.lessons.assignment import LONGEST_NAME, LONGEST_TEXT, checked_name, same_table, student_key
from activation_lab.model.lessons.lesson import MOST_STEPS, Lesson, Title

SUFFIX, FORMAT, VERSION, MOST_MEGABYTES = ".handin", "activation-lab-hand-in", 1, 32
_Short = Annotated[str, Meta(max_length=LONGEST_NAME)]


class StoredState(Struct, frozen=True, forbid_unknown_fields=True):
    lab: Raw
    """An experiment file's content, without the table if that is the lesson's own."""
    probe: Annotated[float, Meta(ge=-1e300, le=1e300)] | None = None
    raced: bool = False

    @staticmethod
    def of(state: StepState, lesson_table: Table | None) -> "StoredState":
        experiment = state.lab.experiment
        table = None if same_table(experiment.table_in_use, lesson_table) else experiment.table_in_use
        content = experiment_file.encode(experiment, state.lab.progress, table)
        return StoredState(Raw(content.strip()), state.probe, state.raced)

    def opened(self, page: str, lesson_table: Table | None) -> StepState:
        """Raises InputError."""
        lab = experiment_file.decode("The stored state", bytes(self.lab), lesson_table)
        return StepState(page, lab, self.probe, self.raced)


class Response(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Title
    answer: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    """The words that were chosen or typed."""
    opening: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    """The step's text, with the numbers that it began with."""
    tried: bool = False
    """Whether the student changed anything."""
    state: StoredState | None = None
    state_when_answered: StoredState | None = None
    """Only if the run has moved on since a number was typed."""


class HandIn(Struct, frozen=True, forbid_unknown_fields=True):
    format: str
    version: int
    assignment: Title
    handout: _Short
    """Its fingerprint."""
    student: _Short
    work_id: _Short
    """Drawn when the student starts. It tells a later copy of their work from a namesake's."""
    saved: _Short
    """In UTC, as ISO 8601, by the student's clock."""
    steps: Annotated[tuple[Response, ...], Meta(max_length=MOST_STEPS)]

    def answers(self, lesson: Lesson) -> bool:
        """Whether it has this lesson's title and steps, whatever words have been corrected since."""
        titles = [each.title for each in self.steps]
        return self.assignment == lesson.title and titles == [step.title for step in lesson.step]


class _Label(Struct):
    format: str = ""
    version: int = VERSION


def read_hand_in(path: Path, name: str = "") -> HandIn:
    """Known by its content, whatever it has been renamed to. Raises InputError."""
    return decode(name or path.name, read_bytes(path, MOST_MEGABYTES))


def decode(name: str, content: bytes) -> HandIn:
    content = content.removeprefix(BOM_UTF8)
    if FORMAT.encode() not in content or content.lstrip()[:1] != b"{":
        raise InputError(f"{name} {_what_else(content)}.")
    try:
        label = msgspec.json.decode(content, type=_Label)
        hand_in = msgspec.json.decode(content, type=HandIn) if label == _Label(FORMAT) else None
        if hand_in:
            return msgspec.structs.replace(hand_in, student=checked_name(hand_in.student))
    except InputError:
        raise damaged(name, "it names no student") from None
    except JSON_ERRORS as error:
        raise damaged(name, error) from None
    raise InputError(f"{name} {'needs a newer Activation Lab' if label.format == FORMAT else 'is not a hand-in'}.")


def write_hand_in(path: Path, hand_in: HandIn, durable: bool = True) -> None:
    content = msgspec.json.encode(hand_in) + b"\n"
    if len(content) > MOST_MEGABYTES * MEGABYTE:
        raise too_large("The hand-in", MOST_MEGABYTES)
    write_atomically(path, content, durable)


def check_destination(path: Path, hand_in: HandIn) -> None:
    """Only the same student's hand-in for the same assignment may be replaced."""
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"Cannot save {path}: a hand-in’s name must end in {SUFFIX}.")
    if not first_bytes(path, 4096):
        return
    try:
        old = read_hand_in(path)
    except InputError:
        raise other_kind(path) from None
    if (old.assignment, student_key(old.student)) != (hand_in.assignment, student_key(hand_in.student)):
        raise InputError(f"{path} is the hand-in of {old.student} for “{old.assignment}”. Choose another name.")


def _what_else(content: bytes) -> str:
    if not content.strip():
        return "is empty"
    if content.startswith(b"PK"):
        return "is not a hand-in. If it is a zip file, unzip it"
    return "is not a hand-in"
