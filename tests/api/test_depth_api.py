import json

import numpy as np
import pytest

import activation_lab as al
from activation_lab.api.depth import run_stacks


def test_a_stack_with_layer_norm_and_skips_matches_the_definition():
    (found,) = al.depth(activations=["tanh"], layers=4, width=6, norm="layer", skip=True, seed=3)
    a, sizes = found.stack.noise(1), [1.0]
    for layer in found.stack.draw(al.activation("tanh")):
        s = layer.weights @ a
        a = a + np.tanh((s - s.mean(axis=0)) / np.sqrt(s.var(axis=0) + 1e-5))
        sizes.append(np.sqrt(np.mean(a**2)))
    np.testing.assert_allclose(found.signal, sizes)
    np.testing.assert_array_equal(found.plain.gradient, al.depth("tanh", layers=4, width=6, seed=3)[0].gradient)


def test_the_command_prints_the_same_numbers_and_null_after_an_overflow(command):
    status, out, _ = command("depth", "--activations", "sigmoid,relu", "--gain", 1000, "--width", 9, "--skip", "--json")
    printed, stacks = json.loads(out), al.depth(["sigmoid", "relu"], gain=1000, width=9, skip=True)
    assert status == 0 and printed[0]["gradient"] == stacks[0].gradient.tolist()
    assert printed[1]["outcome"] == "lost" and printed[1]["signal"].index(None) == printed[1]["stopped_at"]


def test_the_command_gives_the_pages_sentence(command):
    out = command("depth", "--activations", "relu", "--norm", "batch", "--layers", 50)[1]
    assert "(plain: holds). For ReLU that is worse than the plain stack." in out


def test_formulas_and_parameters_are_used():
    built_in, typed = al.depth("leaky_relu", alpha=0.3, formula="max(x, 0.3*x)", layers=3, width=5)
    np.testing.assert_allclose(built_in.gradient, typed.gradient)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"layers": 10**9}, "100"),
        ({"width": 513}, "512"),
        ({"norm": "group"}, "group"),
        ({"activations": "rleu"}, "rleu"),
        ({"activations": []}, "at least one"),
        ({"activations": al.ACTIVATIONS}, "8"),
        ({"hidden": 3}, "hidden"),
        ({"alpha": 0.2}, "alpha"),
        ({"activations": [al.activation("elu", alpha=each) for each in (1, 2)]}, "one value"),
    ],
)
def test_bad_settings_are_refused(settings, words):
    with pytest.raises(al.InputError, match=words):
        al.depth(**settings)


def test_progress_runs_from_0_to_1():
    shares = []
    run_stacks({"layers": 10, "width": 4, "skip": True}, shares.append)
    np.testing.assert_allclose(shares, np.arange(len(shares)) / len(shares))
