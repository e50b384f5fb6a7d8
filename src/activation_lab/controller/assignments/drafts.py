"""Each student's work in progress, kept on this computer as a hand-in."""

import hashlib
import secrets
from pathlib import Path

from activation_lab.controller.paths import state_folder
from activation_lab.core.errors import InputError
from activation_lab.files.assignments.hand_in import (
    FORMAT,
    SUFFIX,
    VERSION,
    HandIn,
    Response,
    read_hand_in,
    write_hand_in,
)
from activation_lab.files.assignments.handout import fingerprint
from activation_lab.model.lessons.assignment import student_key
from activation_lab.model.lessons.lesson import Lesson


def blank(handout: Lesson, student: str) -> HandIn:
    steps = tuple(Response(step.title) for step in handout.step)
    return HandIn(FORMAT, VERSION, handout.title, fingerprint(handout), student, secrets.token_hex(8), "", steps)


def load(handout: Lesson, student: str) -> HandIn | None:
    """Raises InputError if there is one that cannot be read."""
    path = _path(blank(handout, student))
    return read_hand_in(path, "Your saved work") if path.exists() else None


def save(work: HandIn, durable: bool) -> None:
    path = _path(work)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path.parent}: {error.strerror}.") from None
    write_hand_in(path, work, durable)


def set_aside(work: HandIn) -> Path:
    """Keep the draft that `work` is about to replace, under another name."""
    path = _path(work)
    try:
        return path.replace(path.with_stem(f"{path.stem}-replaced-{secrets.token_hex(3)}"))
    except OSError as error:
        raise InputError(f"Cannot move {path}: {error.strerror}.") from None


def _path(work: HandIn) -> Path:
    """By titles alone, so that the work carries over to a handout whose words have been corrected."""
    titles = repr([work.assignment, *(step.title for step in work.steps)]).encode()
    name = f"{hashlib.sha256(titles).hexdigest()[:16]}-{student_key(work.student)}{SUFFIX}"
    return state_folder() / "assignments" / name
