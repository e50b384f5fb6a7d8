from collections import Counter

from msgspec.structs import replace

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.course import Record, answer_order, chapters, numbered_record, step_keys, up_next
from activation_lab.model.lessons.lesson import Answer, Lesson, Step


def lesson_of(*titles, **keys):
    return Lesson(**{"title": "A", **keys}, step=tuple(Step(title=title, text="") for title in titles))


def asking(*answers, **keys):
    return Step(title="Q", text="", question="?", answer=tuple(map(Answer, answers)), **keys)


def test_progress_follows_the_steps_and_not_their_places():
    old, new = lesson_of("a", "b", "c"), lesson_of("x", "c", "a")
    record = numbered_record(step_keys(old), 0b011, at=2)
    assert (record.left(new), record.resume_at(new), record.describe(new)) == ([0, 1], 1, "1 of 3")
    assert numbered_record(step_keys(old), 0b011, at=1).resume_at(new) == 0
    assert numbered_record(step_keys(old), 0b111, at=2).describe(new) == "✓ Done, 1 new"
    assert record.steps_done(replace(old, step=(replace(old.step[0], goal={"w": 2.0}),))) == 0
    assert len(set(step_keys(lesson_of("a", "a")))) == 2


def test_each_answer_is_as_likely_in_each_place_and_a_student_keeps_their_order():
    lesson, step = lesson_of("a"), asking("x", "y", "z")
    orders = Counter(tuple(answer_order(lesson, step, str(student))) for student in range(1200))
    assert len(orders) == 6 and min(orders.values()) > 160
    assert answer_order(lesson, step, "me") == answer_order(lesson, step, "me")
    for kept in (asking("x", "y", "None of the above"), asking("x", "y", "z", shuffle=False)):
        assert {tuple(answer_order(lesson, kept, str(student))) for student in range(20)} == {(0, 1, 2)}


def test_chapters_and_what_comes_next():
    course = [lesson_of("a", title=title, chapter=name) for title, name in (("1", "X"), ("2", ""), ("3", "Y"))]
    assert chapters(course) == [("X", course[:2]), ("Y", course[2:])]
    records = {"1": Record(), "2": Record(finished=True), "3": Record()}
    assert [up_next(course, records, last).title for last in ("", "2", "3")] == ["1", "3", "3"]


def test_a_built_in_lesson_needs_only_earlier_ones():
    titles = [lesson.title for lesson in built_in_lessons()]
    assert len(set(titles)) == len(titles)
    for index, lesson in enumerate(built_in_lessons()):
        assert set(lesson.needs) <= set(titles[:index]), lesson.title
