"""What holds for the words of every lesson."""

import re
from pathlib import Path

import pytest

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.files.manual import GLOSSARY, pages, term
from activation_lab.model.lessons.lesson import QUOTE, wording
from activation_lab.model.lessons.markup import spans_of

COURSE = built_in_lessons()
HEADINGS = re.findall(r"^### (.+)$", pages()[GLOSSARY], re.MULTILINE)
# Lesson 1 brings in z by its formula, and "activation" as part of "activation function".
TERMS = [heading for heading in HEADINGS if heading not in ("z", "Activation")]
each_lesson = pytest.mark.parametrize("lesson", COURSE, ids=lambda each: each.title)


def passages(lesson):
    """A step's words are on screen together, so each step is one passage."""
    for step in lesson.step:
        yield step.title, "\n\n".join([*(words for _, words in wording(step)), *(each.text for each in step.answer)])
    yield "recap", lesson.recap


def linked_terms(words):
    return {term(span.term).heading for span in spans_of(words, "term")}


def used_terms(words):
    plain = QUOTE.sub("", " ".join(span.text for span in spans_of(words, "words")))
    return {each for each in TERMS if re.search(rf"\b{each}(s|d|ed)?\b", plain, 0 if each == "He" else re.IGNORECASE)}


@each_lesson
def test_a_glossary_term_is_linked_where_the_course_first_uses_it(lesson):
    known, early = set(), {}
    for earlier in COURSE[: COURSE.index(lesson)]:
        for _, words in passages(earlier):
            known |= linked_terms(words)
    for title, words in passages(lesson):
        known |= linked_terms(words)
        early |= dict.fromkeys(used_terms(words) - known, title)
    assert early == {}


@each_lesson
def test_a_lesson_has_claims_a_recap_and_needs_only_earlier_lessons(lesson):
    claim_files = [path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py")]
    assert any(f'Claims("{lesson.chapter}")' in text for text in claim_files)
    assert lesson.markup and lesson.summary and lesson.recap
    assert set(lesson.needs) <= {each.title for each in COURSE[: COURSE.index(lesson)]}
    assert all(step.panels and (step.goal or step.question) for step in lesson.step)


@each_lesson
def test_every_answer_is_explained_and_the_right_one_does_not_stand_out_by_its_length(lesson):
    for step in (each for each in lesson.step if each.answer):
        longest = {right: max(len(each.text) for each in step.answer if each.right == right) for right in (True, False)}
        assert longest[True] <= longest[False] + 3, step.title
        assert all(each.why for each in step.answer), step.title
