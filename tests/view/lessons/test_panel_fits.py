"""In the wordiest steps, on the smallest screens, the task and what came of it are wholly in view."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.view.look import look
from activation_lab.view.presenting import scale_for

COURSE = built_in_lessons()
STEPS = [step for lesson in COURSE for step in lesson.step]
LENGTHS = (
    lambda step: len(step.text),
    lambda step: len(step.task),
    lambda step: len(step.done),
    lambda step: len(step.question) + sum(60 + len(answer.text) for answer in step.answer),
)
WORDIEST = [step for length in LENGTHS for step in sorted(STEPS, key=length)[-2:]]


def out_of_view(*widgets):
    for _ in range(6):
        QApplication.processEvents()
    return [each for each in widgets if each.isVisible() and each.visibleRegion().boundingRect() != each.rect()]


@pytest.mark.parametrize(("size", "presenting"), [(QSize(1280, 640), False), (QSize(1024, 768), True)])
def test_the_task_the_warning_and_the_outcome_need_no_scrolling(window, size, presenting):
    if presenting:
        window.set_presenting(True)
        look().set_scale(scale_for(size))
    QApplication.processEvents()
    window.resize(size)
    window.centralWidget().setUpdatesEnabled(False)
    player, faults = window.lessons.player, []

    def inspect(where):
        panel = window.lessons.panel
        # At the side, a long text may push the answers down; across the top they have a column.
        answers = panel.choices.answers if presenting else ()
        player.updated.emit()
        if out_of_view(panel.task, panel.changed, panel.outcome, panel.what_next.offer, *answers):
            faults.append(where)

    for number, lesson in enumerate(COURSE, start=1):
        for index, step in enumerate(lesson.step):
            if step not in WORDIEST:
                continue
            window.lessons.start(lesson)
            player.go(index)
            if step.answer:
                inspect(f"{number}.{index + 1} answers")
                player.choose([answer.right for answer in step.answer].index(False))
            inspect(f"{number}.{index + 1} task")
            # Only the layout is at stake, so the states are set rather than earned.
            player.departures = ("learning_rate", "init")
            inspect(f"{number}.{index + 1} warning")
            player.departures, player.outcome = (), player.fill(step.done)
            inspect(f"{number}.{index + 1} outcome")
            player.finish()
            inspect(f"{number} recap")
    assert not faults
