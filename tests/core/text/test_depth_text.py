"""Each sentence about a deep stack, against a separate forward and backward pass."""

import re

import numpy as np
import pytest
from scipy import linalg, special

import activation_lab as al
from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.depth.collapse import collapse
from activation_lab.core.analysis.depth.stack import Stack, flows
from activation_lab.core.nn.initialisation import INITIALISATIONS
from activation_lab.core.text.depth import describe_collapse, describe_costs, describe_flows, signal_ending

FUNCTIONS = {
    "linear": lambda z: (z, np.ones_like(z)),
    "relu": lambda z: (np.maximum(z, 0), z > 0),
    "relu6": lambda z: (np.clip(z, 0, 6), (z > 0) & (z < 6)),
    "softplus": lambda z: (np.logaddexp(0, z), special.expit(z)),
}
BANDS = {"vanishes": (0, 1e-3), "fades": (1e-3, 0.1), "holds": (0.1, 10), "grows": (10, 1e3), "explodes": (1e3, 4e38)}


def number(text):
    return float(text.replace("−", "-"))


def gradient_sizes(stack, name):
    """From the input to the last layer; None if the signal overflows."""
    a, steps = stack.noise(1), []
    for layer in stack.draw(al.activation(name)):
        a, slope = FUNCTIONS[name](layer.weights @ a + layer.bias.reshape(-1, 1))
        if np.abs(a).max() > 3.4e38:
            return None
        steps.append((layer.weights, slope))
    gradients = [stack.noise(2)]
    for weights, slope in reversed(steps):
        gradients.append(weights.T @ (gradients[-1] * slope))
    return np.array([linalg.norm(each.ravel(), check_finite=False) / each.size**0.5 for each in gradients[::-1]])


def test_every_verdict_agrees_with_the_gradient():
    random, seen = np.random.default_rng(0), set()
    for seed in range(400):
        name, init = random.choice(list(FUNCTIONS)), random.choice(["auto"] * 6 + list(INITIALISATIONS))
        gain = 10 ** (random.uniform(-2, 2) * random.choice([0.1, 1]))
        stack = Stack(int(random.integers(1, 40)), int(random.choice([1, 2, 4, 12])), str(init), gain, seed)
        words, sizes = describe_flows(flows(stack, [al.activation(str(name))])), gradient_sizes(stack, name)
        if sizes is None:
            assert "so no gradient comes back" in words
        elif "overflows" in words:
            assert not sizes.max() < 3.4e38 / (128 * stack.width) ** 0.5
        elif cut := re.search(r"cut to 0 at layer (\d+)", words):
            seen.add("cut")
            assert sizes[int(cut[1]) - 1] == 0 < sizes[int(cut[1])]
            assert ("grows" in words) == (sizes.max() >= 10)
        elif span := re.search(r"between (\S+) and (\S+)\.", words):
            seen.add("varies")
            assert [*map(number, span.groups())] == pytest.approx([sizes.min(), sizes.max()], rel=0.06)
        else:
            verb = re.search(r"gradient (\w+)", words)[1]
            seen.add(verb)
            assert BANDS[verb][0] <= sizes[0] < BANDS[verb][1], words
            if verb == "holds":
                assert sizes.min() >= 0.1 and sizes.max() <= 10
            else:
                sign, step = re.search(r"([×÷])(\S+) a layer", words).groups()
                assert number(step) > 1 and (sign == "×") == (sizes[0] > 1)
                assert number(step) == pytest.approx(np.exp(abs(np.log(sizes[0])) / stack.layers), rel=0.06)
    assert seen == {*BANDS, "cut", "varies"}


def test_relu6_at_gain_100_grows_and_is_then_cut():
    words = describe_flows(flows(Stack(20, 100, gain=100), [al.activation("relu6")]))
    assert re.fullmatch(r"Through 20 layers: ReLU6’s gradient grows to \S+ and is then cut to 0 at layer \d+\.", words)


def test_a_gradient_too_small_for_64_bits_vanishes_and_is_not_cut():
    (flow,) = flows(Stack(100, 8, gain=1e-6), [al.activation("tanh")])
    assert flow.gradient[0] == 0 and "vanishes, ÷" in describe_flows([flow])


def test_a_signal_that_ends_says_where():
    assert signal_ending(flows(Stack(5, 8, "zero"), [al.activation("relu")])[0]) == "is 0 from layer 1"
    assert signal_ending(flows(Stack(5, 8, "zero"), [al.activation("sigmoid")])[0]) == ""


@pytest.mark.parametrize(
    ("name", "typed"), [("relu", "max(0, x)"), ("silu", "x*sigmoid(x)"), ("tanh", "2*sigmoid(2*x) - 1")]
)
def test_equal_functions_flow_alike(name, typed):
    built_in, formula = flows(Stack(20, 30), [al.activation(name), al.formula(typed)])
    for quantity in ("signal", "gradient", "dead", "saturated"):
        np.testing.assert_allclose(getattr(formula, quantity), getattr(built_in, quantity), rtol=1e-8)


@pytest.mark.parametrize("slope", [0, 1e-6, -1, 1, 30])
@pytest.mark.parametrize("gain", [1e-6, 1, 1000])
def test_the_collapse_sentence_holds_at_any_slope_and_gain(slope, gain):
    linear = Activation(al.activation("linear").definition, slope)
    result = collapse(Stack(9, 5, gain=gain), linear)
    words = describe_collapse(result, linear, 9)
    assert ("are 0" in words) == (slope == 0)
    assert ("That is rounding" in words) == (not np.array_equal(result.deep, result.single))
    np.testing.assert_allclose(result.single, result.deep, atol=1e-10 * np.abs(result.deep).max())


def test_the_cost_sentence_names_the_slowest_unless_that_is_relu():
    relu, tanh, gelu = map(al.activation, ("relu", "tanh", "gelu"))
    assert describe_costs({tanh: 9, relu: 2, gelu: 5}).endswith("is Tanh, at 4.5 times that.")
    assert describe_costs({tanh: 1, relu: 2}) == "Here ReLU takes 2 ns a value."
