"""Space and Kink lines in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from activation_lab.view.export.figure import Figure, placed
from activation_lab.view.export.formats import svg
from activation_lab.view.pages.network.views.base import NetworkView
from activation_lab.view.plots.geometry_marks import Stamped
from activation_lab.view.theme import LIGHT

FIRST, LAST = ([[1.0, 0.5], [-0.3, 0.9]], [-1.0, 2.0]), ([[1.5, -0.7]], [-0.4])


@pytest.fixture
def open_view(open_window, qtbot):
    def open_with(key, **options):
        window = open_window(**{"network.view": key, "activation": "relu", "dataset": "moons"} | options)
        window.show_page("network")
        qtbot.wait(1)
        return window, next(each for each in window.findChildren(NetworkView) if each.isVisible())

    return open_with


def test_space_draws_each_stage_and_follows_a_linked_neuron(open_view, qtbot):
    window, view = open_view("space", hidden=(2,), weights=[FIRST, LAST], linked=(1, 2))
    data = window.store.lab.data
    z = data.points(data.train)[data.targets[data.train] == 1] @ np.transpose(FIRST[0]) + FIRST[1]

    def drawn():
        dots = next(mark for mark in view.plot.marks if isinstance(mark, Stamped)).groups[1]
        return np.column_stack([dots.x, dots.y])

    assert drawn() == pytest.approx(np.maximum(z, 0))
    qtbot.keyClick(view.stages.slider, Qt.Key.Key_PageDown)
    assert window.store.experiment.network.stage == 1 and drawn() == pytest.approx(z)
    window.controllers.selected.set({"bias": -3})
    assert drawn() == pytest.approx(z - (0, 5))
    assert window.page.readings()["bent_lines"] == 0
    assert "z₂ in layer 1".encode() in svg(Figure([placed(view.plot)]), LIGHT)


def test_play_starts_again_from_the_inputs_and_ends_as_one_setting(open_view, qtbot, hands, monkeypatch):
    monkeypatch.setattr("activation_lab.view.pages.network.views.space.view._STAGE_MS", 40)
    window, view = open_view("space", hidden=(3,))
    hands(window).click("space-play-button")
    assert view.playing and view.shot.stage == 0
    qtbot.waitUntil(lambda: not view.playing)
    assert (view.shot.stage, view.play.text(), window.store.undo_stack.count()) == (2, "Play", 1)


def test_three_units_turn_with_the_mouse_and_the_keys(open_view, qtbot, hands):
    window, view = open_view("space", hidden=(3,))
    before, viewport = view.shot.directions, view.plot.viewport()
    qtbot.mousePress(viewport, Qt.MouseButton.LeftButton, pos=QPoint(100, 100))
    qtbot.mouseMove(viewport, QPoint(160, 100))
    qtbot.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=QPoint(160, 100))
    assert view.shot.directions[:, 0] @ before[:, 0] == pytest.approx(np.cos(np.radians(30)))
    qtbot.keyClick(view.plot, Qt.Key.Key_Down)
    assert view.shot.directions[:, 1] @ before[:, 1] == pytest.approx(np.cos(np.radians(10)))
    hands(window).click("space-turn-back-button")
    assert view.shot.directions == pytest.approx(before)


def test_pointing_at_a_line_lights_its_neuron_and_the_reverse(open_view, qtbot):
    window, view = open_view("kinks", hidden=(2,), weights=[FIRST, LAST])
    selected = window.controllers.selected
    assert view.finding.words.text().startswith("4 regions in view") and window.page.readings()["regions"] == 4
    on_second = view.plot.position_of(-3.0, (-2 - 0.9) / 0.9).toPoint()
    qtbot.mouseMove(view.plot.viewport(), on_second)
    assert selected.pointed == (1, 1)
    qtbot.mouseClick(view.plot.viewport(), Qt.MouseButton.LeftButton, pos=on_second)
    assert window.store.experiment.linked == (1, 2)
    selected.point_at((1, 0))
    assert "h1.1" in [getattr(mark, "text", "") for mark in view.plot.marks]
    below = view.kinks.below((1, 0))
    x, y = np.meshgrid(*[(np.arange(len(below)) + 0.5) / len(below) * 12 - 6] * 2)
    assert (below == (x - 0.5 * y - 1 < 0)).mean() > 0.999
    view.neurons.setCurrentRow(1)
    qtbot.keyClick(view.neurons, Qt.Key.Key_Up)
    qtbot.keyClick(view.neurons, Qt.Key.Key_Return)
    assert (selected.pointed, window.store.experiment.linked) == ((1, 0), (1, 1))


@pytest.mark.parametrize("options", [{"hidden": ()}, {"dataset": "wave"}])
def test_one_click_leads_to_a_network_with_lines(open_view, hands, options):
    window, view = open_view("kinks", **options)
    hands(window).click("view-set-up-button")
    assert view.plot.isVisible() and len(view.drawn) == 4


@pytest.mark.parametrize("key", ["space", "kinks"])
def test_odd_networks_are_drawn_or_explained(open_view, key):
    window, view = open_view(key, hidden=(3, 5))
    for changes in [{"init": "zero"}, {"init": "auto", "gated": True}, {"gated": False, "dataset": "overlap"}]:
        window.store.edit(changes)
        view.grab()
        assert view.finding.words.text().endswith(".") and "nan" not in view.finding.words.text()
    window.store.change(lambda lab: lab.with_parameters(lab.progress.parameters * 1e200), "overflow")
    view.grab()
    assert "too large to draw" in view.finding.words.text()
