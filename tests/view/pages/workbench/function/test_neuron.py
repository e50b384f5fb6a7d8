import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QMenu
from scipy.special import expit

import activation_lab as al
from activation_lab.core.analysis.network.inspection import signals
from activation_lab.core.text.numbers import read
from activation_lab.view.plots.marks import Line


def strip_texts(ui):
    return [step.texts[0] for step in ui["neuron-strip"].steps]


def line(ui, name):
    return next(mark for mark in ui["function-plot"].marks if isinstance(mark, Line) and mark.name == name)


def learnt(window):
    lab = window.store.lab
    return [each.parameter for each in lab.config.architecture.activations_at(lab.progress.parameters)]


def test_the_strip_works_the_neuron_out_at_the_probe(open_window, hands):
    ui = hands(window := open_window(weight=2, bias=-3))
    assert strip_texts(ui) == ["x = 2", "× 2", "− 3", "z = 1", "σ", f"a = {expit(1):.3f}"]
    window.page.set_probe(-0.5)
    assert strip_texts(ui) == ["x = −0.5", "× 2", "− 3", "z = −4", "σ", f"a = {expit(-4):.3g}"]


def test_the_strip_fits_and_its_boxes_hold_still(open_window, hands):
    strip = hands(window := open_window(activation="softplus"))["neuron-strip"]
    for width in (380, 500, 640, 1500):
        strip.resize(width, strip.height())
        window.store.edit({"weight": 1, "bias": 0})
        before = strip.places()
        window.store.edit({"weight": 1.5, "bias": -0.5})
        assert strip.places() == before and before[1][-1].right() <= width


def test_a_linked_neuron_shows_where_w_comes_from(open_window, hands):
    ui = hands(open_window(weights=[([[3, -4]], [1]), ([[1]], [0])], linked=(1, 1)))
    assert ui["neuron-words"].text() == (
        "h1.1’s sum 3·x₁ − 4·x₂ is w·x, with w = √(3² + 4²) = 5 and x = 0.6·x₁ − 0.8·x₂."
    )
    assert strip_texts(ui)[:4] == ["x = 2", "× 5", "+ 1", "z = 11"]


@pytest.mark.parametrize("norm", ["batch", "layer", "rms"])
def test_under_a_norm_the_strip_gives_the_networks_own_z(open_window, hands, norm):
    ui = hands(window := open_window(norm=norm, linked=(1, 2)))
    ui.type("weight-field", "1.5")
    lab = window.store.lab
    window.page.set_probe(float(window.controllers.selected.unit.inputs(lab.data.rows[:1])[0]))
    z = signals(lab.config.architecture, lab.progress.parameters, lab.data.rows[:1]).z[0][1, 0]
    assert read(strip_texts(ui)[3][4:]) == pytest.approx(z, rel=6e-3)
    assert "norm’s scale" in ui["neuron-words"].text() and "√" not in ui["neuron-words"].text()


def test_alpha_overlays_leaky_relu_and_says_so(window, hands):
    ui = hands(window)
    ui.type("alpha-field", "0.3")
    curve = line(ui, "Leaky ReLU")
    np.testing.assert_allclose(curve.y, np.maximum(curve.x, 0.3 * curve.x))
    assert "Leaky ReLU is now overlaid" in window.page.summary and window.store.experiment.activation == "sigmoid"
    window.menus.undo.trigger()
    assert not window.store.experiment.overlays and "Leaky" not in window.page.summary
    assert ui["alpha-field"].text() == "0.01"


def test_a_learnt_alpha_moves_its_slider_and_can_be_set_back(open_window, hands):
    settings = {"activation": "leaky_relu", "learn_parameter": True, "hidden": (4, 4)}
    ui = hands(window := open_window(**settings))
    window.store.advance(al.train(epochs=5, **settings).lab.progress, None)
    first, second = learnt(window)
    assert len({0.01, round(first, 3), round(second, 3)}) == 3
    assert read(ui["alpha-field"].text()) == pytest.approx(first, rel=1e-2)
    assert line(ui, "Leaky ReLU").y[0] == pytest.approx(-8 * first)
    window.store.edit({"linked": (2, 1)})
    assert read(ui["alpha-field"].text()) == pytest.approx(second, rel=1e-2)
    ui.type("alpha-field", "0.5")
    assert learnt(window) == [first, 0.5]
    ui.click("unlink-button")
    ui.click("alpha-reset")
    assert learnt(window) == [0.01, 0.01] and window.store.lab.progress.epoch == 5
    window.menus.undo.trigger()
    assert learnt(window) == [first, 0.5]


