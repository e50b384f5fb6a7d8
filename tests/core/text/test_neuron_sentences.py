import re
import subprocess
import sys

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.activations import lookup
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.text.neuron import describe, peak_label, range_caption, weighted_sum
from activation_lab.core.text.numbers import read


def stated(pattern, text):
    found = re.search(pattern + r"(−?[\d.]*\d(?:e−?\d+)?)", text)
    return found and read(found[1])


@pytest.mark.parametrize("key", [*al.ACTIVATIONS, "sin(x)", "max(a*x, x)", "exp(-(x-1)^2)"])
def test_the_status_line_agrees_with_finite_differences(key):
    rng, parameter = np.random.default_rng(2), lookup.definition(key).parameter
    for _ in range(12):
        value = max(rng.choice([-1, 0, 0.3, 1, 2.5]), 0.3 if key == "softplus" else -1) if parameter else None
        f, w, b = lookup.activation(key, value), rng.choice([-3, -1, -0.4, 0.5, 1, 2]), rng.choice([-2, 0, 1.5])
        text, x = describe(Neuron(f, w, b)), (np.linspace(-30, 30, 6001) + 1e-4 - b) / w
        slopes = (f(w * (x + 1e-7) + b) - f(w * (x - 1e-7) + b)) / 2e-7
        if (steepest := stated("(?:steepest slope is|slope approaches) ", text)) is not None:
            assert abs(steepest) == pytest.approx(np.abs(slopes).max(), rel=0.02), text
            assert np.abs(slopes - steepest).min() < 0.02 * abs(steepest), text
        if (centre := stated("−b/w = ", text)) is not None:
            assert w * centre + b == pytest.approx(0, abs=0.01), text
            assert (" right, to" in text) == (centre > 0), text
        if "change nothing" in text:
            assert not slopes.any()
        else:
            left, middle, right = f([-1e-7, 0, 1e-7])
            assert ("jump" in text) == (abs(right - left) > 1e-3), text
            assert ("kink" in text) == (1e-10 < abs(right - 2 * middle + left) < 1e-3), text
            assert ("mirrors" in text) == (w < 0), text


@pytest.mark.parametrize(
    ("weight", "bias", "text"),
    [(1, 0, "x"), (-1, 2, "−x + 2"), (2, -3, "2x − 3"), (0, -3, "−3"), (1.0004, 0, "1.0004x"), (1e-5, 0, "1e−5·x")],
)
def test_a_weighted_sum_is_written_as_by_hand(weight, bias, text):
    assert weighted_sum(Neuron(al.activation("sigmoid"), weight, bias)) == text


def test_words_name_the_quantity_that_is_drawn():
    sigmoid = Neuron(al.activation("sigmoid"), 2)
    assert peak_label(sigmoid, with_weight=True) == "steepest slope 0.25·w = 0.5"
    assert peak_label(sigmoid, with_weight=False).endswith("′(z) peaks at 0.25")
    assert "σ′(z) is at most 0.25" in sigmoid.activation.advice
    assert peak_label(Neuron(al.activation("softplus", beta=50)), with_weight=True) == "slope approaches 1"


def test_with_no_weight_the_range_is_one_value():
    assert range_caption(Neuron(al.activation("sigmoid"), 0, 0)) == "range {0.5}"
    assert "no finite value" in describe(Neuron(al.formula("ln(x)"), 0, -1))


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("leaky_relu", 0, "this is ReLU"),
        ("leaky_relu", 1, "straight line"),
        ("leaky_relu", -1, "both arms rise"),
        ("elu", 0, "this is ReLU"),
        ("elu", -1, "never negative"),
        ("linear", 0, "always 0"),
    ],
)
def test_advice_follows_an_unusual_parameter(key, value, words):
    assert words in lookup.activation(key, value).advice


@pytest.mark.parametrize("key", ["linear", "x*sigmoid(a*x)", "tanh(a*x)"])
def test_the_parameter_named_a_is_shown_as_k(key):
    definition = lookup.definition(key)
    assert (definition.parameter.name, definition.parameter.symbol) == ("a", "k")
    assert not re.search(r"\ba\b", f"{definition.label} {definition.parameter.label} {definition.latex}")


def test_the_symbol_that_is_shown_can_be_typed():
    assert al.formula("k*x + kx", a=2)(3) == 12


def test_a_race_names_a_formulas_parameter_by_its_symbol():
    options = "compare --activations relu --formula x*sigmoid(a*x) --a 2 --epochs 1 --seeds 1"
    printed = subprocess.check_output([sys.executable, "-m", "activation_lab", *options.split()])
    assert b"Swish (k = 2)" in printed
