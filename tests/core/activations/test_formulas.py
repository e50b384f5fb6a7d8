import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.activations.formula.examples import EXAMPLES
from activation_lab.core.activations.formula.tokens import FormulaError
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.curve_sampling import trace
from activation_lab.core.text.neuron import range_text

X = [-30, -3.3, -0.7, -0.01, 0.02, 0.6, 2.5, 25]


def sigmoid(x):
    return 1 / (1 + mp.exp(-x))


REFERENCES = {
    "x*sigmoid(x)": lambda x: x * sigmoid(x),
    "x^2": lambda x: x**2,
    "x**2": lambda x: x**2,
    "x²": lambda x: x**2,
    "2x": lambda x: 2 * x,
    "-x^2": lambda x: -(x**2),
    "2^-x^2": lambda x: 2 ** -(x**2),
    "max(0.1x, x)": lambda x: max(x / 10, x),
    "e^x": mp.exp,
    "ln(1+e^x)": lambda x: mp.log(1 + mp.exp(x)),
    "abs(x)": abs,
    "x if x > 0 else a*(exp(x)-1)": lambda x: x if x > 0 else mp.expm1(x),
    "np.tanh(x)": mp.tanh,
    "f(t) = 3t - 1": lambda x: 3 * x - 1,
    "−x": lambda x: -x,
    "1/(1+exp(-x))": sigmoid,
    "0.5x(1 + erf(x/sqrt(2)))": lambda x: x * mp.ncdf(x),
    "exp(-x^2)": lambda x: mp.exp(-(x**2)),
    "sin(x)": mp.sin,
    "sin(x)/x": mp.sinc,
    "(sqrt(x^2 + 1) - 1)/2 + x": lambda x: (mp.hypot(x, 1) - 1) / 2 + x,
    "1.7159*tanh(2x/3)": lambda x: mp.mpf("1.7159") * mp.tanh(2 * x / 3),
    "ln(sigmoid(x))": lambda x: mp.log(sigmoid(x)),
    "x + sin(a*x)^2/a": lambda x: x + mp.sin(x) ** 2,
    "x*sigmoid(a*x)": lambda x: x * sigmoid(x),
    "relu(x)^2": lambda x: max(x, 0) ** 2,
    "(x + sqrt(x^2 + 4))/2": lambda x: (x + mp.hypot(x, 2)) / 2,
    "x - tanh(x)": lambda x: x - mp.tanh(x),
    "sign(x)*max(abs(x) - a, 0)": lambda x: mp.sign(x) * max(abs(x) - 1, 0),
}


@pytest.mark.parametrize("text", REFERENCES)
def test_value_and_derivative_match_mpmath(text):
    function, reference = al.formula(text), REFERENCES[text]
    with mp.workdps(250):
        values = [float(reference(mp.mpf(x))) for x in X]
        slopes = [float(mp.diff(reference, mp.mpf(x))) for x in X]
    np.testing.assert_allclose(function(X), values, rtol=1e-10, atol=1e-240)
    np.testing.assert_allclose(function.derivative(X), slopes, rtol=1e-10, atol=1e-240)


def test_there_are_a_dozen_examples_each_with_a_reference():
    assert len(EXAMPLES) >= 12 and set(EXAMPLES) <= set(REFERENCES)


@pytest.mark.parametrize(
    ("text", "x", "value", "slope"),
    [("-x^2", 3, -9, -6), ("1/(1+exp(-x))", -1000, 0, 0), ("ln(1+e^x)", 1000, 1000, 1), ("sin(x)/x", 0, 1, 0)],
)
def test_hard_points(text, x, value, slope):
    assert (al.formula(text)(x), al.formula(text).derivative(x)) == pytest.approx((value, slope), abs=1e-300)


@pytest.mark.parametrize("text", ["log(x)", "1/x", "1/(1-exp(-x))"])
def test_no_line_crosses_a_pole_and_training_explains_itself(text):
    curve = trace(Neuron(al.formula(text), 1, 0.013), "a", -8, 8)
    joined = np.isfinite(curve.y[1:] + curve.y[:-1])
    assert joined.any()
    assert not (joined & (curve.x[:-1] < -0.013) & (curve.x[1:] > -0.013)).any()
    run = al.train(formula=text, init="zero", epochs=5)
    assert run.status == "diverged"
    assert "no finite value" in run.trouble


