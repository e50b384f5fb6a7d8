import math

import numpy as np
from pytest import approx

import activation_lab as al
from activation_lab.files.lesson_file import built_in_lessons

from .claims import Claims
from .reference import layers_of, sigmoid, training_points, weighted_sums

claim = Claims("Outputs and real data")
X = np.linspace(-6, 6, 121)[:, None]


def softmax(logits):
    powers = np.exp(np.array(logits) - max(logits))
    return powers / powers.sum()


def probabilities(value):
    return [value(f"p{number}") for number in (1, 2, 3)]


def fit(state):
    return np.ravel(al.Run(state.lab).predict(X))


@claim("Shares of one whole")
def _(run):
    before, after = probabilities(run.before), probabilities(run.end.value)
    assert (before, after) == (approx(softmax([2, 1, 0.1])), approx(softmax([2, 1, run["z3"]])))
    assert after[0] / before[0] == approx(after[1] / before[1])
    assert before[0] - after[0] > before[1]


@claim("Raise them all")
def _(run):
    assert probabilities(run.end.value) == approx(probabilities(run.before)) == softmax([2, 1, 0.1])


@claim("The cost of a mistake")
def _(run):
    assert run.before("cross_entropy") == approx(-math.log(run.before("p1")))
    assert run["cross_entropy"] == approx(-math.log(run["p1"]))
    assert run["gradient1"] == approx(run["p1"] - 1)


@claim("Sigmoids can say yes twice")
def _(run):
    assert [run["sigmoid1"], run["sigmoid2"]] == approx(sigmoid([run["z1"], run["z2"]]))
    assert run["sigmoid_sum"] > 1


@claim("Two classes: which is better?")
def _(run):
    assert run.before("p1") == approx(sigmoid(run.before("z1") - run.before("z2")))
    assert run["p1"] == approx(run["sigmoid1"])


@claim("A table of fruit", any_seed=False)
def _(run):
    [lesson] = [each for each in built_in_lessons() if run.step in each.step]
    header, *rows = lesson.table.split()
    assert (header, len(rows)) == ("length_cm,width_cm,mass_g,sugar_percent,ph,fruit", 90)
    assert "\n".join(f"- {row.replace(',', ', ')}" for row in rows[:3]) in run.step.text
    assert run["map_inputs"] == (1, 3)


@claim("Five in, three out")
def _(run):
    points = training_points(run.start)
    assert (points.mean(axis=0), points.std(axis=0)) == (approx(0, abs=1e-6), approx(1, abs=0.02))
    assert [weights.shape for weights, _ in layers_of(run.end)] == [(4, 5), (3, 4)]
    assert run["test_accuracy"] > 0.9


@claim("Grams against centimetres")
def _(run):
    points = training_points(run.end)
    assert points.mean(axis=0)[[0, 2]] == approx([8, 160], rel=0.07)
    z = weighted_sums(layers_of(run.end), np.tanh, points)[0]
    assert run["saturated_share"] == approx(np.mean(1 - np.tanh(z) ** 2 < 0.2))
    assert run["saturated_share"] > 0.9
    assert run["test_accuracy"] < 0.5


@claim("Pixels in, digits out")
def _(run):
    assert [weights.shape for weights, _ in layers_of(run.end)] == [(32, 144), (10, 32)]
    assert run.before("test_accuracy") < 0.25
    assert run["mistakes"] == approx(1000 * (1 - run["test_accuracy"]))


@claim("What a neuron looks for")
def _(run):
    [(weights, _)] = layers_of(run.end)
    zero = weights[0].reshape(12, 12)
    assert zero[5:7, 5:7].mean() < -2 * zero.std()
    assert run["test_accuracy"] > 0.9


@claim("Learning by heart")
def _(run):
    assert len(training_points(run.end)) == 40
    assert run["train_accuracy"] == 1
    assert run["test_accuracy"] < 0.8


@claim("Draw your own")
def _(run):
    assert run.before("test_accuracy") > 0.9
    assert (run.before("drawn_strokes"), run["drawn_strokes"]) == (0, 2)
    assert run["drawn_class"] in range(10)


@claim("Hidden layers")
def _(run):
    assert run["relu_best_epochs_to_target"] <= run["tanh_best_epochs_to_target"] < 15
    assert run["sigmoid_reached_share"] == run["linear_reached_share"] == 0


@claim("ReLU at the output")
def _(run):
    assert run.before("test_loss") < 0.02
    assert fit(run.start).min() < -0.7
    assert fit(run.end).min() == approx(0, abs=1e-9)


@claim("Softmax at the output")
def _(run):
    assert fit(run.end) == approx(1)
    assert fit(run.then(train=2).end) == approx(1)


@claim("Several labels at once")
def _(run):
    said = al.Run(run.start.lab).probabilities(training_points(run.start)) > 0.5
    assert (said.sum(axis=1) == 1).all()
    assert run.before("test_accuracy") < 0.75
    said = al.Run(run.end.lab).probabilities(training_points(run.end)) > 0.5
    assert set(said.sum(axis=1)) == {0, 1, 2}


@claim("A target with limits")
def _(run):
    assert run.then(press=("example",))["output"] == "tanh"


test_step = claim.tests()
