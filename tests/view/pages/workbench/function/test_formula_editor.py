import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMenu

from activation_lab.view.plots.marks import Line


@pytest.fixture
def ui(window, hands):
    ui = hands(window)
    ui.click("formula-button")
    return ui


def type_slowly(qtbot, ui, text):
    """With a pause after each key, so that every beginning of the text is tried."""
    for letter in text:
        qtbot.keyClicks(ui["formula-field"], letter)
        qtbot.waitUntil(lambda: not ui["formula-field"].parent()._pause.isActive())


def curve(ui, plot):
    return [mark for mark in ui[plot].marks if isinstance(mark, Line)][-1]


def test_a_typed_formula_is_plotted_and_trained_and_is_one_undo_step(qtbot, window, ui):
    type_slowly(qtbot, ui, "x^3/9")
    qtbot.keyClick(ui["formula-field"], Qt.Key.Key_Return)
    function, slope = curve(ui, "function-plot"), curve(ui, "derivative-plot")
    np.testing.assert_allclose(function.y, function.x**3 / 9)
    np.testing.assert_allclose(slope.y, slope.x**2 / 3)
    assert window.store.experiment.formulas == window.store.experiment.layer_keys == ("x^3/9",)
    window.store.undo_stack.undo()
    assert (window.store.experiment.activation, window.store.experiment.formulas) == ("sigmoid", ())
    assert not ui["formula-field"].isVisible()


def test_a_mistake_is_pointed_out_and_the_last_good_curve_stays(qtbot, window, ui):
    ui.type("formula-field", "2x")
    ui.type("formula-field", "2*sigmod(x)")
    assert any("Did you mean 'sigmoid'" in each.text() for each in window.findChildren(QLabel))
    assert ui["formula-field"].fault == (2, 8)
    np.testing.assert_allclose(curve(ui, "function-plot").y, 2 * curve(ui, "function-plot").x)
    qtbot.keyClick(ui["formula-field"], Qt.Key.Key_Escape)
    assert (ui["formula-field"].text(), ui["formula-field"].fault) == ("2x", None)


def test_rewriting_and_removing_reach_every_use(window, ui):
    ui.type("formula-field", "sin(a*x)")
    uses = ("overlays", "layer_activations", "compare.activations", "depth.activations")
    window.store.edit({key: ["sin(a*x)"] for key in uses} | {"parameters.sin(a*x)": 2})
    ui.type("formula-field", "cos(a*x)")
    assert {window.store.experiment.value(key) for key in uses} == {("cos(a*x)",)}
    np.testing.assert_allclose(curve(ui, "function-plot").y, np.cos(2 * curve(ui, "function-plot").x))
    ui.click("formula-remove-button")
    assert [window.store.experiment.value(key) for key in uses] == [(), ("same",), (), ()]


def test_typing_through_another_formula_leaves_that_one_alone(qtbot, window, ui):
    ui.type("formula-field", "x^2")
    ui.click("formula-button")
    type_slowly(qtbot, ui, "x^2+1")
    assert window.store.experiment.formulas == ("x^2", "x^2+1")


def test_a_built_ins_bare_name_is_no_formula(window, ui):
    ui.type("formula-field", "relu")
    assert (window.store.experiment.formulas, ui["formula-field"].fault) == ((), (0, 4))


def test_every_example_can_be_added_and_typeset(qtbot, window, ui):
    ui.click("formula-examples-button")
    menu = window.findChild(QMenu, "formula-examples")
    for action in menu.actions():
        action.trigger()
        assert action.text().endswith(window.store.experiment.activation)
        assert not window.page.curves.slope_formula.grab().isNull()
    assert len(window.store.experiment.formulas) == len(menu.actions()) >= 12
    menu.close()
