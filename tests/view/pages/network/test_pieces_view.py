import numpy as np
import pytest
from PySide6.QtCore import Qt

from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lessons.readings import Readings
from activation_lab.view.plots.marks import Line

W, B, V, C = np.array([1.5, -0.7, 0.9]), np.array([1.0, 0.2, -0.8]), np.array([0.6, -1.1, 0.4]), 0.3
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def ui(open_window, hands):
    weights = [[W[:, None].tolist(), B.tolist()], [[V.tolist()], [C]]]
    window = open_window(curve="x^2/4 + x + 7", activation="relu", weights=weights, **{"network.view": "pieces"})
    window.show_page("network")
    return hands(window)


def lines(plot):
    return [mark for mark in plot.marks if isinstance(mark, Line)]


def by_hand(data, x):
    seen, targets = data.points(data.train)[:, 0], data.targets[data.train]
    z = W[:, None] * (x - seen.mean()) / seen.std() + B[:, None]
    shares = V[:, None] * np.maximum(z, 0) * targets.std()
    return z, np.maximum(z, 0), shares, [shares.sum(axis=0) + C * targets.std() + targets.mean()]


def test_the_four_plots_show_the_network_in_the_datas_units(ui):
    x = np.linspace(-5.9, 5.9, 37)
    for name, expected in zip(("z", "a", "shares", "sum"), by_hand(ui.window.store.lab.data, x), strict=True):
        drawn = [np.interp(x, line.x, line.y) for line in lines(ui[f"pieces-{name}-plot"])]
        np.testing.assert_allclose(drawn, expected, atol=1e-6)
    assert "3 neurons’ shares, plus 11; 3 neurons have a bend" in ui["view-finding"].words.text()
    ui.window.store.edit({"linked": (1, 2)})
    ui.window.controllers.selected.set({"weight": 0.0, "bias": 2.0})
    np.testing.assert_allclose(lines(ui["pieces-z-plot"])[-1].y, 2.0)


def test_a_drag_is_one_undo_step_and_stays_as_a_ghost_after_training(ui, qtbot):
    plot, store = ui["pieces-sum-plot"], ui.window.store
    qtbot.wait(1)
    before, key = store.lab.progress, plot.handles.keys[2]
    qtbot.mousePress(plot.viewport(), LEFT, pos=plot.position_of(plot.handles.x[2], plot.handles.y[2]).toPoint())
    for place in ((0.0, 9.0), (0.5, 12.0)):
        qtbot.mouseMove(plot.viewport(), plot.position_of(*place).toPoint())
    qtbot.mouseRelease(plot.viewport(), LEFT)
    place = plot.handles.keys.index(key)
    assert (plot.handles.x[place], plot.handles.y[place]) == pytest.approx((0.5, 12.0), abs=0.15)
    store.undo_stack.undo()
    assert store.lab.progress is before
    store.undo_stack.redo()

    own, data = lines(plot)[0], store.lab.data
    errors = np.interp(data.points(data.train)[:, 0], own.x, own.y) - data.targets[data.train]
    ui.window.trainer.step()
    qtbot.waitUntil(lambda: store.lab.progress.epoch == 1, timeout=30_000)
    np.testing.assert_array_equal(lines(plot)[0].y, own.y)
    assert lines(plot)[0].name == "your fit" and "your own fit had" in ui["view-finding"].words.text()
    loss = np.mean(errors**2) / 2 / data.targets[data.train].var()
    assert Readings(store.lab, None, store.lab.neuron, None)["own_fit_loss"] == pytest.approx(loss, rel=1e-5)


def test_keys_move_a_handle(ui, qtbot):
    plot = ui["pieces-sum-plot"]
    x, y = plot.handles.x[1], plot.handles.y[1]
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_Right, Qt.Key.Key_Up):
        qtbot.keyClick(plot, key)
    step = np.ptp(plot.x_range) / 100, np.ptp(plot.y_range) / 100
    assert (plot.handles.x[1] - x, plot.handles.y[1] - y) == pytest.approx(step, rel=1e-3)


@pytest.mark.parametrize("changes", [{"optimizer": "adam"}, {"hidden": (3, 2)}])
def test_a_new_neuron_leaves_the_curve_as_it_was(ui, changes):
    store = ui.window.store
    store.edit(changes)
    before, units = lines(ui["pieces-sum-plot"])[0], store.experiment.hidden[-1]
    ui.click("add-neuron-button")
    after = lines(ui["pieces-sum-plot"])[0]
    np.testing.assert_allclose(np.interp(before.x, after.x, after.y), before.y, atol=1e-6)
    assert len(lines(ui["pieces-z-plot"])) == units + 1
    store.undo_stack.undo()
    np.testing.assert_array_equal(lines(ui["pieces-sum-plot"])[0].y, before.y)


def test_a_target_can_be_typed_or_painted(ui, qtbot):
    store, plot = ui.window.store, ui["pieces-sum-plot"]
    ui.type("target-field", "sin(x")
    assert store.experiment.curve == "x^2/4 + x + 7" and ui["target-field"].text() == "sin(x"
    ui.type("target-field", "sin(x)")
    ui.click("target-paint-button")
    qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.position_of(2.0, -0.5).toPoint())
    table = store.lab.data.table
    assert (table.points[-1, 0], table.targets[-1]) == pytest.approx((2.0, -0.5), abs=0.05)


@pytest.mark.parametrize("changes", [{"dataset": "circle"}, {"hidden": ()}, {"output": "tanh"}])
def test_one_click_leads_to_a_set_up_that_applies(ui, changes):
    ui.window.store.edit(changes)
    assert not ui["pieces-sum-plot"].isVisible()
    ui.click("view-set-up-button")
    assert ui["pieces-sum-plot"].isVisible() and len(ui["pieces-sum-plot"].handles.keys) >= 5


def test_the_set_up_button_lists_every_setting_that_it_changes(open_window, hands):
    window = open_window(norm="layer", features=("x1", "x1_x2"), layer_activations=("tanh",))
    window.store.edit({"network.view": "pieces"})
    window.show_page("network")
    ui = hands(window)
    window.store.edit({"batch_size": 25})
    before, words = window.store.experiment, ui["view-set-up-label"].text()
    ui.click("view-set-up-button")
    changed = [each.label for key, each in SETTINGS.items() if before.value(key) != window.store.experiment.value(key)]
    assert len(changed) > 6 and all(f"{name} to " in words for name in changed)
    assert "Optimiser to Adam" in words and "Samples to 200" in words and "Batch size" not in words
