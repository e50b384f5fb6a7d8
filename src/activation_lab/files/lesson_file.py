"""Reading a lesson from TOML. Every mistake is reported with its step and key before the lesson starts."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import msgspec

from activation_lab.assets import resource
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError, unknown
from activation_lab.model.compare_settings import CompareSettings
from activation_lab.model.experiment import PARAMETER_PREFIX, SETTINGS, Experiment
from activation_lab.model.lab import Lab
from activation_lab.model.lessons.lesson import HAND_EDITS, TRAINING, Bounds, Condition, Lesson, Step, quoted, wording
from activation_lab.model.lessons.markup import spans_of
from activation_lab.model.lessons.names import BUTTONS, CONTROLS, reading_names
from activation_lab.model.options import with_options
from activation_lab.model.pages import PAGES

from .disk import PathName, as_path, read_bytes
from .manual import term

_LARGEST_MEGABYTES = 1
# tomllib takes time, and memory, as the square of a dotted key's length.
_ENDLESS_KEY = re.compile(rb"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){50}""")


@cache
def built_in_lessons() -> tuple[Lesson, ...]:
    """The course, in order. The tests and the self-test put it through `check`; a launch need not."""
    paths = sorted(resource("lessons").glob("*.toml"))
    return tuple(_decode(path.name, path.read_bytes()) for path in paths)


def read_lesson(name: PathName) -> Lesson:
    path = as_path(name)
    return parse_lesson(path.name, read_bytes(path, _LARGEST_MEGABYTES))


def parse_lesson(name: str, content: bytes) -> Lesson:
    lesson = _decode(name, content)
    with _at(name):
        check(lesson)
    return lesson


def starting_lab(lesson: Lesson, step: Step) -> Lab:
    return Lab.start(with_options(_base(lesson), step.set))


def after_setting(lab: Lab, options: dict[str, Any]) -> Lab:
    """As if the student had moved the controls: with a neuron linked, weight and bias are that neuron's."""
    after = lab.changed_to(with_options(lab.experiment, options))
    sliders = {key: after.experiment.value(key) for key in ("weight", "bias") if key in options}
    unit = after.linked_unit() if sliders and lab.experiment.linked else None
    return after.with_parameters(unit.edited(**sliders)) if unit else after


def check(lesson: Lesson) -> None:
    """Raises InputError for what the file's types alone cannot rule out."""
    with _at("key table"):
        _table(lesson.table, lesson.targets, lesson.table_task)
    with _at("key set"):
        _base(lesson)
    _check_words(lesson, "recap", lesson.recap, readings=())
    for number, step in enumerate(lesson.step, start=1):
        with _at(f"step {number}", ", "):
            _check_step(lesson, step)


def _base(lesson: Lesson) -> Experiment:
    table = _table(lesson.table, lesson.targets, lesson.table_task)
    # A lesson's words and goals are about the rate that it sets, unless it asks for a range.
    return with_options(Experiment(table=table, compare=CompareSettings(rates="single")), lesson.set)


@lru_cache(maxsize=1)
def _table(text: str, targets: tuple[str, ...], task: str) -> Table | None:
    if not text:
        return None
    from activation_lab.files.tables.lesson_table import lesson_table

    return lesson_table(text, targets, task)


@contextmanager
def _at(place: str, joint: str = ": ") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{joint}{error}") from None


def _decode(name: str, content: bytes) -> Lesson:
    if endless := _ENDLESS_KEY.search(content):
        line = content.count(b"\n", 0, endless.start()) + 1
        raise InputError(f"{name}, line {line}: a key has more than 50 parts.")
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid TOML: {error}.") from None
    try:
        return msgspec.convert(_with_flat_settings(document), Lesson)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        step, key = re.match(r"(?:\.step\[(\d+)\])?\.?([^`]*)", path).groups()  # type: ignore[union-attr]
        key = re.sub(r"\[.*?]", "", key)
        places = [step and f"step {int(step) + 1}", key and f"key {key}"]
        problem = problem.replace("Object contains unknown field", "unknown key").replace(
            "Object missing required field", "missing key"
        )
        raise InputError(": ".join(filter(None, [name, ", ".join(filter(None, places)), problem])) + ".") from None


