import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.depth import Stack, flows


@pytest.fixture
def ui(window, hands):
    window.show_page("depth")
    return hands(window)


def settle(qtbot, window):
    qtbot.waitUntil(lambda: window.page.study.current and not window.page.study.timing, timeout=60_000)


def test_it_opens_with_a_finding(ui):
    assert "Sigmoid’s gradient vanishes" in ui["depth-finding"].words.text()


def test_heavy_settings_go_to_the_worker_and_the_newest_wins(qtbot, window, ui):
    for name, text in (("layers", "100"), ("width", "512"), ("layers", "30"), ("width", "200")):
        ui.type(f"depth-{name}-field", text)
    assert window.controllers.background.busy
    settle(qtbot, window)
    line = next(mark for mark in ui["depth-gradient-plot"].marks if getattr(mark, "name", "") == "Tanh")
    np.testing.assert_allclose(line.y, flows(Stack(30, 200), [al.activation("tanh")])[0].gradient)


def test_overflow_is_reported_with_its_layer(qtbot, window, ui):
    ui.type("depth-gain-field", "1000")
    settle(qtbot, window)
    assert "ReLU overflows at layer 13" in ui["depth-finding"].words.text()


def test_linear_layers_collapse_and_costs_are_measured_on_request(qtbot, window, ui):
    ui.click("depth-collapse-button")
    settle(qtbot, window)
    assert window.page.readings()["collapse_error"] < 1e-12
    ui.click("depth-cost-button")
    assert not window.page.study.costs
    ui.click("measure-cost-button")
    settle(qtbot, window)
    assert {each.name for each, cost in window.page.study.costs.items() if cost > 0} == set(al.ACTIVATIONS)
