import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.depth.stack import Stack, flows
from activation_lab.view.look import look
from activation_lab.view.plots.labels import Legend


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


def line_of(plot, name):
    return next(mark for mark in plot.marks if getattr(mark, "name", "") == name)


def test_each_line_is_its_own_quantity_and_the_legend_names_the_start(qtbot, window, ui):
    window.store.edit({"depth.layers": 6, "depth.width": 5, "depth.gain": 2, "depth.view": "units"})
    settle(qtbot, window)
    stack = Stack(6, 5, gain=2)
    for name, function in {"ReLU": lambda z: np.maximum(z, 0), "Tanh": np.tanh}.items():
        a, zs = stack.noise(1), []
        for layer in stack.draw(al.activation(name.lower())):
            zs.append(layer.weights @ a)
            a = function(zs[-1])
        z, relu = np.array(zs), name == "ReLU"
        expected = {
            "signal": np.sqrt(np.mean(function(z) ** 2, axis=(1, 2))),
            "active": 100 * np.mean(z > 0, axis=(1, 2)),
            "dead": 100 * relu * np.mean((z <= 0).all(axis=2), axis=1),
            "saturated": 100 * (not relu) * np.mean(np.cosh(z) ** -2 < 0.2, axis=(1, 2)),
        }
        for quantity, values in expected.items():
            line = line_of(ui[f"depth-{quantity}-plot"], name)
            np.testing.assert_allclose([line.x[1:], line.y[1:]], [range(1, 7), values], atol=1e-9)
            assert line.colour == line_of(ui["depth-gradient-plot"], name).colour
    legend = next(mark for mark in ui["depth-signal-plot"].marks if isinstance(mark, Legend))
    assert [each.name for each in legend.entries] == ["Sigmoid · Xavier", "Tanh · Xavier", "ReLU · He"]


def test_relus_spike_at_0_is_at_the_bottom_of_its_distribution(window, ui):
    plot = window.page.distributions.plots[2]
    image = plot.marks[0].paint(look().theme)
    assert (plot.title, image.width()) == ("Outputs of ReLU", 20)
    assert image.pixelColor(0, image.height() - 1).alpha() == 255 > 4 * image.pixelColor(0, 0).alpha()
    assert (
        image.pixelColor(0, image.height() - 1).rgb()
        == look().theme.colour(line_of(ui["depth-signal-plot"], "ReLU").colour).rgb()
    )


def test_the_collapsed_matrix_is_the_product_and_the_dots_lie_on_the_diagonal(qtbot, window, ui):
    window.store.edit({"depth.layers": 2, "depth.width": 3, "depth.view": "collapse"})
    settle(qtbot, window)
    first, second = (layer.weights for layer in Stack(2, 3).draw(al.activation("linear")))
    cells, dots = ui["collapse-matrix-plot"].marks[0].values, ui["collapse-outputs-plot"].marks[1]
    np.testing.assert_allclose(cells[:, :3], second @ first)
    outputs = (second @ first @ Stack(2, 3).noise(1) + cells[:, 3:]).ravel()[: len(dots.x)]
    np.testing.assert_allclose([dots.x, dots.y], [outputs, outputs])


def test_cost_bars_run_from_the_fastest_down(window, ui):
    costs = {al.activation(name): cost for name, cost in {"gelu": 9, "relu": 1, "tanh": 4, "sigmoid": 3}.items()}
    window.page.cost.show_costs(costs, [], False)
    bars = [[(bar.name, bar.x[1], bar.y[0]) for bar in plot.marks[::2]] for plot in window.page.cost.plots]
    assert bars == [[("ReLU", 1, 0), ("Sigmoid", 3, -1)], [("Tanh", 4, 0), ("GELU", 9, -1)]]


def test_skips_are_folded_away_and_leave_the_plain_stack_as_a_ghost(qtbot, window, ui):
    before = line_of(ui["depth-gradient-plot"], "ReLU").y
    assert not window.controls.named("depth.skip")[0].isVisible()
    ui.click("depth-remedies-button")
    window.controls.press("depth.skip")
    settle(qtbot, window)
    np.testing.assert_array_equal(line_of(ui["depth-gradient-plot"], "ReLU, plain").y, before)
    readings = window.page.readings()
    assert readings["relu_plain_gradient_ratio"] == before[0] < readings["relu_gradient_ratio"] / 1000
