"""Deep stacks against theory."""

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.depth.collapse import collapse
from activation_lab.core.analysis.depth.stack import Stack, flows
from activation_lab.core.text.depth import describe_flows, gradient_verb

RELU, RELU6, SIGMOID, TANH, LINEAR = map(al.activation, ("relu", "relu6", "sigmoid", "tanh", "linear"))


@pytest.mark.parametrize("seed", range(3))
def test_he_keeps_relus_signal_and_xavier_halves_its_square_at_each_layer(seed):
    (he,), (xavier,) = (flows(Stack(20, 400, init, seed=seed), [RELU]) for init in ("he", "xavier"))
    assert 0.5 < he.signal[-1] < 2
    assert xavier.signal[-1] / he.signal[-1] == pytest.approx(2.0**-10)
    assert np.mean(he.active[1:]) == pytest.approx(0.5, abs=0.03)
    assert gradient_verb(he) == "holds"


@pytest.mark.parametrize("seed", range(3))
def test_xavier_sigmoid_loses_about_a_factor_of_four_at_each_layer(seed):
    (flow,) = flows(Stack(30, 200, "xavier", seed=seed), [SIGMOID])
    assert 4 < 1 / flow.gradient_factor < 4.5
    assert "vanishes" in describe_flows([flow])


def test_the_gradient_is_that_of_finite_differences():
    stack = Stack(4, 3)
    layers, inputs, pull = list(stack.draw(TANH)), stack.noise(1), stack.noise(2)

    def loss(a):
        for layer in layers:
            a = np.tanh(layer.weights @ a)
        return (a * pull).sum(axis=0)

    gradient = [(loss(inputs + step) - loss(inputs - step)) / 2e-6 for step in 1e-6 * np.eye(3)[:, :, None]]
    assert flows(stack, [TANH])[0].gradient[0] == pytest.approx(np.sqrt(np.mean(np.square(gradient))), rel=1e-6)


def test_large_weights_overflow_relu_at_a_named_layer_while_the_cap_holds_relu6():
    relu, capped = flows(Stack(60, 100, "he", gain=10), [RELU, RELU6])
    # Tenfold at each layer, from a largest value of about 5, up to 3.4e38.
    assert 37 <= relu.overflow_layer <= 40
    assert f"overflows at layer {relu.overflow_layer}" in describe_flows([relu, capped])
    assert (capped.overflow_layer, capped.largest) == (None, 6)


def test_linear_layers_multiply_out():
    stack = Stack(12, 30)
    result = collapse(stack, LINEAR)
    np.testing.assert_allclose(result.weights, np.linalg.multi_dot([each.weights for each in stack.draw(LINEAR)][::-1]))
    assert result.error < 1e-13 and np.abs(result.biases).min() > 0


@pytest.mark.parametrize("gain", [1e-6, 1e6])
@pytest.mark.parametrize("init", ["auto", "zero"])
def test_no_extreme_puts_nan_into_words(gain, init):
    found = flows(Stack(100, 3, init, gain), [*map(al.activation, al.ACTIVATIONS), al.formula("ln(x)")])
    assert all("nan" not in describe_flows([flow]) and "undefined" not in describe_flows([flow]) for flow in found)
