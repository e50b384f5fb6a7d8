"""Every step of every built-in lesson, replayed in the real window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from activation_lab.controller.lesson_records import steps_done
from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.core.nn.training import Training
from activation_lab.files.lesson_file import after_setting, built_in_lessons, check, starting_lab
from activation_lab.model.lesson import holds
from activation_lab.model.lesson_names import CONTROLS, reading_names
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.pages import PAGES
from activation_lab.model.readings import WORKBENCH_READINGS, Readings
from activation_lab.view.lessons.commands import Lessons

COURSE = built_in_lessons()
TRAINING_STEPS = [
    pytest.param(lesson, step, id=step.title)
    for lesson in COURSE
    for step in lesson.step
    if step.page in ("workbench", "network") and step.goal and (step.show_me.train or step.train)
]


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
        assert "…" not in shown.replace("move…", ""), shown
        assert "{" not in shown
        if index + 1 < len(lesson.step):
            qtbot.mouseClick(panel.next, Qt.MouseButton.LeftButton)
    assert steps_done(lesson) == len(lesson.step)


@pytest.mark.parametrize(("lesson", "step"), TRAINING_STEPS)
def test_claims_about_training_hold_for_at_least_18_of_20_seeds(qapp, lesson, step):
    start = starting_lab(lesson, step)
    lab = start if step.train else after_setting(start, step.show_me.set)
    training, met = Training(lab.config, lab.data, seeds=range(20)), 0
    training.advance(step.train or step.show_me.train)
    for progress in training.snapshots():
        trained = replace(lab, progress=progress)
        store = Store(after_setting(trained, step.show_me.set) if step.train else trained)
        readings = Readings(store.lab, store.metrics, SelectedNeuron(store).neuron, None)
        met += all(
            holds(wanted, readings.get(name) if name in WORKBENCH_READINGS else store.experiment.value(name))
            for name, wanted in step.goal.items()
        )
    assert met >= 18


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
