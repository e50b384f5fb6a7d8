"""Every step of every built-in lesson, replayed in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from activation_lab.controller.lesson_records import steps_done
from activation_lab.files.lesson_file import built_in_lessons, check
from activation_lab.model.lessons.names import CONTROLS, reading_names
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.pages import PAGES
from activation_lab.view.lessons.commands import Lessons
from activation_lab.view.training.scores import Scores

COURSE = built_in_lessons()


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.title)
def test_each_goal_is_unmet_at_the_start_and_met_after_show_me(qtbot, window, lesson):
    check(lesson)
    lessons = window.findChild(Lessons)
    window.trainer.set_speed("Full speed")
    lessons.start(lesson)
    player, panel = lessons.player, lessons.panel
    for index, step in enumerate(lesson.step):
        assert player.index == index
        qtbot.waitUntil(lambda: not (player.preparing or window.controllers.background.busy), timeout=60_000)
        qtbot.wait(5)
        assert not player.met, step.title
        assert not step.highlight or window.controls.target, step.title
        qtbot.mouseClick(panel.show_me, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: player.met, timeout=60_000)
        shown = " ".join(each.text() for each in panel.findChildren(QLabel) if each.isVisible())
        assert "…" not in shown, shown
        assert "{" not in shown
        if index + 1 < len(lesson.step):
            qtbot.mouseClick(panel.next, Qt.MouseButton.LeftButton)
    assert steps_done(lesson) == len(lesson.step)


def test_a_step_can_hide_the_advice_that_would_give_its_answer_away(qtbot, open_window):
    window = open_window(activation="step")
    advice = window.page.training.panels["train"].trouble

    def describes_the_sliders():
        return any("Drag Bias" in each.text() for each in window.findChildren(QLabel) if each.isVisible())

    assert advice.isVisible() and describes_the_sliders()
    window.controls.arrange(hidden=["advice"])
    window.store.edit({"seed": 1})
    qtbot.wait(1)
    assert not (advice.isVisible() or describes_the_sliders())
    window.controls.reveal()
    assert advice.isVisible()
    window.controls.arrange(hidden=["advice"])
    window.store.edit({"activation": "sigmoid"})
    window.controls.reveal()
    assert not advice.isVisible()


def test_a_step_can_hide_the_units_figures_and_keep_the_accuracy(window):
    metrics = window.findChild(Scores).metrics

    def shown():
        return {key for key, each in metrics.items() if each.value.isVisible()}

    window.controls.arrange(hidden=["unit_figures"])
    window.store.edit({"activation": "relu"})
    assert shown() == {"accuracy", "loss"}
    window.controls.reveal()
    assert shown() == {"accuracy", "loss", "active", "dead"}


def test_the_names_that_lessons_may_use_exist_in_the_window(qtbot, open_window):
    window = open_window(**{"softmax.logits": range(10), "depth.view": "cost"})
    window.page.choice.tick("settings")
    for key in PAGES:
        window.show_page(key)
        qtbot.waitUntil(lambda: not window.controllers.background.busy, timeout=60_000)
        assert set(window.page.readings()) <= set(reading_names(key, window.store.experiment.function_keys))
    window.show_page("network")
    for view in NETWORK_VIEWS:
        window.store.edit({"network.view": view})
    assert [name for name in CONTROLS if not window.controls.named(name)] == []
