import math

import numpy as np
from pytest import approx

from .claims import Claims
from .reference import accuracy, layers_of, relu, sigmoid, slope, training_points, weighted_sums

claim = Claims("Deep networks")
normal_share = np.vectorize(lambda z: (1 + math.erf(z / math.sqrt(2))) / 2)


def gelu(z):
    return z * normal_share(z)


def silu(z):
    return z * sigmoid(z)


def on_the_first_seed(run):
    """For a comparison that takes a further run, and whose two sides lie far apart."""
    return run["seed"] == run["depth.seed"] == 0


def holds(gradient):
    return 0.1 < gradient < 10


@claim("Are more layers better?")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, sigmoid)) == approx(0.5, abs=0.05)
    assert run["gradient_ratio"] > 10


@claim("Layer after layer")
def _(run):
    assert math.log10(run.before("sigmoid_gradient_ratio")) == approx(-3, abs=0.5)
    assert math.log10(run["sigmoid_gradient_ratio"]) == approx(-6, abs=0.5)
    assert run["sigmoid_gradient_factor_per_layer"] == approx(run["sigmoid_gradient_ratio"] ** 0.1)


@claim("The weights count too")
def _(run):
    assert run.before("tanh_gradient_ratio") < 1e-15
    assert 0.1 < run["tanh_gradient_ratio"] < 1


@claim("ReLU needs a little more")
def _(run):
    assert run["relu_gradient_ratio"] == approx(run.before("relu_gradient_ratio") * math.sqrt(2) ** 20)
    assert holds(run["relu_gradient_ratio"])
    assert run["relu_active_share"] == approx(0.5, abs=0.05)
    assert run["relu_dead_share"] < 0.25


@claim("The deep network learns")
def _(run):
    switched = run.instead(set={"activation": "relu"}).end
    assert (switched.lab.progress.parameters == run.start.lab.progress.parameters).all()
    assert run.before("gradient_ratio") > 30
    assert holds(run["gradient_ratio"])
    if on_the_first_seed(run):
        assert run.instead(train=100)["test_accuracy"] < 0.55


@claim("No ceiling")
def _(run):
    assert len(str(6**60)) == 47
    assert run["relu_overflow_layer"] <= 60
    assert run["tanh_largest"] <= 1
    if on_the_first_seed(run):
        doubled = run.instead(set={"depth.gain": 2})
        assert doubled["relu_last_signal"] == approx(2**60 * run.before("relu_last_signal"))


@claim("ReLU with a cap")
def _(run):
    assert (run["probe_a"], run["probe_slope"], run["probe_overlay_slope"]) == (6, 0, 1)


@claim("Is bounded safe?")
def _(run):
    assert run["relu6_largest"] == 6
    assert run["tanh_largest"] <= 1
    assert min(run["relu6_gradient_ratio"], run["tanh_gradient_ratio"]) > 1e6


@claim("Back to the steep part", any_seed=False)
def _(run):
    z = weighted_sums(layers_of(run.start), sigmoid, training_points(run.start))[0][:, 0]
    assert np.mean(slope(sigmoid, z) < 0.05) > 0.5
    assert run.before("linked_z_spread") == approx(z.std())
    assert run["linked_z_spread"] == approx(1, abs=0.01)
    assert (slope(sigmoid, (z - z.mean()) / z.std()) > 0.05).all()


@claim("Batch norm at every layer")
def _(run):
    assert run["sigmoid_plain_gradient_ratio"] < 1e-20
    assert 0.01 < run["relu_plain_gradient_ratio"] < 10
    assert holds(run["sigmoid_gradient_ratio"])
    assert run["relu_gradient_ratio"] > 1000


@claim("A way round")
def _(run):
    assert holds(run["sigmoid_gradient_ratio"])
    assert min(run["relu_gradient_ratio"], run["relu_last_signal"]) > 1e6


@claim("The two together")
def _(run):
    assert holds(run["sigmoid_gradient_ratio"])
    assert holds(run["relu_gradient_ratio"])
    if on_the_first_seed(run):
        assert run.before("relu_gradient_ratio") > 1e6


@claim("Six sigmoid layers, at last")
def _(run):
    assert (run["activation"], run["layers"], run["norm"]) == ("sigmoid", 6, "layer")
    if on_the_first_seed(run):
        # Which starts escape depends on rounding, and so on the computer.
        scores = [run.instead(set={"seed": seed}, train=40)["test_accuracy"] for seed in range(20)]
        assert np.mean(np.less(scores, 0.55)) >= 0.7


@claim("A dimmer, not a switch")
def _(run):
    assert normal_share(-1) == approx(0.16, abs=0.005)
    assert run["probe_a"] == approx(gelu(run["probe_x"])) == approx(-0.16, abs=0.01)
    far = np.array([-4.0, 4.0])
    assert run.end.lab.neuron.a(far) == approx(relu(far), abs=0.001)


@claim("The bottom of the dip")
def _(run):
    x = np.linspace(-4, 3, 701)
    density = np.exp(-(x**2) / 2) / math.sqrt(2 * math.pi)
    assert run.end.lab.neuron.slope(x) == approx(normal_share(x) + x * density, abs=1e-6)
    assert run["probe_a"] == approx(gelu(x).min(), abs=0.002)
    assert (slope(gelu, x[x < run["probe_x"] - 0.07]) < 0).all()


@claim("One neuron meets XOR")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, silu))
    assert run["test_accuracy"] < 0.95


@claim("A unit that multiplies")
def _(run):
    assert (run["units"], run["test_accuracy"]) == (1, approx(1, abs=0.02))
    assert run["gate_negative_share"] == approx(0.5, abs=0.1)


@claim("A function that learns")
def _(run):
    assert run.before("alpha") == 0.01
    assert run["alpha"] == approx(-1, abs=0.06)


test_step = claim.tests()
