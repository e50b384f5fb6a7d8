"""Ties each step of the course to a check of what its text, its right answer and its `done` say.

A chapter's file makes `claim = Claims(CHAPTER)`, gives every step a function of a `Run` that asserts the step's words,
and ends with `test_step = claim.tests()`.
"""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.lesson import quoted, wording

from .detours import unflagged_detours
from .runs import runs_of

SEEDS, USUALLY = 20, 18
_NETWORK_PANELS = {"train", "map", "metrics", "network", "loss"}


class Claim(NamedTuple):
    check: Callable
    any_seed: bool


class Claims:
    def __init__(self, chapter):
        self._lessons = [lesson for lesson in built_in_lessons() if lesson.chapter == chapter]
        self._claims = {}

    def __call__(self, step_title, any_seed=True):
        """`any_seed=False` is for words that are about this one start, or that no seed bears on."""

        def register(check):
            assert step_title not in self._claims
            self._claims[step_title] = Claim(check, any_seed)
            return check

        return register

    def tests(self):
        steps = [(lesson, step) for lesson in self._lessons for step in lesson.step]

        @pytest.mark.parametrize(("lesson", "step"), steps, ids=[step.title for _, step in steps])
        def test_step(lesson, step):
            assert sorted(self._claims) == sorted(each.title for _, each in steps), "one claim for each step"
            _hold(lesson, step, self._claims[step.title])

        return test_step


def _hold(lesson, step, claim):
    runs = runs_of(lesson, step, SEEDS if claim.any_seed and _has_a_seed(lesson, step) else 1)
    own = runs[0]
    assert not (step.goal and own.start.meets(step)), "the goal is met before the student does anything"
    assert own.met, "Show me does not meet the goal"
    for key, words in wording(step):
        state = own.end if key == "done" else own.start
        assert [name for name in quoted(words, lesson.markup) if state.value(name) is None] == [], key
    claim.check(own)

    failures = {seed: failure for seed, run in enumerate(runs[1:], 1) if (failure := _failure(claim, run))}
    hedged = any("usually" in words.lower() for _, words in wording(step))
    assert len(failures) <= (SEEDS - USUALLY if hedged else 0), failures

    for changes, run in unflagged_detours(lesson, own):
        failure = _failure(claim, run) if run.met else None
        assert not failure, f"untrue and unflagged after {changes}"


def _has_a_seed(lesson, step):
    """A race has seeds of its own."""
    if step.page == "workbench" and step.panels and not _NETWORK_PANELS.intersection(step.panels):
        return bool({"linked", "show_inputs"} & {*lesson.set, *step.set})
    drawn = "weights" not in lesson.set | step.set or step.train or step.show_me.train
    return step.page == "depth" or (step.page in ("workbench", "network") and drawn)


def _failure(claim, run):
    if not run.met:
        return "the goal is not met"
    try:
        claim.check(run)
    except AssertionError as error:
        return str(error) or "the claim fails"
    return None
