import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

import activation_lab as al
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.view.lessons.commands import Lessons

LEFT = Qt.MouseButton.LeftButton


def named(window, name):
    return window.findChild(QWidget, name)


@pytest.fixture
def lessons(window):
    return window.findChild(Lessons)


def test_the_first_lesson_is_offered_once(qtbot, open_window):
    window = open_window()
    qtbot.mouseClick(named(window, "dismiss-offer-button"), LEFT)
    assert not named(window, "first-lesson-button").isVisible()
    assert not named(open_window(), "first-lesson-button").isVisible()


def test_a_lesson_gives_the_students_own_work_back(qtbot, window, lessons):
    window.store.change(lambda _: al.train(activation="tanh", bias=2, epochs=7).lab, "train")
    own = window.store.lab
    qtbot.mouseClick(named(window, "first-lesson-button"), LEFT)
    assert lessons.player.lesson.title == "How bias and weight shift the sigmoid"
    lessons.start(built_in_lessons()[3])
    assert (window.store.own.lab, window.store.experiment.activation) == (own, "linear")
    qtbot.mouseClick(lessons.panel.leave, LEFT)
    assert window.store.lab is own
    assert named(window, "bias-slider").isEnabled()
    assert not lessons.panel.isVisible()


def test_a_wrong_answer_is_explained_and_the_goal_is_met_with_the_real_slider(qtbot, window, lessons):
    lessons.start(built_in_lessons()[0])
    panel, slider = lessons.panel, named(window, "bias-slider")
    qtbot.mouseClick(panel.next, LEFT)
    assert not named(window, "weight-slider").isEnabled()
    assert named(window, "highlight-ring").geometry().contains(slider.mapTo(window, slider.rect().center()))
    qtbot.mouseClick(panel.answers[0], LEFT)
    assert "lowers z" in panel.wrong.words.text()
    for _ in range(2):
        qtbot.keyClick(slider, Qt.Key.Key_PageDown)
    qtbot.waitUntil(panel.outcome.isVisible)
    assert "b = −2 put it at 2" in panel.outcome.words.text()


def test_steps_are_repeatable_and_progress_is_remembered(qtbot, open_window):
    window = open_window()
    lessons = window.findChild(Lessons)
    lessons.start(built_in_lessons()[0])
    lessons.player.go(2)
    at_first = window.store.experiment
    lessons.player.show_me()
    window.store.edit({"activation": "relu", "hidden": (9,)})
    qtbot.mouseClick(lessons.panel.restart, LEFT)
    lessons.player.go(2)
    assert (window.store.experiment, lessons.player.met) == (at_first, False)

    later = open_window().findChild(Lessons)
    later.menu.aboutToShow.emit()
    assert later.menu.actions()[0].text().endswith("1 of 6")
    later.menu.actions()[0].trigger()
    assert later.player.index == 2
    qtbot.mouseClick(later.panel.restart, LEFT)
    assert later.player.index == 0


def test_a_teachers_file_hides_controls_which_can_be_brought_back(qtbot, window, lessons, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'title = "<b>Mine</b>"\n[[step]]\ntitle = "One"\ntext = "<i>w</i> is {w}"\n'
        'hide = ["bias", "noise"]\nlock = "train"'
    )
    lessons.open_file(path)
    assert (lessons.panel.text.text(), lessons.panel.text.textFormat()) == ("<i>w</i> is 1", Qt.TextFormat.PlainText)
    assert not named(window, "bias-slider").isVisible()
    assert not named(window, "train-button").isEnabled()
    assert not window.menus.training.actions()[0].isEnabled()
    qtbot.mouseClick(named(window, "settings-button"), LEFT)
    qtbot.waitUntil(lambda: not named(window, "noise-slider").isVisible())
    qtbot.mouseClick(named(window, "reveal-button"), LEFT)
    assert named(window, "bias-slider").isVisible()
    assert named(window, "noise-slider").isVisible()
    assert named(window, "train-button").isEnabled()


def test_a_faulty_file_is_reported_and_changes_nothing(window, lessons, tmp_path):
    (tmp_path / "bad.toml").write_text('title = "x"\n[[step]]\ntitle = "One"')
    lessons.open_file(tmp_path / "bad.toml")
    assert "step 1" in lessons.problem.words.text()
    assert not window.store.in_lesson


def test_a_playground_links_hidden_controls_can_be_brought_back(qtbot, open_window):
    window = open_window("https://playground.tensorflow.org/#stepButton_hide=true&activation_hide=true")
    qtbot.waitUntil(lambda: not named(window, "step-button").isVisible())
    assert not named(window, "function-list").isVisible()
    qtbot.mouseClick(named(window, "reveal-button"), LEFT)
    assert named(window, "step-button").isVisible()
    assert not named(window, "reveal-button").isVisible()


def test_the_ring_is_round_the_very_control_and_a_lock_holds_against_reset(qtbot, window, lessons):
    lessons.start(built_in_lessons()[0])
    for step, name in ((0, "function-plot"), (3, "weight-slider")):
        lessons.player.go(step)
        control, ring = named(window, name), named(window, "highlight-ring")
        qtbot.waitUntil(
            lambda ring=ring, control=control: (
                ring.isVisible() and ring.geometry().contains(control.mapTo(window, control.rect().center()))
            )
        )
    assert not named(window, "bias-reset").isEnabled()


def test_a_steps_opening_words_keep_the_numbers_that_it_began_with(window, lessons):
    lessons.start(built_in_lessons()[0])
    lessons.player.go(2)
    window.store.edit({"weight": 3})
    assert "0.25 to begin with" in lessons.panel.text.text()