def _with_flat_settings(node: Any, key: str = "") -> Any:
    """TOML reads `depth.layers = 5` as a table inside a table; to a lesson it is one setting's key."""
    if isinstance(node, list):
        return [_with_flat_settings(item, key) for item in node] if key == "step" else node
    if not isinstance(node, dict):
        return [node] if key in ("press", "hide", "lock", "panels", "keep", "free", "needs") else node
    if key not in ("set", "goal"):
        return (
            {name: _with_flat_settings(value, name) for name, value in node.items()}
            if key in ("", "step", "show_me")
            else node
        )
    groups = {name: value for name, value in node.items() if name in PAGES and isinstance(value, dict)}
    flat = {f"{group}.{name}": value for group, inner in groups.items() for name, value in inner.items()}
    return {name: value for name, value in node.items() if name not in groups} | flat


def _check_step(lesson: Lesson, step: Step) -> None:
    _check_names("page", [step.page], tuple(PAGES), "page")
    _check_names("panels", step.panels, tuple(PAGES[step.page].panels), "panel")
    with _at("key set"):
        start = starting_lab(lesson, step)
    with _at("key show_me.set"):
        shown = after_setting(start, step.show_me.set)
    keys = (*start.experiment.function_keys, *shown.experiment.formulas)
    controls = (*CONTROLS, *SETTINGS, *(PARAMETER_PREFIX + key for key in keys))
    for key, names in (("highlight", filter(None, [step.highlight])), ("hide", step.hide), ("lock", step.lock)):
        _check_names(key, names, controls, "control")
    _check_names("press", step.press, BUTTONS, "button")
    _check_names("show_me.press", step.show_me.press, BUTTONS, "button")

    readings = (*reading_names(step.page, keys), *SETTINGS)
    _check_names("goal", step.goal, readings, "reading")
    for name, condition in step.goal.items():
        with _at(f"key goal.{name}"):
            _check_condition(name, condition)
    for key, words in wording(step):
        _check_words(lesson, key, words, readings)
    for answer in step.answer if lesson.markup else ():
        _require("answer.text", not spans_of(answer.text, "term"), "an answer is a button, so it cannot link to a term")
    _check_names("free", step.free, (*controls, TRAINING, HAND_EDITS), "setting")

    _check_names("keep", step.keep or (), (*SETTINGS, *(PARAMETER_PREFIX + key for key in keys)), "setting")
    _check_question(step, readings, lesson.handout)
    _require("task", bool(step.task) or not step.goal, "a goal needs a task that tells the student what to do")
    for key, doing in (("probe", step), ("show_me.probe", step.show_me)):
        _require(key, doing.probe is None or abs(doing.probe) <= 1e6, "the probe must lie within ±1e6")


def _check_question(step: Step, readings: tuple[str, ...], handout: bool) -> None:
    kinds = [bool(step.answer), step.number is not None, step.free_text]
    _require("question", bool(step.question) or not any(kinds), "answers need a question")
    _require("question", sum(kinds) <= 1, "a question has answers to choose from, a number or free_text: only one")
    _require(
        "answer",
        not step.question or any(kinds[1:]) or len(step.answer) >= 2,
        "a question needs at least two answers, or a number, or free_text = true",
    )
    if handout:
        return
    _require(
        "answer.right", not step.answer or any(each.right for each in step.answer), "mark an answer with right = true"
    )
    if number := step.number:
        _require("number", (number.answer is None) == bool(number.reading), "give either an answer or a reading")
        _check_names("number.reading", filter(None, [number.reading]), readings, "reading")


def _check_words(lesson: Lesson, key: str, words: str, readings: tuple[str, ...]) -> None:
    names = quoted(words, lesson.markup)
    _require(key, bool(readings) or not names, "these words cannot quote a reading")
    _check_names(key, names, readings, "reading")
    for span in spans_of(words, "term") if lesson.markup else ():
        with _at(f"key {key}"):
            term(span.term)


def _check_condition(name: str, condition: Condition) -> None:
    if isinstance(condition, str) or (isinstance(condition, Bounds) and condition.includes is not None):
        if name not in SETTINGS:
            raise InputError("this reading is a number, so give a number, near, at_least or at_most.")
    elif isinstance(condition, Bounds) and (condition.near, condition.at_least, condition.at_most) == (None,) * 3:
        raise InputError("give near, at_least, at_most or includes.")


def _check_names(key: str, names: Iterable[str], known: tuple[str, ...], kind: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"key {key}: {unknown(kind, name, known)}")


def _require(key: str, holds: bool, otherwise: str) -> None:
    if not holds:
        raise InputError(f"key {key}: {otherwise}.")