@pytest.mark.parametrize("width", [1366, 1100])
def test_one_click_links_a_neuron_and_the_sliders_hold_still(qtbot, window, hands, width):
    ui = hands(window)
    window.resize(width, 768)
    qtbot.wait(1)
    place = ui["weight-slider"].mapTo(window, QPoint())
    assert ui["link-label"].text() == "w and b do not affect the network."
    ui.click("link-button")
    qtbot.wait(1)
    assert window.store.experiment.linked == (1, 1) and "h1.1" in ui["link-label"].text()
    assert ui["weight-slider"].mapTo(window, QPoint()) == place


def test_zoom_outlasts_another_function_and_a_save(qtbot, open_window, hands, tmp_path):
    ui = hands(window := open_window(log_derivative=True))
    for name in ("function-plot", "derivative-plot"):
        qtbot.keyClick(ui[name], Qt.Key.Key_Plus)
    zoom = [(plot.x_range, plot.y_range) for plot in window.page.curves.plots]
    assert zoom[0][0] == pytest.approx((-8 * 0.64, 8 * 0.64)) and window.store.undo_stack.count() == 1
    window.store.edit({"activation": "relu"})
    window.page.tidy()
    al.Run(window.store.lab).save(tmp_path / "zoomed.actlab")
    for each in (window, open_window(tmp_path / "zoomed.actlab")):
        assert [(plot.x_range, plot.y_range) for plot in each.page.curves.plots] == zoom


def test_a_range_can_be_typed_and_emptied(window, hands):
    ui = hands(window)
    ui.click("axes-button")
    ui.type("x-range-field", "-1, 3")
    assert ui["function-plot"].x_range == ui["derivative-plot"].x_range == (-1, 3)
    ui.type("x-range-field", "3, -1")
    assert ui["function-plot"].x_range == (-1, 3)
    ui.type("x-range-field", "")
    assert ui["function-plot"].x_range == (-8, 8)


def test_the_list_opens_short_but_shows_what_is_in_use(open_window, hands):
    ui = hands(open_window(overlays=["mish"]))

    def listed():
        return {key for row, key in enumerate(al.ACTIVATIONS) if not ui["function-list"].isRowHidden(row)}

    at_first = listed()
    assert len(at_first) == 12 and {"mish", "gelu", "silu", "step"} < at_first
    ui.click("more-functions-button")
    assert listed() == set(al.ACTIVATIONS)
    ui.click("more-functions-button")
    assert listed() == at_first


def test_the_picker_has_pictures_and_a_way_to_overlay(window, hands):
    ui = hands(window)
    window.resize(1000, 768)
    picker = ui["function-picker"]
    assert picker.isVisible() and not picker.itemIcon(picker.currentIndex()).isNull()
    ui.click("overlay-button")
    ui["overlay-button"].findChild(QMenu).actions()[al.ACTIVATIONS.index("tanh")].trigger()
    assert window.store.experiment.overlays == ("tanh",)


def test_a_long_label_is_not_clipped(qtbot, open_window):
    window = open_window(formula="2*sigmoid(a*x)-1")
    caption = window.controls.named("parameters.2*sigmoid(a*x)-1")[0].caption
    qtbot.waitUntil(lambda: caption.width() >= caption.fontMetrics().horizontalAdvance("k in 2*sigmoid(k*x)-1"))
    assert caption.text() == "k in 2*sigmoid(k*x)-1"


def test_the_curves_are_described_with_their_numbers(open_window, hands):
    ui = hands(open_window(weight=2, bias=-3, x_range=(0, 3)))
    for name, values in (("function", expit([-3, 0, 3])), ("derivative", 2 * expit([-3, 0, 3]) * expit([3, 0, -3]))):
        heard = QAccessible.queryAccessibleInterface(ui[f"{name}-plot"]).text(QAccessible.Text.Description)
        assert list(map(float, re.findall(r"([\d.]+) at x", heard))) == pytest.approx(values, rel=2e-3)


@pytest.mark.parametrize("size", [(1366, 768), (1280, 640), (1000, 768)])
def test_the_advice_is_on_show_once(qtbot, window, hands, size):
    window.resize(*size)
    qtbot.wait(1)
    shown = [each.text() for each in (hands(window)["advice-label"], hands(window)["neuron-words"]) if each.isVisible()]
    assert shown == [al.activation("sigmoid").advice]


def test_a_slider_move_does_not_lay_the_page_out_again(qtbot, qapp, window, hands):
    qtbot.waitUntil(lambda: window.page.curves.slope_formula.drawing is not None)
    for _ in range(20):
        qapp.processEvents()
    with qtbot.assertNotEmitted(window.page.board.arranged):
        for position in (70, 71, 72):
            hands(window)["bias-slider"].setValue(position)
            qapp.processEvents()
