"""Every built-in against mpmath. The slopes here are mpmath's numerical derivatives, not formulas."""

import math

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.activations import normal

INF = math.inf


def _clip(x, low, high):
    return min(max(x, mp.mpf(low)), mp.mpf(high))


def _elu(x, alpha):
    return x if x > 0 else alpha * mp.expm1(x)


# The value, then the limits of the value and of the slope at −∞ and +∞.
REFERENCE = {
    "linear": (lambda x, a=1: a * x, (-INF, INF), (1, 1)),
    "step": (lambda x: mp.mpf(x > 0), (0, 1), (0, 0)),
    "sigmoid": (mp.sigmoid, (0, 1), (0, 0)),
    "tanh": (mp.tanh, (-1, 1), (0, 0)),
    "arctan": (mp.atan, (-math.pi / 2, math.pi / 2), (0, 0)),
    "relu": (lambda x: max(x, 0), (0, INF), (0, 1)),
    "relu6": (lambda x: _clip(x, 0, 6), (0, 6), (0, 0)),
    "leaky_relu": (lambda x, alpha=0.01: x if x > 0 else alpha * x, (-INF, INF), (0.01, 1)),
    "softplus": (lambda x, beta=1: mp.log1p(mp.exp(beta * x)) / beta, (0, INF), (0, 1)),
    "elu": (lambda x, alpha=1: _elu(x, alpha), (-1, INF), (0, 1)),
    "selu": (
        lambda x: 1.0507009873554805 * _elu(x, 1.6732632423543772),
        (-1.7580993408473766, INF),
        (0, 1.0507009873554805),
    ),
    "gelu": (lambda x: x * mp.ncdf(x), (0, INF), (0, 1)),
    "silu": (lambda x: x * mp.sigmoid(x), (0, INF), (0, 1)),
    "mish": (lambda x: x * mp.tanh(mp.log1p(mp.exp(x))), (0, INF), (0, 1)),
    "softsign": (lambda x: x / (1 + abs(x)), (-1, 1), (0, 0)),
    "hardtanh": (lambda x: _clip(x, -1, 1), (-1, 1), (0, 0)),
    "hardsigmoid": (lambda x: _clip(x / 6 + 0.5, 0, 1), (0, 1), (0, 0)),
    "hardswish": (lambda x: x * _clip(x / 6 + 0.5, 0, 1), (0, INF), (0, 1)),
}
SLOPE_ZEROS = {"gelu": -0.7517915246935645, "silu": -1.278464542761074, "mish": -1.1924312145154952}
_sizes = np.concatenate(
    [np.geomspace(1e-17, 700, 40), np.random.default_rng(0).uniform(0, 40, 25), [2.999999, 3.000001]]
)
POINTS = np.concatenate([-_sizes, _sizes])


def assert_meets_the_bar(name, points, **parameters):
    function, reference = al.activation(name, **parameters), REFERENCE[name][0]
    with mp.workdps(400):
        step = mp.mpf(10) ** -40
        for x, value, slope in zip(points, function(points), function.derivative(points), strict=True):
            at = mp.mpf(float(x))
            true_slope = (reference(at + step, **parameters) - reference(at - step, **parameters)) / (2 * step)
            near_zero = abs(x - SLOPE_ZEROS.get(name, INF)) < 0.01
            assert value == pytest.approx(float(reference(at, **parameters)), rel=1e-12, abs=1e-300), x
            assert slope == pytest.approx(float(true_slope), rel=1e-12, abs=1e-15 if near_zero else 1e-300), x


@pytest.mark.parametrize("name", al.ACTIVATIONS)
def test_value_and_slope_match_mpmath(name):
    assert_meets_the_bar(name, np.append(POINTS, SLOPE_ZEROS.get(name, 0.5) + np.array([0, 1e-9, -1e-4])))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("linear", {"a": -2.5}),
        ("leaky_relu", {"alpha": 2}),
        ("leaky_relu", {"alpha": -0.3}),
        ("leaky_relu", {"alpha": 1e-20}),
        ("elu", {"alpha": 0.2}),
        ("softplus", {"beta": 0.25}),
        ("softplus", {"beta": 8}),
    ],
)
def test_other_parameters_match_mpmath(name, parameters):
    assert_meets_the_bar(name, POINTS[::3], **parameters)


@given(st.sampled_from(al.ACTIVATIONS), st.floats(1e-20, 700), st.sampled_from([-1, 1]))
def test_any_point_matches_mpmath(name, size, sign):
    if sign * size not in al.activation(name).definition.breaks(0):
        assert_meets_the_bar(name, np.array([sign * size]))


