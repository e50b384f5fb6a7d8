"""Every written line is redone from its own numbers, and its result checked against a network written out here."""

import math
import re

import numpy as np
import pytest
from scipy.special import expit, softmax

from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.analysis.network.by_hand_steps import Phase, plan_steps
from activation_lab.core.text.by_hand.notation import Notation
from activation_lab.core.text.by_hand.steps import written
from activation_lab.core.text.numbers import read
from activation_lab.files.sources import open_lab
from activation_lab.model.by_hand import working_of

FUNCTIONS = {
    "sigmoid": lambda z, _: expit(z),
    "tanh": lambda z, _: np.tanh(z),
    "relu": lambda z, _: np.maximum(z, 0),
    "linear": lambda z, _: z,
    "leaky_relu": lambda z, alpha: np.where(z > 0, z, alpha * z),
    "x*sin(x)": lambda z, _: z * np.sin(z),
    "softmax": lambda z, _: softmax(z),
}
SET_UPS = [
    {"hidden": ()},
    {"hidden": (3,), "activation": "relu", "loss": "squared", "l2": 0.3},
    {"hidden": (2, 3), "activation": "tanh", "output": "tanh", "optimizer": "momentum", "l1": 0.2},
    {"hidden": (3,), "dataset": "three_blobs", "optimizer": "adam", "l2": 0.1},
    {"hidden": (3,), "dataset": "three_blobs", "loss": "squared", "activation": "linear"},
    {"hidden": (8, 8), "dataset": "overlap", "formula": "x*sin(x)", "linked": (2, 5)},
    {"hidden": (3, 3), "dataset": "wave", "norm": "batch", "skip": True},
    {"hidden": (2, 2), "norm": "rms", "skip": True, "gated": True, "activation": "tanh"},
    {"hidden": (6, 6), "norm": "layer", "gated": True, "activation": "leaky_relu", "learn_parameter": True},
]


def by_definition(lab, flat, row, nudge=None):
    """The loss and each layer's quantities. `nudge` is a layer, a quantity's name, a unit and an amount to add."""
    experiment, output, seen = lab.experiment, lab.config.architecture.output, []

    def kept(name, value):
        if nudge and nudge[:2] == (len(seen) - 1, name):
            value = value + nudge[3] * (np.arange(len(value)) == nudge[2])
        seen[-1][name] = value
        return value

    x = lab.data.rows[row, :-1]
    *hidden, last = lab.config.architecture.unpack(flat)
    for own in hidden:
        seen.append({})
        z = kept("s", own.weights @ x + own.bias)
        if norm := own.norm:
            mean = {"layer": z.mean(), "rms": 0}.get(experiment.norm)
            variance = norm.running_variance[:, 0] if mean is None else np.mean((z - mean) ** 2)
            n = kept("n", (z - (norm.running_mean[:, 0] if mean is None else mean)) / np.sqrt(variance + 1e-5))
            z = norm.scale[:, 0] * n + (0 if norm.shift is None else norm.shift[:, 0])
        a = FUNCTIONS[experiment.activation](kept("z", z), None if own.alpha is None else own.alpha.item())
        a = a if own.gate is None else a * kept("g", own.gate @ [*x, 1])
        x = kept("a", a + x if experiment.skip and len(a) == len(x) else a)
    seen.append({})
    a = kept("ŷ", FUNCTIONS[output.function](kept("z", last.weights @ x + last.bias), None))
    y = output.encode(lab.data.scaled_targets[row : row + 1])[:, 0]
    if output.loss == "squared":
        return np.sum((a - y) ** 2) / 2, seen
    p = (a + 1) / 2 if output.function == "tanh" else a
    return -np.log(p[y == 1] if output.function == "softmax" else np.where(y == 1, p, 1 - p)).sum(), seen


def redone(numbers):
    """The value of a line's arithmetic, or None if it only names a function."""
    for old, new in {"−": "-", "·": "*", "²": "**2", "½": "0.5", "√": "sqrt", "ln": "log", "σ(": "expit("}.items():
        numbers = numbers.replace(old, new)
    names = {"sqrt": math.sqrt, "log": math.log, "expit": expit, "tanh": math.tanh}
    if numbers and "′" not in numbers and set(re.findall(r"[^\W\d]+(?=\()", numbers)) <= set(names):
        return eval(numbers, names)
    return None


