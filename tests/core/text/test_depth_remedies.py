"""What Depth says under a norm or skips."""

import re

import numpy as np
import pytest

import activation_lab as al
from activation_lab.api.depth import describe_stacks
from activation_lab.core.analysis.depth.collapse import collapse
from activation_lab.core.analysis.depth.stack import Stack
from activation_lab.core.nn.architecture import LayerOptions
from activation_lab.core.text.depth import why_no_collapse


@pytest.mark.parametrize(
    ("function", "options", "words"),
    [
        ("sigmoid", {"norm": "layer"}, r"vanishes, ÷\S+ a layer \(plain: vanishes\)\.$"),
        ("sigmoid", {"norm": "batch"}, r"holds \(plain: vanishes\)\.$"),
        ("relu", {"skip": True}, r"\(plain: holds\)\. Its signal explodes to \S+e11\. For ReLU that is worse"),
        (
            "gelu",
            {"norm": "layer", "skip": True},
            r"with layer norm and skips: GELU’s gradient holds \(plain: \w+\)\.$",
        ),
        ("silu", {}, r"SiLU halves a small signal.*Transformers use it with layer norm and skip"),
    ],
)
def test_the_sentence_tells_the_known_results(function, options, words):
    assert re.search(words, describe_stacks(al.depth(function, layers=50, **options)))


def test_worse_is_said_only_of_a_gradient_that_ends_farther_from_1():
    random, seen = np.random.default_rng(0), set()
    for seed in range(60):
        options = {"norm": str(random.choice(["batch", "layer", "rms"])), "skip": bool(seed % 2), "seed": seed}
        (stack,) = al.depth(str(random.choice(["relu", "tanh", "sigmoid"])), layers=30, width=12, **options)
        seen.add(worse := "worse" in describe_stacks([stack]))
        if worse and stack.gradient[0]:
            assert abs(np.log10(stack.gradient[0])) >= abs(np.log10(stack.plain.gradient[0])) + 1
    assert seen == {True, False}


@pytest.mark.parametrize("name", ["gelu", "silu"])
def test_gelu_and_silu_do_halve_small_signals_only(name):
    assert al.activation(name)([1e-4, 20]) / [1e-4, 20] == pytest.approx([0.5, 1], rel=1e-3)


@pytest.mark.parametrize(("norm", "skip"), [("none", True), ("batch", False), ("batch", True)])
def test_linear_layers_collapse_with_skips_and_batch_norm(norm, skip):
    stack, linear = Stack(5, 4, options=LayerOptions(norm, skip)), al.activation("linear")
    a, biases = stack.noise(1), np.random.default_rng([0, 3])
    for layer in stack.draw(linear):
        z = layer.weights @ a + 0.1 * biases.standard_normal((4, 1))
        if norm == "batch":
            z = (z - z.mean(axis=1, keepdims=True)) / np.sqrt(z.var(axis=1, keepdims=True) + 1e-5)
        a = z + a if skip else z
    one = collapse(stack, linear)
    np.testing.assert_allclose(one.weights @ stack.noise(1) + one.biases[:, None], a, atol=1e-9)


@pytest.mark.parametrize("norm", ["layer", "rms"])
def test_other_norms_do_not_collapse(norm):
    assert collapse(Stack(5, 4, options=LayerOptions(norm)), al.activation("linear")) is None
    assert "not linear" in why_no_collapse(LayerOptions(norm))
