import numpy as np
from pytest import approx

from .claims import Claims
from .reference import accuracy, layers_of, sigmoid, slope, worked_neuron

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


@claim("Several inputs, one sum")
def _(run):
    ((weights, bias),) = layers_of(run.start)
    assert (weights.tolist(), bias.tolist(), run["point_x"]) == ([[0.5, -1]], [1], 2)
    assert (run["point_z"], run["point_output"]) == approx((0.5 * 2 - 1 * 3 + 1, sigmoid(-1)))


@claim("How wrong is it?")
def _(run):
    assert run["point_loss"] == approx(worked_neuron()) == approx((run["point_output"] - run["point_target"]) ** 2 / 2)
    halfway = (run["point_output"] + 1) / 2
    nearer = run.then(set={"weights": [([[0, 0]], np.log(halfway / (1 - halfway)))]})
    assert nearer["point_loss"] == approx(run["point_loss"] / 4)


@claim("Mind the sign")
def _(run):
    assert run.start.lab.neuron.a(X) == approx(1 / (1 + np.exp(-X)))
    assert run.end.lab.neuron.a(np.array([-1e-6, 1e-6])) == approx([-1e6, 1e6], rel=1e-5)


@claim("The sigmoid’s own slope")
def _(run):
    assert slope(sigmoid, X) == approx(1 / (1 + np.exp(-X)) * np.exp(-X) / (1 + np.exp(-X)), abs=1e-9)
    assert run["probe_slope"] == approx(slope(sigmoid, run["probe_x"])) == approx(0.09, abs=0.005)
    assert run["probe_slope"] == approx(run["probe_a"] * (1 - run["probe_a"]))


@claim("A chain of slopes")
def _(run):
    assert run["point_delta"] == approx((sigmoid(-1) - 1) * slope(sigmoid, -1))
    assert run["point_gradient"] == approx(slope(lambda w: worked_neuron((w, -1)), 0.5))
    assert run["point_gradient"] == approx(run["point_delta"] * run["point_x"])


@claim("Which way should it move?")
def _(run):
    assert run.before("point_gradient") < 0 < run["first_weight"] - run.before("first_weight")
    ((weights, bias),) = layers_of(run.end)
    assert run["point_loss"] == approx(worked_neuron(weights[0], bias[0]))
    assert run["point_loss"] < run.before("point_loss") == approx(worked_neuron())


@claim("How far?")
def _(run):
    miss = -2
    step = -run["learning_rate"] * miss * np.array([2, 3, 1])
    z_after = -1 + step @ (2, 3, 1)
    assert run.before("point_loss_after") < run.before("point_loss")
    assert z_after > 1
    assert run["point_loss"] < run["point_loss_after"] == approx((z_after - 1) ** 2 / 2)


@claim("Many small steps")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, sigmoid))
    assert run["train_loss"] < run.before("train_loss")
    assert run["layers"] == 0


@claim("From a neuron to a network", any_seed=False)
def _(run):
    assert run.before("test_accuracy") > 0.97
    assert run["test_accuracy"] == approx(accuracy(run.end, sigmoid))
    assert np.count_nonzero(~np.isclose(run.end.lab.progress.parameters, run.start.lab.progress.parameters)) == 1


@claim("A smooth step")
def _(run):
    away = X[np.abs(X) > 0.5]
    assert curve(run)(away + run["midpoint"]) == approx(1.0 * (away > 0), abs=0.02)
    assert run["steepest_slope"] == approx(slope(curve(run), run["midpoint"]))
    assert not run.end.lab.function("step").derivative(away).any()


@claim("Train a network of steps")
def _(run):
    assert run["first_gradient"] == 0
    assert np.array_equal(layers_of(run.start)[0][0], layers_of(run.end)[0][0])
    assert run["test_accuracy"] == approx(accuracy(run.end, lambda z: 1.0 * (z > 0))) == approx(0.5, abs=0.05)


@claim("Now make it smooth")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, sigmoid))
    assert np.array_equal(run.start.lab.progress.parameters, run.end.lab.config.start().parameters)


test_step = claim.tests()