def uneven_lab(options):
    lab = open_lab(None, options | {"network.point": 3, "samples": 40})
    random = np.random.default_rng(1)
    lab = lab.with_parameters(lab.progress.parameters * 0.6 + random.uniform(0.05, 0.3, len(lab.progress.parameters)))
    return lab.with_progress(working_of(lab).after) if "optimizer" in options else lab


def pages(lab, digits=12):
    working = working_of(lab)
    notation = Notation(working, plan_steps(working, lab.experiment.linked), digits)
    return [(step, written(notation, step)) for step in notation.plan.steps]


@pytest.mark.parametrize("options", SET_UPS, ids=str)
def test_each_line_adds_up_and_agrees_with_finite_differences(options):
    lab, h = uneven_lab(options), 1e-6
    flat, architecture = lab.progress.parameters, lab.config.architecture
    loss, seen = by_definition(lab, flat, 2)
    places = architecture.unpack(np.arange(len(flat)))

    def slope(layer, name, unit):
        if name in seen[layer]:
            return np.subtract(*(by_definition(lab, flat, 2, (layer, name, unit, by))[0] for by in (h, -h))) / (2 * h)
        own, source = places[layer], "₁₂₃₄₅₆₇₈".find(name[1:]) if name[1:] else -1
        arrays = {"w": own.matrix, "b": own.matrix, "v": own.gate, "c": own.gate}
        arrays |= {"γ": own.norm.scale, "β": own.norm.shift} if own.norm else {}
        step = h * (np.arange(len(flat)) == (own.alpha.item() if name == "α" else arrays[name[0]][unit, source]))
        return (by_definition(lab, flat + step, 2)[0] - by_definition(lab, flat - step, 2)[0]) / (2 * h)

    checked = set()
    for step, page in pages(lab):
        for line in page.lines:
            result, layer, name = read(line.result), step.column - 1, re.sub("ŷ.", "ŷ", line.name)
            if (value := redone(line.numbers)) is not None:
                assert value == pytest.approx(result, rel=1e-8, abs=1e-10), str(line)
            if name in ("L", "L before"):
                expected = loss
            elif step.stage is Phase.FORWARD and name in seen[layer]:
                expected = seen[layer][name][step.unit]
            elif step.stage is Phase.BACKWARD and name.startswith(("δ", "∂L/∂")):
                expected = slope(layer, "z" if name == "δ" else name.removeprefix("∂L/∂"), step.unit)
            else:
                continue
            assert result == pytest.approx(expected, rel=1e-5, abs=1e-8), (page.title, str(line))
            checked.add(name)
    assert checked >= {"z", "ŷ", "L", "∂L/∂ŷ", "δ", "∂L/∂b"}


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_with_one_row_the_update_is_an_epoch_of_training(optimizer):
    from activation_lab.api.train import train_lab

    weights = [([[0.3, -0.7]], 0.2), ([[1.5]], -0.4)]
    lab = open_lab([[0.5, 2]], {"y": [0.3], "weights": weights, "optimizer": optimizer, "l2": 0.1})
    twice = Working(lab.config, lab.data, working_of(lab).after, 0).after
    assert twice.parameters == pytest.approx(train_lab(lab, 2).lab.progress.parameters, rel=1e-13)


def test_a_large_network_is_followed_through_the_linked_neuron():
    titles = [page.title for _, page in pages(open_lab(None, {"hidden": (8, 8), "linked": (2, 5)}))]
    assert titles[1:4] == ["Forward: h1.5", "Forward: h2.5", "Forward: out"]


def test_findings_follow_the_numbers():
    weights = [([[1.0]], 0), ([[2.0]], 0)]
    options = {"y": [1.5], "weights": weights, "activation": "relu"}
    findings = {page.title: page.finding for _, page in pages(open_lab([-1], options), 6)}
    assert "no gradient gets back" in findings["Backward: h1.1"]
    assert "lower this point’s loss by 0.21375" in findings["What the update would do"]  # (1.5² − 1.35²) / 2
    assert "raise" in pages(open_lab([-1], options | {"learning_rate": 3}))[-1][1].finding
    assert "batches of 10" in pages(open_lab(None, {}))[-2][1].finding


def test_numbers_that_are_not_finite_are_said_in_words():
    for _, page in pages(open_lab(None, {"formula": "ln(x - 1000)"})):
        assert "nan" not in f"{page.finding} {[str(line) for line in page.lines]}"
