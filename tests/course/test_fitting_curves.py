import numpy as np
from pytest import approx

from activation_lab.core.nn.progress import TEST_LOSS, TRAIN_LOSS

from .claims import Claims
from .reference import layers_of, relu, sigmoid, training_points, weighted_sums

claim = Claims("Fitting curves")


def fit(state, x, function=relu):
    return weighted_sums(layers_of(state), function, np.reshape(x, (-1, 1)))[-1][:, 0]


def bends(state):
    weights, bias = layers_of(state)[0]
    return np.sort(-bias / weights[:, 0])


def is_straight_between_bends(state):
    x = training_points(state)[:, 0]
    corners = np.sort([x.min(), x.max(), *bends(state)])
    return np.interp(x, corners, fit(state, corners)) == approx(fit(state, x), abs=1e-6)


@claim("One neuron, one bend")
def _(run):
    x = np.linspace(-6, 6, 25)
    assert bends(run.end) == approx([2])
    assert fit(run.end, x) == approx(relu(x - 2) / 2)


@claim("A second corner")
def _(run):
    x = np.linspace(-6, 6, 25)
    assert (np.diff(fit(run.start, x[x >= -2])) > 0).all()
    assert fit(run.end, x) == approx(np.clip(x + 2, 0, 4) / 2)
    first, second = layers_of(run.end)[1][0][0]
    assert second == -first < 0


@claim("Two steps make a bump")
def _(run):
    assert (layers_of(run.start)[1][0] > 0).all()
    assert fit(run.end, [-6, 0, 6], sigmoid) == approx([0, 1, 0], abs=0.01)


@claim("Let training do it")
def _(run):
    corners = [-4, -1.5, 2]
    assert (abs(bends(run.start) - corners) > 0.5).all()
    assert bends(run.end) == approx(corners, abs=0.05)


@claim("Too few pieces")
def _(run):
    assert len(bends(run.end)) == 3
    assert is_straight_between_bends(run.end)
    assert run["train_loss"] > 0.0003


@claim("More pieces, a closer fit")
def _(run):
    gaps = np.diff(bends(run.start))
    assert gaps == approx(gaps.mean(), rel=0.5)
    assert is_straight_between_bends(run.end)


@claim("Starting from zero", any_seed=False)
def _(run):
    assert run.instead(train=300)["train_loss"] < 0.001
    assert not any(weights.any() for weights, _ in layers_of(run.end))
    assert run["train_loss"] > 0.1


@claim("Too close a fit")
def _(run):
    history = run.end.lab.progress.history
    best = history[:, TEST_LOSS].argmin()
    assert history[0, TEST_LOSS] > history[best, TEST_LOSS] < run["test_loss"] / 1.2
    assert run["train_loss"] < min(history[best, TRAIN_LOSS], run["test_loss"] / 3)


test_step = claim.tests()
