"""A student's sittings and the teacher's marking, in the real window."""

import pytest
from PySide6.QtWidgets import QApplication

from activation_lab.assets import resource
from activation_lab.controller.assignments import drafts
from activation_lab.core.text.numbers import percent
from activation_lab.files.assignments.handout import EXAMPLE, handout_of, read_key
from activation_lab.files.assignments.scoring import Scorer
from activation_lab.files.lesson_file import parse_lesson
from activation_lab.view.lessons.assignment.marks_dialog import MarksDialog

KEY = read_key(resource(*EXAMPLE))
HANDOUT = handout_of(KEY)
RACE_AND_PROBE = b"""title = "A"
[[step]]
title = "Race"
text = "Race."
page = "compare"
set = { compare = { activations = ["tanh", "relu"], seeds = 2, epochs = 3 } }
task = "Race."
goal = { race_finished = true }
question = "What is the loss of tanh?"
number = { reading = "tanh_loss", relative = 1e-9 }
[[step]]
title = "Probe"
text = "Probe."
task = "Find a flat place."
goal = { probe_slope = { at_most = 0.02 } }
"""


def sit(window, use, name):
    window.lessons.start(HANDOUT)
    use.type("student-name-field", name)
    commands = window.assignments.commands
    return commands.sitting, commands.panel


def test_work_lasts_from_one_sitting_to_the_next_and_is_marked(qtbot, open_window, hands, tmp_path):
    window = open_window()
    use = hands(window)
    sitting, panel = sit(window, use, "Ada King")
    panel.answers[0].click()
    window.store.edit({"bias": -3})
    use.click("handout-next-button")
    use.type("handout-number-field", "1,5")
    use.click("handout-next-button")
    qtbot.waitUntil(lambda: not sitting.preparing, timeout=60_000)
    use.type("handout-number-field", percent(window.store.metrics.test_accuracy))
    # As after a crash: the draft is on disk without anything having been closed.
    qtbot.waitUntil(lambda: bool(drafts.load(HANDOUT, "Ada King").steps[2].answer))

    sitting, _ = sit(window, use, "Bo")
    assert (sitting.index, sitting.response.answer, window.store.experiment.bias) == (0, "", 0)
    window.lessons.player.leave()
    assert not window.store.in_lesson

    sitting, panel = sit(window, use, "ada king")
    assert (sitting.index, window.store.lab.progress.epoch) == (2, 100)
    sitting.go(0)
    assert window.store.experiment.bias == -3
    assert panel.answers[0].isChecked()
    use.click("handout-hand-in-button")
    dialog = use["hand-in-dialog"]
    assert dialog.missing.text() == "Step 4. Make it learn: task not tried\nStep 5. Explain it: question not answered"
    dialog.save(tmp_path / "ada.handin")

    marking = MarksDialog(window, resource(*EXAMPLE), tmp_path)
    qtbot.waitUntil(lambda: marking.marks is not None, timeout=60_000)
    assert [[score.points for score in row.scores] for row in marking.marks.rows] == [[1, 1, 1, 1, 0, 0]]
    marking.reject()


def test_a_student_is_told_of_a_run_that_would_not_count(window, hands):
    use = hands(window)
    _, panel = sit(window, use, "Ada")
    window.store.edit({"weight": 1})
    assert "Weight w" in panel.warning.words.text()
    use.click("handout-hand-in-button")
    assert "Weight w" in use["hand-in-dialog"].missing.text()
    use["hand-in-dialog"].reject()
    use.click("handout-reset-button")
    assert (panel.warning.isVisible(), window.store.experiment.weight) == (False, 2)
    window.store.undo_stack.undo()
    assert window.store.experiment.weight == 1


def test_a_race_and_a_probe_are_kept_and_marked(qtbot, window, hands):
    key = parse_lesson("a.toml", RACE_AND_PROBE)
    window.lessons.start(handout_of(key))
    hands(window).type("student-name-field", "Ada")
    sitting = window.assignments.commands.sitting
    window.controls.press("race")
    qtbot.waitUntil(lambda: sitting.response.tried, timeout=60_000)
    hands(window).type("handout-number-field", str(window.page.readings()["tanh_loss"]))
    sitting.go(1)
    window.page.set_probe(4)
    sitting.go(0)
    window.lessons.player.leave()
    assert [score.points for score in Scorer(key).scores(drafts.load(key, "Ada"))] == [1, 1, 1]


def test_a_lesson_checks_a_typed_number_at_once(window, hands):
    window.lessons.start(KEY)
    player = window.lessons.player
    player.go(1)
    for text, met in (("0.25", False), ("one", False), ("3/2", True)):
        hands(window).type("lesson-number-field", text)
        assert player.met == met


def test_the_set_up_is_copied_as_a_step(window):
    window.store.edit({"bias": 2.5})
    window.assignments.commands.copy_step()
    lesson = parse_lesson("a.toml", ('title = "A"\n' + QApplication.clipboard().text()).encode())
    assert lesson.step[0].set == {"bias": pytest.approx(2.5)}


def test_a_handout_has_none_of_the_page_s_advice(window, hands):
    sit(window, hands(window), "Ada")
    window.store.edit({"bias": -3})
    assert window.summary.text() == ""
    window.lessons.player.leave()
    assert "Drag Bias" in window.summary.text()
