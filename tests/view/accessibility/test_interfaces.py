import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QComboBox, QHeaderView, QWidget

from activation_lab.model.experiment import SETTINGS
from activation_lab.model.pages import PAGES
from activation_lab.view.accessibility import interfaces
from activation_lab.view.plots.plot import Plot
from activation_lab.view.widgets.maths import Maths

Text = QAccessible.Text
VIEWS = {"network": "network.view", "softmax": "softmax.view", "depth": "depth.view"}


def heard(widget, kind=Text.Description):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


@pytest.mark.parametrize(("weight", "words"), [(1, "1"), (-1.234, "−1.234"), (500, "500")])
def test_a_slider_speaks_its_real_value(open_window, hands, weight, words):
    window = open_window(weight=weight)
    slider = hands(window)["weight-slider"]
    value = QAccessible.queryAccessibleInterface(slider).valueInterface()
    assert (heard(slider, Text.Value), value.currentValue(), value.minimumValue()) == (words, weight, -10)
    value.setCurrentValue(2.5)
    assert (window.store.experiment.weight, heard(slider, Text.Value)) == (2.5, "2.5")


def test_twenty_layers_are_twenty(open_window, hands):
    window = open_window(**{"depth.layers": 20, "depth.width": 8})
    window.show_page("depth")
    assert heard(hands(window)["depth-layers-slider"], Text.Value) == "20"


def test_a_formula_is_read_in_words(window):
    formula = next(each for each in window.findChildren(Maths) if each.latex.startswith("a = "))
    assert heard(formula).startswith("a equals f of z equals the fraction 1, over 1 plus e to the power minus z")


def test_the_map_says_how_much_each_class_gets(open_window, hands):
    # The boundary is x₁ = 3, on a map from −6 to 6.
    window = open_window(weights=[([[1, 0]], [-3])])
    first, second = window.store.lab.data.classes
    words = " ".join(heard(hands(window)["boundary-plot"]).split())
    assert words.startswith(f"The network chooses {first} on 75 % and {second} on 25 % of the map.")


def test_bars_are_read_out(open_window, hands):
    window = open_window(**{"softmax.logits": [0, np.log(3)]})
    window.show_page("softmax")
    assert heard(hands(window)["softmax-bars-plot"]).startswith("Softmax is 0.25 at class 1, 0.75 at class 2.")


def test_moving_through_the_diagram_announces_the_neuron(qtbot, window, hands, monkeypatch):
    said = []
    monkeypatch.setattr(interfaces.QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    diagram = hands(window)["network-diagram"]
    qtbot.keyClick(diagram, Qt.Key.Key_Down)
    assert said[0].startswith("h1.2") and "bias 0" in said[0] and said[0] in heard(diagram)


@pytest.mark.parametrize("key", PAGES)
def test_every_plot_has_a_sentence_and_every_control_a_name(qtbot, open_window, key):
    window = open_window(**{"depth.layers": 4, "depth.width": 8, "compare.seeds": 2, "compare.epochs": 3})
    window.show_page(key)
    window.page.work_out()
    for view in SETTINGS[VIEWS[key]].options if key in VIEWS else [None]:
        window.store.edit({VIEWS[key]: view} if view else {})
        qtbot.wait(1)
        qtbot.waitUntil(lambda: not window.controllers.background.busy, timeout=60_000)
        for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
            where = view, type(widget).__name__, widget.objectName(), widget.accessibleName()
            if isinstance(widget, Plot):
                assert widget.sentence().endswith(".") and heard(widget).startswith(widget.sentence()), where
            takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if takes_focus and not isinstance(widget, QHeaderView):
                # On Linux, Qt gives a combo box's choice as its name.
                name = widget.accessibleName() if isinstance(widget, QComboBox) else heard(widget, Text.Name)
                assert name and "\\" not in name, where
