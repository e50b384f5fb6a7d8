import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QWidget
from scipy.special import expit

import activation_lab as al
from activation_lab.view.look import look
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import Legend
from activation_lab.view.plots.marks import Line

LEFT = Qt.MouseButton.LeftButton


def named(window, name):
    return window.findChild(QWidget, name)


def lines(plot):
    return {mark.name: mark for mark in plot.marks if isinstance(mark, Line)}


def words(plot):
    return " | ".join(getattr(mark, "text", "") for mark in plot.marks)


def type_into(qtbot, window, name, text):
    field = named(window, name)
    field.selectAll()
    field.insert(text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def test_weight_2_and_bias_minus_3_mark_midpoint_1_5_and_slope_0_5(qtbot, window):
    type_into(qtbot, window, "weight-field", "2")
    type_into(qtbot, window, "bias-field", "−3")
    function, derivative = named(window, "function-plot"), named(window, "derivative-plot")
    assert "midpoint −b/w = 1.5" in words(function)
    assert "= 0.5" in words(derivative)
    curve, ghost, slope = lines(function)["Sigmoid"], lines(function)["w = 1, b = 0"], lines(derivative)["Sigmoid"]
    np.testing.assert_allclose(curve.y, expit(2 * curve.x - 3))
    np.testing.assert_allclose(ghost.y, expit(ghost.x))
    np.testing.assert_allclose(slope.y, 2 * expit(2 * slope.x - 3) * expit(3 - 2 * slope.x))
    assert "1.5" in window.summary.text()


@pytest.mark.parametrize(
    ("name", "expected"), [("weight", (1.1, 0, 0.01)), ("bias", (1, 0.1, 0.01)), ("alpha", (1, 0, 0.02))]
)
def test_each_real_slider_changes_the_data_and_the_pixels(qtbot, open_window, name, expected):
    window = open_window(activation="leaky_relu")
    plot, (weight, bias, alpha) = named(window, "function-plot"), expected
    before = plot.grab().toImage()
    qtbot.keyClick(window.findChild(QSlider, f"{name}-slider"), Qt.Key.Key_Right)
    curve = lines(plot)["Leaky ReLU"]
    z = weight * curve.x + bias
    np.testing.assert_allclose(curve.y, np.where(z > 0, z, alpha * z), atol=1e-12)
    assert plot.grab().toImage() != before


def test_the_painted_curve_passes_through_its_true_points(open_window):
    plot = named(open_window(activation="silu", weight=3, bias=1), "function-plot")
    image, accent = plot.grab().toImage(), look().theme.colour("accent")
    for x in (-7, -2, -0.76, 1, 2):
        pixel = plot.position_of(x, (3 * x + 1) * expit(3 * x + 1))
        assert abs(image.pixelColor(int(pixel.x()), int(pixel.y())).red() - accent.red()) < 40


def test_a_drag_holds_the_axes_still_and_is_one_undo_step(qtbot, window):
    slider, plot = named(window, "weight-slider"), named(window, "derivative-plot")
    before, y = plot.y_range, slider.height() // 2
    qtbot.mousePress(slider, LEFT, pos=QPoint(slider.width() * 7 // 10, y))
    for x in range(slider.width() * 7 // 10, slider.width(), 9):
        qtbot.mouseMove(slider, QPoint(x, y))
    assert window.store.experiment.weight > 9
    assert plot.y_range == before
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(slider.width() - 1, y))
    assert plot.y_range[1] > window.store.experiment.weight / 4
    window.menus.undo.trigger()
    assert window.store.experiment.weight == 1
    assert not window.menus.undo.isEnabled()


def test_a_precise_value_is_not_rounded_by_its_slider(open_window):
    window = open_window(weight=1.234)
    assert (window.store.experiment.weight, named(window, "weight-field").text()) == (1.234, "1.234")


@pytest.mark.parametrize(
    ("typed", "value"), [("0,5", 0.5), ("1e-3", 0.001), ("250", 250), ("abc", 0), ("nan", 0), ("1e99", 0), ("", 0)]
)
def test_typed_values_are_taken_or_refused_beside_the_field(qtbot, window, typed, value):
    type_into(qtbot, window, "bias-field", typed)
    assert window.store.experiment.bias == value
    assert window.page.sliders.bias.error.isVisible() == (value == 0)


def test_the_wheel_leaves_an_unfocused_slider_alone(window):
    no_button, no_modifier = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    event = QWheelEvent(
        QPointF(5, 5), QPointF(), QPoint(), QPoint(0, 120), no_button, no_modifier, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(named(window, "bias-slider"), event)
    assert window.store.experiment.bias == 0


def test_dragging_the_midpoint_changes_the_bias(qtbot, open_window):
    window = open_window(weight=2)
    plot = named(window, "function-plot")
    qtbot.mousePress(plot.viewport(), LEFT, pos=plot.position_of(0, 0.5).toPoint())
    qtbot.mouseMove(plot.viewport(), plot.position_of(2, 0.4).toPoint())
    qtbot.mouseRelease(plot.viewport(), LEFT, pos=plot.position_of(2, 0.4).toPoint())
    assert window.store.experiment.bias == pytest.approx(-4, abs=0.11)
    assert plot.x_range == (-8, 8)


def test_the_probe_reads_out_and_draws_the_tangent(qtbot, open_window):
    plot = named(open_window(weight=2, bias=-3), "function-plot")
    qtbot.mouseMove(plot.viewport(), plot.position_of(3, 0.2).toPoint())
    assert "x = 3   z = 3   a = 0.953   slope = 0.0904" in words(plot)
    tangent = lines(plot)[""]
    np.testing.assert_allclose(tangent.y, expit(3) + 2 * expit(3) * expit(-3) * (tangent.x - 3))


def test_zooming_resamples_both_plots_and_one_action_resets(qtbot, window):
    function, derivative = named(window, "function-plot"), named(window, "derivative-plot")
    home = function.x_range, function.y_range
    for _ in range(120):
        qtbot.keyClick(function, Qt.Key.Key_Plus)
    assert derivative.x_range == function.x_range
    assert np.ptp(lines(derivative)["Sigmoid"].x) == pytest.approx(np.ptp(function.x_range), rel=1e-6, abs=0)
    assert np.ptp(function.x_range) < 1e-8
    assert not window.grab().isNull()
    qtbot.mouseClick(named(window, "reset-view-button"), LEFT)
    assert (function.x_range, function.y_range) == home


def test_the_list_chooses_and_overlays(qtbot, window):
    functions, plot = named(window, "function-list"), named(window, "function-plot")
    elu, row = (functions.visualItemRect(functions.item(al.ACTIVATIONS.index(key))) for key in ("elu", "leaky_relu"))
    qtbot.mouseClick(functions.viewport(), LEFT, pos=elu.center())
    qtbot.mouseClick(functions.viewport(), LEFT, pos=QPoint(row.right() - 12, row.center().y()))
    legend = next(mark for mark in plot.marks if isinstance(mark, Legend))
    assert [entry.name for entry in legend.entries] == ["ELU", "Leaky ReLU"]
    assert "slope α = 0.01" in words(plot)
    assert named(window, "parameters-elu-slider").isVisible()


def test_the_derivative_switches_to_f_prime_and_to_a_log_axis(qtbot, open_window):
    window = open_window(weight=-2, derivative="z")
    plot = named(window, "derivative-plot")
    assert lines(plot)["Sigmoid"].y.max() == pytest.approx(0.25)
    window.store.edit({"derivative": "x"})
    assert lines(plot)["Sigmoid"].y.min() == pytest.approx(-0.5)
    qtbot.mouseClick(named(window, "log-derivative-switch"), LEFT)
    assert plot.y_axis.powers
    assert lines(plot)["Sigmoid"].y.max() == pytest.approx(0.5)


def test_a_jump_has_an_open_and_a_closed_dot(open_window):
    plot = named(open_window(activation="step"), "function-plot")
    dots = {(mark.hollow, float(np.ravel(mark.y)[0])) for mark in plot.marks if isinstance(mark, Dots)}
    assert dots == {(True, 1), (False, 0)}


def test_a_sweep_moves_the_curve_and_is_one_undo_step(qtbot, window):
    qtbot.mouseClick(named(window, "bias-sweep"), LEFT)
    qtbot.waitUntil(lambda: window.store.experiment.bias > 0.5)
    qtbot.mouseClick(named(window, "bias-sweep"), LEFT)
    assert window.store.undo_stack.count() == 1
    assert not window.store.in_gesture


@pytest.mark.parametrize("activation", al.ACTIVATIONS)
def test_every_function_draws_at_extreme_settings(qtbot, open_window, activation):
    window = open_window(activation=activation)
    card = window.page.curves
    qtbot.waitUntil(
        lambda: all(each.drawing and each.drawing.size.width() > 9 for each in (card.formula, card.slope_formula)),
        timeout=20_000,
    )
    for weight, bias, log in [(0, 0, False), (-1e6, 1e6, True), (1e-300, -1e6, False), (5e-324, 1, True)]:
        window.store.edit({"weight": weight, "bias": bias, "log_derivative": log})
        card.set_probe(1.0)
        window.page.grab()
        shown = words(card.function_plot) + words(card.derivative_plot) + window.summary.text()
        assert "nan" not in shown
        assert "undefined" not in shown


def test_every_control_is_named_and_explained(window):
    window.page.training.train.settings_button.click()
    controls = [
        each for kind in (QAbstractButton, QSlider, QComboBox, QLineEdit) for each in window.page.findChildren(kind)
    ]
    shown = [control for control in controls if control.isVisible()]
    assert len(shown) > 40
    assert [control for control in shown if not (control.toolTip() and control.accessibleName())] == []
    assert all(control.focusPolicy() & Qt.FocusPolicy.TabFocus or control.isCheckable() for control in shown)


def test_the_theme_recolours_the_plots_and_the_geometry_is_remembered(open_window):
    window = open_window()
    look().choose("dark")
    assert named(window, "function-plot").grab().toImage().pixelColor(2, 2) == look().theme.colour("card")
    assert look().theme.colour("card").lightness() < 60
    window.resize(window.width(), 640)
    window.close()
    again = type(window)(window.store.lab)
    assert again.height() == 640
    again.deleteLater()
