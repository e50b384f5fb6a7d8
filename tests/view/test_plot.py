import pytest

import activation_lab as al
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import function_series


@pytest.fixture
def plot(window):
    plot = Plot("Test", "", "x", "y")
    plot.setParent(window)
    plot.resize(400, 300)
    plot.show()
    return plot


def test_the_axes_are_repainted_when_the_view_changes(plot):
    def x_axis():
        return plot.grab().toImage().copy(0, int(plot.stage.geometry().bottom()) + 2, 400, 20)

    plot.set_view((0, 50), (0, 1))
    before = x_axis()
    plot.set_view((0, 100))
    assert x_axis() != before


def test_a_square_plot_keeps_a_circle_round(plot):
    plot.square = True
    plot.set_view((-6, 6), (-6, 6))
    step = plot.position_of(3, 3) - plot.position_of(0, 0)
    assert step.x() == pytest.approx(-step.y())
    assert plot.data_at(plot.position_of(3, -2)) == pytest.approx((3, -2), abs=0.05)


@pytest.mark.parametrize("far", [1e12, -3e11])
def test_zooming_in_far_from_zero_leaves_a_range_that_can_be_drawn(window, hands, far):
    plot = hands(window)["function-plot"]
    plot.stage.setRange(xRange=(far - 5, far), yRange=(far - 5, far), padding=0)
    for _ in range(5):
        plot.stage.scaleBy((1e-6, 1e-6))
    assert min(high - low for low, high in (plot.x_range, plot.y_range)) > 0.1
    assert not plot.grab().isNull()


def test_a_function_keeps_its_colour_whatever_else_is_ticked():
    few, many = function_series(["tanh", "gelu"]), function_series(al.ACTIVATIONS[:8])
    assert few[0] == many[al.ACTIVATIONS.index("tanh")]
    assert len(set(many)) == len(set(function_series(al.ACTIVATIONS[-8:]))) == 8


@pytest.mark.parametrize("formula", ["e^e^x", "1e60x", "-exp(9x)", "1e50 + x"])
def test_a_curve_of_enormous_values_gets_a_range_that_can_be_drawn(open_window, formula):
    for plot in open_window(formula=formula).page.curves.plots:
        assert plot.y_range[1] - plot.y_range[0] >= 1
        assert not plot.grab().isNull()
