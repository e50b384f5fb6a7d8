import numpy as np
from pytest import approx

from .claims import Claims
from .reference import sigmoid, slope

claim = Claims("One neuron")
X = np.linspace(-8, 8, 1601)


def curve(run):
    return lambda x: sigmoid(run["w"] * x + run["b"])


@claim("A neuron in two moves")
def _(run):
    assert run["probe_z"] == approx(2 * run["probe_x"] - 3)
    assert run["probe_a"] == approx(sigmoid(run["probe_z"]))


@claim("Bias slides the curve")
def _(run):
    assert run["b"] < 0 < run["midpoint"]
    assert run.end.lab.neuron.a(X) == approx(sigmoid(X - run["midpoint"]))


@claim("Weight sharpens it")
def _(run):
    assert run.before("steepest_slope") == 0.25
    assert run["steepest_slope"] == approx(slope(curve(run), X).max()) == approx(run["w"] / 4)
    assert run["midpoint"] == 0


@claim("The two together")
def _(run):
    assert run["midpoint"] == approx(1.5, abs=0.01)
    assert curve(run)(run["midpoint"]) == approx(0.5)
    assert run["steepest_slope"] == approx(slope(curve(run), run["midpoint"]))


@claim("A negative weight")
def _(run):
    assert (np.diff(run.end.lab.neuron.a(X)) < 0).all()
    assert run["b"] > 0
    assert run.instead(set={"bias": -1})["midpoint"] == -1


@claim("No weight at all")
def _(run):
    assert run.end.lab.neuron.a(X) == approx(sigmoid(run["b"]))
    assert (run["midpoint"], run["steepest_slope"]) == (None, 0)
    assert abs(run.instead(set={"weight": 0.01})["midpoint"]) == approx(100)


test_step = claim.tests()