@pytest.mark.parametrize(
    ("text", "cause", "span"),
    [
        ("sigmod(x)", "Unknown word 'sigmod'. Did you mean 'sigmoid'", "sigmod"),
        ("2*(x+1", "never closed", "("),
        ("x +", "missing after", "+"),
        ("0,5x", "decimals with a point", ","),
        ("9**9**9", "too large", "9**9**9"),
        ("(" * 200 + "x" + ")" * 200, "nested", "("),
        ("(" * 1000 + "x" + ")" * 1000, "at most 500", None),
        ("x.real", "no place", "."),
        ("'x'", "no place", "'"),
        ("x[0]", "no place", "["),
        ("lambda x: open(x)", "Unknown word", "open"),
        ("__import__('os')", "Unknown word", "__import__"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_points_at_its_cause(text, cause, span):
    with pytest.raises(FormulaError, match=cause) as refusal:
        al.formula(text)
    assert span in (None, text[refusal.value.start : refusal.value.end])


def test_a_typed_function_trains_and_races_like_the_built_in_one():
    typed, built_in = al.compare(activations=[al.formula("np.tanh(x)"), "tanh"], seeds=1, epochs=20)
    assert typed.train_loss == pytest.approx(built_in.train_loss, rel=1e-9)


WORDS = "x a 2 0 .5 1e308 e ( ) + - * / ^ , | < if else max( sin( ln( exp( sqrt( relu( floor( gelu("
PIECES = [*WORDS.split(), " "]


@settings(max_examples=400)
@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=9).map("".join)))
def test_any_text_is_a_function_or_a_refusal(text):
    try:
        function = al.formula(text)
    except al.InputError as error:
        assert str(error)
    else:
        assert function(X).shape == function.derivative(X).shape == (len(X),)
        assert "nan" not in range_text(Neuron(function).properties)


def _applied(inner):
    unary = {"sin": mp.sin, "tanh": mp.tanh, "arctan": mp.atan, "sigmoid": sigmoid, "-": lambda u: -u}
    binary = {"+": mp.fadd, "-": mp.fsub, "*": mp.fmul, "/(2+cos": lambda u, v: u / (2 + mp.cos(v))}

    def call(name, u):
        return f"{name}({u[0]})", lambda x: unary[name](u[1](x))

    def join(sign, u, v):
        return f"({u[0]}){sign}({v[0]}){')' * sign.count('(')}", lambda x: binary[sign](u[1](x), v[1](x))

    names, signs = st.sampled_from(list(unary)), st.sampled_from(list(binary))
    return st.builds(call, names, inner) | st.builds(join, signs, inner, inner)


LEAVES = st.sampled_from([("x", lambda x: x), ("3", lambda x: mp.mpf(3)), ("x^2", lambda x: x**2)])


@settings(max_examples=150)
@given(st.recursive(LEAVES, _applied, max_leaves=7), st.floats(-2, 2))
def test_generated_formulas_have_mpmaths_derivative(formula, x):
    text, reference = formula
    with mp.workdps(40):
        expected = float(reference(mp.mpf(x))), float(mp.diff(reference, mp.mpf(x)))
    assert (al.formula(text)(x), al.formula(text).derivative(x)) == pytest.approx(expected, rel=1e-9, abs=1e-10)


@pytest.mark.parametrize("text", ["max(0,1x, x)", "min(x, 2,5)", "max(0,25*x,x)", "leaky_relu(x*0,5)"])
def test_a_comma_that_may_be_decimal_is_not_guessed_at(text):
    with pytest.raises(FormulaError, match="one number or two"):
        al.formula(text)


@pytest.mark.parametrize(("text", "value"), [("clip(x,0,1)", 1), ("max(0,5x)", 10), ("max(0, 1, x)", 2)])
def test_a_comma_with_one_reading_is_taken(text, value):
    assert al.formula(text)(2) == value


@pytest.mark.parametrize("x", [1e3, 1e15, 1e17, 1e40, 1e150, np.inf])
def test_a_factor_beside_a_huge_exponential_is_not_lost(x):
    assert al.formula("2*exp(x)/(exp(x)+exp(-x))-1")([-x, x]) == pytest.approx([-1, 1])
    assert al.formula("5*exp(x)/(1+3*exp(x))")(x) == pytest.approx(5 / 3)
    assert al.formula("x*exp(x)/(1+exp(x))")(x) == pytest.approx(x)


@pytest.mark.parametrize(("before", "after"), [("(", ")"), ("abs(", ")"), ("", "*1")])
def test_fifty_levels_are_read_and_fifty_one_refused(before, after):
    assert al.formula(before * 50 + "x" + after * 50)(2) == 2
    with pytest.raises(ValueError, match="more than 50"):
        al.formula(before * 51 + "x" + after * 51)
