import math
import subprocess
import sys

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.activations import lookup
from activation_lab.core.activations.formula.elementary import value_and_slope
from activation_lab.core.activations.formula.intervals import enclose
from activation_lab.core.activations.formula.parser import parse
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.activations.piecewise import cases, times
from activation_lab.core.activations.properties import Span, properties_of
from activation_lab.core.text.neuron import range_text

DENSE = np.linspace(-150, 150, 30_001) + 1e-4


def facts(key, parameter=None):
    return properties_of(lookup.activation(key, parameter))


def random_formula(rng, depth):
    """Its text, and the same function in plain NumPy."""
    if not depth:
        scale, shift = rng.choice([-2, -1, 0.5, 1, 3]), rng.choice([0, 0, 1, -2, 40])
        return f"({scale}*x + {shift})", lambda x: scale * x + shift
    unary = {
        "tanh({})": np.tanh,
        "sin({})": np.sin,
        "abs({})": np.abs,
        "arctan({})": np.arctan,
        "relu({})": lambda u: np.maximum(u, 0),
        "exp(-({})^2)": lambda u: np.exp(-(u**2)),
        "softsign({})": lambda u: u / (1 + np.abs(u)),
    }
    binary = {"({} + {})": np.add, "({} * {})": np.multiply, "max({}, {})": np.maximum, "min({}, {})": np.minimum}
    form = rng.choice([*unary, *binary])
    parts = [random_formula(rng, rng.integers(depth)) for _ in range(form.count("{}"))]
    return form.format(*(text for text, _ in parts)), lambda x: (unary | binary)[form](*(f(x) for _, f in parts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/(1-exp(-x))", ""),
        ("x if x>0 else 0.5", ""),
        ("2*exp(x)/(exp(x)+exp(-x))-1", "(−1, 1)"),
        ("sin(x)*tanh(x)^2", ""),
        ("exp(-(x-100)^2)", "(0, 1]"),
        ("min(sigmoid(x), 1)", "(0, 1)"),
        ("1/(1+x^2)", "(0, 1]"),
        ("sin(x)+cos(x)", "[−1.41, 1.41]"),
        ("1000*max(0, x-100)", "[0, ∞)"),
        ("sign(x)", "{−1, 0, 1}"),
    ],
)
def test_a_formulas_range_is_right_or_not_stated(text, expected):
    assert range_text(facts(text)) == expected


SPELLINGS = [
    *((name, f"{name}(x)") for name in al.ACTIVATIONS if name != "linear"),
    ("linear", "x"),
    ("relu", "max(0,x)"),
    ("relu", "(x+abs(x))/2"),
    ("leaky_relu", "max(0.01x, x)"),
    ("sigmoid", "1/(1+e^(-x))"),
    ("tanh", "(exp(x)-exp(-x))/(exp(x)+exp(-x))"),
    ("softplus", "ln(1+e^x)"),
    ("silu", "x*sigmoid(a*x)"),
    ("gelu", "0.5x(1+erf(x/sqrt(2)))"),
    ("elu", "x if x>0 else a*(e^x-1)"),
]


@pytest.mark.parametrize(("name", "text"), SPELLINGS)
def test_equal_functions_have_equal_facts(name, text):
    built_in, typed = facts(name), facts(text)
    for fact in ("bounded", "linear", "piecewise_linear", "landmark", "peak_approached_at"):
        assert getattr(typed, fact) == getattr(built_in, fact), fact
    assert range_text(typed) == range_text(built_in)
    assert typed.peak[1] == pytest.approx(built_in.peak[1])
    zones = [[(z.low, z.high, z.flat) for z in Neuron(lookup.activation(key)).zones(-8, 8)] for key in (name, text)]
    np.testing.assert_allclose(*zones, atol=1e-6)


@pytest.mark.parametrize(
    ("key", "parameter", "linear", "piecewise_linear", "landmark"),
    [
        ("leaky_relu", 1, True, True, "zero"),
        ("leaky_relu", 0.5, False, True, "kink"),
        ("elu", 1, False, False, "bend"),
        ("elu", 2, False, False, "kink"),
        ("elu", 0, False, True, "kink"),
        ("softplus", 1e-6, False, False, "bend"),
        ("step", None, False, True, "jump"),
        ("2x+1", None, True, True, "point"),
        ("x*sigmoid(a*x)", 0, True, True, "zero"),
        ("max(x, 2x-5000)", None, False, True, "point"),
        ("x+exp(-(x-5000)^2)", None, False, False, "point"),
        ("x+step(x-3)", None, False, True, "point"),
        ("sigmoid(x-5)", None, False, False, "point"),
        ("1/x", None, False, False, "point"),
    ],
)
def test_straightness_and_what_is_at_zero(key, parameter, linear, piecewise_linear, landmark):
    found = facts(key, parameter)
    assert (found.linear, found.piecewise_linear, found.landmark) == (linear, piecewise_linear, landmark)


