"""A lesson: steps that set the app up, say one thing, and ask for a prediction or set a goal. Data only."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from activation_lab.core.text.numbers import percent, show

from .markup import MATHS

MOST_STEPS, MOST_PRESSES, MOST_LESSON_EPOCHS = 50, 200, 20_000
Words = Annotated[str, Meta(max_length=1500)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Epochs = Annotated[int, Meta(ge=0, le=MOST_LESSON_EPOCHS)]
Points = Annotated[float, Meta(ge=0, le=1000)]
Tolerance = Annotated[float, Meta(ge=0, le=1e12)]
QUOTE = re.compile(r"\{([\w.]+)(:%)?\}")
"""In a lesson's words, {name} stands for a live number, and {name:%} for it as a percentage."""
_QUOTE_OUTSIDE_MATHS = re.compile(f"{QUOTE.pattern}|{MATHS.pattern}")
TRAINING, HAND_EDITS = "training", "hand_edits"
"""What a step's `free` may name besides settings."""


class Bounds(Struct, frozen=True, forbid_unknown_fields=True):
    at_least: float | None = None
    at_most: float | None = None
    near: float | None = None
    within: float = 1e-6
    includes: str | None = None


Condition = Bounds | bool | float | str


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    text: Words
    why: Words = ""
    right: bool = False


class NumberAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """The answer to a numeric question: given outright, or the name of a reading. A handout has neither."""

    answer: Annotated[float, Meta(ge=-1e300, le=1e300)] | None = None
    reading: str = ""
    within: Tolerance | None = None
    relative: Tolerance | None = None
    """A share of the answer. With neither tolerance, it is 1 %."""
    percent: bool = False
    """The student types a percentage. The answer and `within` are still shares."""


class Doing(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Done in this order."""

    set: dict[str, Any] = {}
    press: Annotated[tuple[str, ...], Meta(max_length=MOST_PRESSES)] = ()
    probe: float | None = None
    train: Epochs = 0
    """Up to this epoch."""


class Step(Doing, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """It starts from the defaults and the lesson's own `set`, never from what an earlier step left behind."""

    title: Title
    text: Words
    maths: Annotated[str, Meta(max_length=300)] = ""
    page: str = "workbench"
    panels: tuple[str, ...] = ()
    """The page's panels that are on show. None named means the usual ones."""
    highlight: str = ""
    hide: tuple[str, ...] = ()
    lock: tuple[str, ...] = ()
    question: Words = ""
    answer: Annotated[tuple[Answer, ...], Meta(max_length=6)] = ()
    shuffle: bool = True
    number: NumberAnswer | None = None
    free_text: bool = False
    why: Words = ""
    """Shown once a numeric or free-text question is answered."""
    task: Words = ""
    goal: dict[str, Condition] = {}
    show_me: Doing = Doing()
    done: Words = ""
    free: tuple[str, ...] = ()
    """What else the student may change without making the step's words untrue."""
    points: Points = 1
    """For the question, and again for the task unless that has `task_points`."""
    task_points: Points | None = None
    keep: tuple[str, ...] | None = None
    """The settings that a marked run must leave as they start. None means the data and whatever is locked."""


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    step: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    version: Literal[1, 2] = 1
    """From 2, the words have markup, and a goal counts only with the step's own set-up."""
    summary: Words = ""
    chapter: Annotated[str, Meta(max_length=80)] = ""
    needs: Annotated[tuple[Title, ...], Meta(max_length=10)] = ()
    """The titles of the lessons to take first."""
    recap: Words = ""
    set: dict[str, Any] = {}
    table: str = ""
    """CSV text to learn from, in the steps that set the data set to "table". Its last column is the target."""
    targets: tuple[str, ...] = ()
    """The table's columns to predict, if not the last."""
    table_task: str = ""
    """As the option `task`, where the targets leave it in doubt."""
    personal_data: bool = False
    """In a handout, the student's name decides the data seed."""
    handout: bool = False
    """It holds no answers, and what the student does is collected."""

    @property
    def markup(self) -> bool:
        return self.version > 1


def holds(condition: Condition, value: Any) -> bool:
    """None, for a reading that is not there, meets no condition."""
    if isinstance(condition, str):
        return value == condition
    bounds = condition if isinstance(condition, Bounds) else Bounds(near=float(condition))
    if bounds.includes is not None:
        return isinstance(value, tuple) and bounds.includes in value
    return (
        isinstance(value, int | float)
        and (bounds.at_least is None or value >= bounds.at_least)
        and (bounds.at_most is None or value <= bounds.at_most)
        and (bounds.near is None or abs(value - bounds.near) <= bounds.within * (1 + 1e-9))
    )


def quoted(words: str, markup: bool) -> list[str]:
    """The names of the live numbers in these words. Inside maths, braces are LaTeX's."""
    return [quote[1] for quote in (_QUOTE_OUTSIDE_MATHS if markup else QUOTE).finditer(words) if quote[1]]


def wording(step: Step) -> list[tuple[str, str]]:
    """All of a step's words that may quote numbers, each with its key."""
    own = [(key, getattr(step, key)) for key in ("text", "question", "task", "done", "why")]
    return own + [("answer.why", answer.why) for answer in step.answer]


def with_numbers(words: str, value_of: Callable[[str], Any], markup: bool = False) -> str:
    def fill(quote: re.Match[str]) -> str:
        if not quote[1]:
            return quote[0]
        value = value_of(quote[1])
        if isinstance(value, int | float):
            return percent(value) if quote[2] else show(value)
        return "…" if value is None else ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

    return (_QUOTE_OUTSIDE_MATHS if markup else QUOTE).sub(fill, words).replace(" %", "\N{NO-BREAK SPACE}%")
