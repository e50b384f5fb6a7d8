import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.axis_limits import HOME_REACH, home_range
from activation_lab.core.analysis.curves.curve_sampling import trace
from activation_lab.core.text.neuron import describe, range_text
from activation_lab.core.text.numbers import read, show


def neuron(name, weight=1.0, bias=0.0, **parameters):
    return Neuron(al.activation(name, **parameters), weight, bias)


def test_weight_2_and_bias_minus_3_give_midpoint_1_5_and_slope_0_5():
    sigmoid = neuron("sigmoid", 2, -3)
    assert (sigmoid.centre, sigmoid.steepest) == (1.5, 0.5)
    assert "right, to −b/w = 1.5" in describe(sigmoid)


def test_negative_and_zero_weights_are_right_and_explained():
    mirrored, level = neuron("sigmoid", -2, -3), neuron("sigmoid", 0, 4)
    assert (mirrored.centre, mirrored.steepest) == (-1.5, -0.5)
    assert "left" in describe(mirrored)
    assert "mirrors" in describe(mirrored)
    assert level.centre is None
    assert "a is 0.982 everywhere" in describe(level)


def test_sigmoid_saturates_where_its_slope_is_a_fifth_of_the_peak():
    edge = math.acosh(9)  # 1 / (2 + 2 cosh z) = 1/20
    right, left = neuron("sigmoid", -2, 1).zones(-8, 8)
    assert (left.low, left.high) == (-8, pytest.approx((1 - edge) / 2))
    assert (right.low, right.high) == (pytest.approx((1 + edge) / 2), 8)


@pytest.mark.parametrize(
    ("name", "parameters", "text", "flat_zones"),
    [
        ("relu", {}, "[0, ∞)", 1),
        ("relu6", {}, "[0, 6]", 2),
        ("step", {}, "{0, 1}", 1),
        ("tanh", {}, "(−1, 1)", 0),
        ("gelu", {}, "[−0.17, ∞)", 0),
        ("softplus", {"beta": 50}, "(0, ∞)", 0),
        ("leaky_relu", {}, "(−∞, ∞)", 0),
        ("leaky_relu", {"alpha": 0}, "[0, ∞)", 1),
        ("elu", {"alpha": 2}, "(−2, ∞)", 0),
        ("elu", {"alpha": 1e-6}, "(−1e−6, ∞)", 0),
        ("linear", {"a": 0}, "{0}", 1),
    ],
)
def test_ranges_and_flat_zones(name, parameters, text, flat_zones):
    plain = neuron(name, **parameters)
    assert range_text(plain.properties) == text
    assert sum(zone.flat for zone in plain.zones(-8, 8)) == flat_zones


@given(st.floats(0.01, 1e4), st.sampled_from([-1, 1]), st.floats(-5, 5), st.floats(1e-6, 100))
def test_a_step_is_never_a_ramp_at_any_zoom(size, sign, bias, reach):
    step = neuron("step", sign * size, bias)
    curve = trace(step, "a", step.centre - reach, step.centre + 0.7 * reach)
    assert np.nanmax(np.abs(np.diff(curve.y))) == 0
    assert (curve.closed, curve.open) == (((step.centre, 0),), ((step.centre, 1),))


def test_slopes_jump_with_open_and_closed_dots():
    slope = trace(neuron("relu6", 2, -2), "da/dx", -8, 8)
    assert (slope.closed, slope.open) == (((1, 0), (4, 0)), ((1, 2), (4, 2)))
    assert trace(neuron("relu6", 2, -2), "a", -8, 8).closed == ((1, 0), (4, 6))
    assert trace(neuron("leaky_relu", alpha=1), "a", -8, 8).closed == ()
    assert trace(neuron("elu"), "da/dz", -8, 8).closed == ()


def test_a_very_steep_curve_keeps_its_peak():
    assert np.nanmax(trace(neuron("sigmoid", 1e5, 1234.5), "da/dx", -8, 8).y) == pytest.approx(25_000)


@pytest.mark.parametrize("name", al.ACTIVATIONS)
def test_the_starting_view_shows_the_whole_shape(name):
    plain = neuron(name)
    assert all(abs(at) < HOME_REACH - 1 for at in plain.properties.breaks)
    for quantity in ("a", "da/dx", "da/dz"):
        low, high = home_range([plain], quantity, [1.0])
        values = trace(plain, quantity, -HOME_REACH, HOME_REACH).y
        assert low < np.nanmin(values) <= np.nanmax(values) < high


@given(st.floats(allow_nan=False, allow_infinity=False, min_value=-1e300, max_value=1e300))
def test_a_shown_number_reads_back(value):
    assert read(show(value, 17)) == value
    assert "-" not in show(value)


@pytest.mark.parametrize(("typed", "value"), [("0,5", 0.5), (" 0.5 ", 0.5), ("1e-3", 0.001), ("−2", -2), (".5", 0.5)])
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read(typed) == value
