"""Replaying a teacher's lesson file, to find what a student would run into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from activation_lab.core.callbacks import do_nothing
from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import show
from activation_lab.core.text.typed_number import read_answer, show_answer
from activation_lab.files.lesson_replay import StepState
from activation_lab.model.lessons.assignment import changed_settings, for_student, is_close, objection
from activation_lab.model.lessons.lesson import Bounds, Doing, Lesson, NumberAnswer, Step, holds, quoted, with_numbers

from .handout import kept_settings

_SAMPLE_STUDENTS = ("1", "2", "3", "4", "5")


@dataclass(frozen=True)
class Problem:
    index: int
    words: str
    fault: bool = True
    """Otherwise it is only worth knowing."""


def findings(lesson: Lesson, show_progress: Callable[[float], object] = do_nothing) -> list[Problem]:
    found = []
    for index, step in enumerate(lesson.step):
        show_progress(index / len(lesson.step))
        faults = [*_in_the_words(lesson, step), *_replayed(lesson, step)]
        for name in _SAMPLE_STUDENTS if lesson.personal_data and step.page not in ("softmax", "depth") else ():
            if not faults:
                personal = _replayed(for_student(lesson, name), _as_marked(lesson, step))
                faults = [f"With the data of a student named “{name}”: {words}" for words in personal]
        found += [Problem(index, words) for words in faults]
        found += [Problem(index, words, fault=False) for words in _remarks(lesson, step)]
    return found


def summary(lesson: Lesson, found: list[Problem]) -> str:
    steps, faults = counted(len(lesson.step), "step"), sum(finding.fault for finding in found)
    return f"Replayed {steps}, and found {counted(faults, 'fault') if faults else 'no fault'}."


def described(lesson: Lesson, finding: Problem) -> str:
    place = f"Step {finding.index + 1}, {lesson.step[finding.index].title}"
    return f"{place}: {finding.words}" if finding.fault else f"{place} (a note): {finding.words}"


def _as_marked(lesson: Lesson, step: Step) -> Step:
    """What is kept follows from the teacher's file, whatever a student's data."""
    return replace(step, keep=kept_settings(lesson, step))


def _in_the_words(lesson: Lesson, step: Step) -> Iterator[str]:
    texts = [answer.text.strip() for answer in step.answer]
    if len(set(texts)) < len(texts) or "" in texts:
        yield "Each answer needs words of its own."
    if step.answer and all(answer.right for answer in step.answer):
        yield "Every answer is marked right."
    if step.number and step.number.reading in _quoted(lesson, step.text, step.question, step.task):
        yield f"The step quotes {{{step.number.reading}}}, which is the answer to its question."
    if step.highlight in step.hide:
        yield f"The highlighted control, {step.highlight}, is hidden."
    for name in (*step.show_me.set, *step.show_me.press):
        if name in (*step.lock, *step.hide):
            yield f"Show me uses {name}, which the step locks or hides."
    for name, wanted in step.goal.items():
        low, high = (wanted.at_least, wanted.at_most) if isinstance(wanted, Bounds) else (None, None)
        if low is not None and high is not None and low > high:
            yield f"No value of {name} is at least {show(low)} and at most {show(high)}."


def _remarks(lesson: Lesson, step: Step) -> Iterator[str]:
    if step.goal and step.show_me == Doing():
        yield "There is no show_me, so nothing proves that the goal can be reached."
    if "train" in (*step.press, *step.show_me.press):
        yield "Pressing train runs without end, so it was not replayed. Give train = EPOCH."
    if lesson.personal_data and "data_seed" in step.set:
        yield "It sets data_seed, so every student has the same data here."
    read = (*step.goal, step.number.reading if step.number else "")
    if any(name.endswith("_nanoseconds") for name in read):
        yield "A timing differs from one computer to the next, so it earns no points in a hand-in."
    if step.number and step.number.reading in _quoted(lesson, step.done):
        yield "In a lesson, done quotes the answer to the question. A handout leaves it out."


def _replayed(lesson: Lesson, step: Step) -> Iterator[str]:
    try:
        start = StepState.at_start(lesson, step)
        end = start.after(step.show_me)
        yield from _of_the_goal(lesson, step, start, end)
        yield from _missing(lesson, start, "text", step.text)
        yield from _missing(lesson, start, "question", step.question)
        if step.show_me != Doing() or not step.task:
            whys = (answer.why for answer in step.answer)
            yield from _missing(lesson, end, "done", step.done)
            yield from _missing(lesson, end, "task or why", step.task, step.why, *whys, also=start)
            if step.number and step.number.reading:
                yield from _of_the_reading(step.number, end)
                if not step.goal and (words := objection(_as_marked(lesson, step), start.lab, end.lab)):
                    yield f"After Show me, an answer would earn no points. {words}"
    except InputError as error:
        yield str(error)


def _of_the_goal(lesson: Lesson, step: Step, start: StepState, end: StepState) -> Iterator[str]:
    if not step.goal:
        return
    if start.meets(step):
        yield "The goal is already met at the start."
    if step.show_me == Doing():
        for name in kept_settings(lesson, step):
            if name in step.goal and not holds(step.goal[name], start.value(name)):
                yield f"The goal needs {name} to change, but keep forbids it."
        return
    for name, wanted in step.goal.items():
        if not holds(wanted, value := end.value(name)):
            state = "is not there" if value is None else with_numbers(f"is {{{name}}}", end.value)
            yield f"Show me misses the goal: {name} {state}."
    if changed := changed_settings(kept_settings(lesson, step), start.lab, end.lab):
        yield f"Show me changes what keep forbids: {', '.join(changed)}."


def _of_the_reading(number: NumberAnswer, end: StepState) -> Iterator[str]:
    value = end.value(number.reading)
    if isinstance(value, bool) or not isinstance(value, int | float):
        yield f"The question cannot be answered: {number.reading} is not a number in this step."
        return
    rounded = show_answer(value, number.percent, 3)
    if not is_close(number, read_answer(rounded), value):
        yield f"The tolerance is too tight: {rounded}, which is {number.reading} to three figures, would be wrong."


def _missing(lesson: Lesson, state: StepState, key: str, *texts: str, also: StepState | None = None) -> Iterator[str]:
    for name in _quoted(lesson, *texts):
        if state.value(name) is None and (also is None or also.value(name) is None):
            yield f"The {key} quotes {{{name}}}, which is not there when those words are shown."


def _quoted(lesson: Lesson, *texts: str) -> list[str]:
    return list(dict.fromkeys(name for text in texts for name in quoted(text, lesson.markup)))