def check_against_samples(activation, reference):
    found, values = properties_of(activation), reference(DENSE)
    slopes = (reference(DENSE + 1e-6) - reference(DENSE - 1e-6)) / 2e-6
    if isinstance(found.range, Span):
        low, high = found.range.low.value, found.range.high.value
        assert low - 3e-4 * abs(low) - 1e-12 <= values.min() and values.max() <= high + 3e-4 * abs(high) + 1e-12
        for bound, sampled in ((found.range.low, values.min()), (found.range.high, values.max())):
            assert not bound.reached or bound.value == pytest.approx(sampled, abs=0.06, rel=0.01)
    if math.isfinite(found.peak[1]):
        assert np.abs(slopes).max() <= abs(found.peak[1]) * 1.001 + 1e-5
    for piece in found.straight_pieces:
        np.testing.assert_allclose(slopes[(piece.low < DENSE) & (piece.high > DENSE)], piece.slope, atol=1e-5)
    for zone in Neuron(activation).zones(-50, 50):
        inside = np.abs(slopes[(zone.low < DENSE) & (zone.high > DENSE)])
        assert (inside <= (0 if zone.flat else 0.2 * abs(found.peak[1])) + 1e-5).all()


def test_what_is_said_of_random_formulas_agrees_with_dense_samples():
    rng, stated = np.random.default_rng(0), 0
    for _ in range(80):
        text, reference = random_formula(rng, 3)
        check_against_samples(al.formula(text), reference)
        stated += facts(text).range is not None
    assert stated > 50


@pytest.mark.parametrize("name", al.ACTIVATIONS)
def test_what_is_said_of_built_ins_agrees_with_dense_samples(name):
    parameter = lookup.definition(name).parameter
    for value in [each for each in (-2, 0, 0.3, 1, 7) if each >= parameter.lowest] if parameter else [None]:
        check_against_samples(function := lookup.activation(name, value), function)


def test_an_interval_holds_every_value_in_its_stretch():
    rng = np.random.default_rng(1)
    for _ in range(80):
        text, reference = random_formula(rng, 3)
        low = rng.normal(0, 10, 40)
        high = low + rng.exponential(2, 40)
        (bounds,) = enclose([value_and_slope(parse(text), 0.0)[0]], low, high)
        values = reference(np.linspace(low, high, 30))
        assert (bounds.low - 1e-9 <= values).all() and (values <= bounds.high + 1e-9).all(), text


def test_zones_are_worked_out_for_the_range_in_view():
    (flat,) = Neuron(al.formula("max(0,x-100)")).zones(90, 110)
    assert (flat.low, flat.high, flat.flat) == (90, 100, True)
    bump = Neuron(al.formula("exp(-(x-30)^2)")).zones(20, 40)
    assert [round(end, 1) for zone in bump for end in (zone.low, zone.high)] == [20, 28.3, 29.9, 30.1, 31.7, 40]
    crests = [(zone.low + zone.high) / 2 for zone in Neuron(al.formula("sin(x)"), 4).zones(-25, 25)]
    np.testing.assert_allclose(crests, (np.arange(-32, 32) + 0.5) * math.pi / 4, atol=1e-6)
    assert Neuron(al.formula("sin(x)"), 1e5).zones(-8, 8) == ()


def test_a_multiple_of_a_sum_has_brackets():
    assert times("w", "1 - z") == r"w \cdot [1 - z]"
    for single in (r"\frac{1}{1 + z^2}", "z (1 - (z + 1))", cases(("-1", "z > 0"))):
        assert times("w", single) == rf"w \cdot {single}"


def test_facts_about_built_ins_do_not_load_the_formula_engine():
    code = (
        "import sys, activation_lab as al; from activation_lab.core.activations.neuron import Neuron;"
        "Neuron(al.activation('tanh')).zones(-8, 8); sys.exit(any('.formula.' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_power_whose_exponent_has_no_bounds_is_not_given_any():
    (bounds,) = enclose([parse("2^arccos(x)")], np.array([0.0]), np.array([0.5]))
    assert bounds.low[0] <= 2 ** math.acos(0.5) and bounds.high[0] >= 2 ** math.acos(0)


@pytest.mark.parametrize("name", ["mish", "selu", "hardswish"])
def test_nested_functions_are_not_spelled_out_without_end(name):
    value, _ = value_and_slope(parse(f"{name}(" * 40 + "x" + ")" * 40), 0)
    assert value.size < 1000