def test_the_tabulated_normal_distribution_of_large_arrays_is_as_accurate():
    x = np.concatenate([np.random.default_rng(1).uniform(-37, 9, 600), np.linspace(-0.76, -0.74, 50)])
    with mp.workdps(40):
        expected = np.array([float(mp.ncdf(each)) for each in x])
    np.testing.assert_allclose(normal.cumulative(x), expected, rtol=5e-13)
    np.testing.assert_allclose(normal.cumulative(x)[-50:], expected[-50:], rtol=0, atol=2e-16)


@pytest.mark.parametrize("copies", [1, 200])
@pytest.mark.parametrize("name", al.ACTIVATIONS)
def test_limits_and_nan(name, copies):
    function, (_, values, slopes) = al.activation(name), REFERENCE[name]
    x = np.tile([-INF, INF, math.nan, -1e308, 1e308], copies)
    original = x.copy()
    np.testing.assert_allclose(function(x)[:3], [*values, math.nan])
    np.testing.assert_allclose(function.derivative(x)[:5], [*slopes, math.nan, *slopes], atol=1e-300)
    for far, limit, slope, sign in zip(function(x)[3:5], values, slopes, (-1, 1), strict=True):
        assert far == pytest.approx(limit if math.isfinite(limit) else slope * sign * 1e308)
    np.testing.assert_array_equal(x, original)


@pytest.mark.parametrize(
    ("name", "at", "slope"),
    [
        *[(name, 0, 0) for name in ("step", "relu", "relu6")],
        ("relu6", 6, 0),
        ("leaky_relu", 0, 0.01),
        ("elu", 0, 1),
        ("selu", 0, 1.7580993408473766),
        *[("hardtanh", at, 0) for at in (-1, 1)],
        *[("hardsigmoid", at, 0) for at in (-3, 3)],
        ("hardswish", -3, 0),
        ("hardswish", 3, 1),
        ("mish", 5000, 1),
        ("elu", 710, 1),
    ],
)
def test_slope_at_kinks_and_far_out(name, at, slope):
    assert al.activation(name).derivative(at) == pytest.approx(slope, rel=1e-15, abs=0)


def test_a_zero_factor_times_infinity_is_zero():
    assert al.activation("leaky_relu", alpha=0)(-INF) == 0
    assert al.activation("linear", a=0)(INF) == 0
    assert al.activation("softplus", beta=4)(1e308) == 1e308


@pytest.mark.parametrize("name", al.ACTIVATIONS)
def test_numbers_integers_and_nested_lists_give_float64_of_the_same_shape(name):
    function = al.activation(name)
    for apply in (function, function.derivative):
        assert isinstance(apply(2), np.float64)
        assert apply([[1, 2], [3, 4]]).dtype == np.float64
        assert apply([[1, 2], [3, 4]])[0, 1] == apply(2.0)
        assert apply([]).shape == (0,)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: al.activation("sigmod"), "Did you mean 'sigmoid'"),
        (lambda: al.activation("relu", alpha=0.1), "no parameter 'alpha'"),
        (lambda: al.activation("softplus", beta=0), "β must be"),
        (lambda: al.activation("elu", alpha=math.nan), "α must be"),
        (lambda: al.softmax([1, 2], temperature=0), "temperature"),
        (lambda: al.softmax([-INF, -INF]), "finite"),
        (lambda: al.softmax([]), "finite"),
    ],
)
def test_bad_input_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_softmax_hard_cases():
    assert al.softmax([1000, 1000]).tolist() == [0.5, 0.5]
    assert al.softmax([2, 1], temperature=1e-308).tolist() == [1, 0]
    assert al.softmax([0, -INF]).tolist() == [1, 0]
    assert al.softmax([1e308, -1e308], temperature=1e308)[1] == pytest.approx(float(mp.sigmoid(-2)))


@given(st.lists(st.floats(-300, 300), min_size=1, max_size=8), st.floats(0.5, 20))
def test_softmax_matches_mpmath(logits, temperature):
    with mp.workdps(50):
        exponentials = [mp.exp(mp.mpf(logit) / temperature) for logit in logits]
        expected = [float(each / sum(exponentials)) for each in exponentials]
    np.testing.assert_allclose(al.softmax([logits, logits], temperature)[1], expected, rtol=1e-12, atol=1e-300)
