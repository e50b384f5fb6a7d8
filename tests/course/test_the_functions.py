import numpy as np
from pytest import approx

from .claims import Claims
from .reference import accuracy, layers_of, relu, sigmoid, slope, training_points, weighted_sums, worked_neuron

claim = Claims("The functions")
X = np.linspace(-8, 8, 1601)


def first_layer_z(state):
    return weighted_sums(layers_of(state)[:1], relu, training_points(state))[0]


def dead(state):
    return (first_layer_z(state) <= 0).all(axis=0)


@claim("The shaded tails")
def _(run):
    assert (run.before("steepest_slope"), run.before("probe_a")) == approx((0.25, 0.982), abs=5e-4)
    assert run["probe_a"] == approx(1 - sigmoid(-run["probe_x"])) == approx(0.018, abs=0.002)
    assert run["probe_slope"] == approx(slope(sigmoid, run["probe_x"]))
    assert run["probe_slope"] < 0.25 / 5


@claim("How fast it fades")
def _(run):
    z = np.arange(5.0, 12)
    slopes = run.end.lab.neuron.slope(z)
    assert slopes[:-1] / slopes[1:] == approx(2.7, abs=0.02)
    assert slopes == approx(np.exp(-z), rel=0.02)


@claim("Sure, and wrong")
def _(run):
    assert run["point_loss"] > worked_neuron()
    assert run["point_gradient"] == approx(slope(lambda w: worked_neuron((w, -1), bias=-3), 0.5), rel=1e-5)
    assert slope(lambda w: worked_neuron((w, -1)), 0.5) / run["point_gradient"] == approx(20, abs=2)


@claim("Saturated from the start")
def _(run):
    before, after = (np.mean(slope(sigmoid, first_layer_z(state)) < 0.05) for state in (run.start, run.end))
    assert (run.before("saturated_share"), run["saturated_share"]) == approx((before, after))
    assert after > 4 * before
    assert run.then(train=20)["train_loss"] < run["train_loss"] * 0.8


@claim("A sigmoid in disguise")
def _(run):
    assert run["parameter"] == approx(2, abs=0.06)
    assert run.end.lab.neuron.a(X) == approx(np.tanh(X), abs=0.012)
    assert 2 * sigmoid(2 * X) - 1 == approx(np.tanh(X))


@claim("Steeper everywhere?")
def _(run):
    x = run["probe_x"]
    assert run["steepest_slope"] == approx(4 * slope(sigmoid, 0))
    assert (run["probe_slope"], run["probe_overlay_slope"]) == approx((slope(np.tanh, x), slope(sigmoid, x)))
    assert np.array_equal(slope(np.tanh, X) > slope(sigmoid, X), np.abs(X) < 1.663)


@claim("Arctan")
def _(run):
    arctan, far = run.end.lab.function("arctan"), X[np.abs(X) > 2]
    assert run["steepest_slope"] == approx(slope(np.arctan, 0)) == approx(arctan.derivative(X).max())
    assert (arctan.derivative(far) > run.end.lab.neuron.slope(far)).all()


@claim("On equal terms")
def _(run):
    x = run["probe_x"]
    assert run["probe_slope"] == approx(slope(np.arctan, x) / (np.pi / 2))
    assert run["probe_overlay_slope"] == approx(2 * slope(sigmoid, x))
    assert run["probe_overlay_slope"] < run["probe_slope"] < slope(np.tanh, x)


@claim("A race at one rate")
def _(run):
    assert run["compare.target"] == 0.95
    assert run["tanh_epochs_to_target"] < run["sigmoid_epochs_to_target"] / 2


@claim("The same race again")
def _(run):
    assert run["sigmoid_epochs_to_target"] < run["tanh_epochs_to_target"] / 2


@claim("A fair race")
def _(run):
    assert run["tanh_best_epochs_to_target"] == approx(run["sigmoid_best_epochs_to_target"], abs=1)
    assert run["sigmoid_best_rate"] > 2 * run["tanh_best_rate"]


@claim("Off, or straight through")
def _(run):
    neuron = run.end.lab.neuron
    assert neuron.a(X) == approx(relu(X))
    assert (neuron.slope(X[X > 0]) == 1).all()
    assert run["probe_slope"] == 0


@claim("On and off")
def _(run):
    assert run["active_share"] == approx(np.mean(first_layer_z(run.end) > 0)) == approx(0.5, abs=0.04)


@claim("Edges and corners")
def _(run):
    grid = np.stack(np.meshgrid(*[np.linspace(-6, 6, 60)] * 2), axis=-1).reshape(-1, 2)
    hidden, output = weighted_sums(layers_of(run.end), relu, grid)
    regions = (hidden > 0) @ 2 ** np.arange(hidden.shape[1])
    assert len(set(regions)) <= run["regions"] <= 1 + 4 + 6, "four lines make at most eleven"
    for region in set(regions):
        inside = np.column_stack([grid, np.ones(len(grid))])[regions == region]
        plane = np.linalg.lstsq(inside, output[regions == region])[0]
        assert np.allclose(inside @ plane, output[regions == region])


@claim("Softplus, a smooth ReLU")
def _(run):
    neuron = run.end.lab.neuron
    assert neuron.slope(X) == approx(sigmoid(X))
    assert run["overlay_gap"] == approx(np.log(2)) == approx(neuron.a(np.zeros(1))[0])


@claim("What it costs", any_seed=False)
def _(run):
    """The words quote this computer's timings, and rank nothing."""
    assert all(run[f"{name}_nanoseconds"] > 0 for name in ("relu", "sigmoid", "softplus"))


@claim("The flat side", any_seed=False)
def _(run):
    assert 0 < np.mean(first_layer_z(run.start)[:, 1] > 0) < 1
    assert run.before("dead_units") == 0
    assert dead(run.end).tolist() == [False, True, False, False]


@claim("Death by large steps")
def _(run):
    assert (run.before("dead_units"), run["dead_units"]) == (dead(run.start).sum(), dead(run.end).sum())
    assert run["dead_units"] > run.before("dead_units")
    later = run.then(train=int(run["epoch"]) + 10)
    assert np.array_equal(layers_of(run.end)[0][0][dead(run.end)], layers_of(later.end)[0][0][dead(run.end)])
    assert dead(later.end)[dead(run.end)].all()


@claim("The leak")
def _(run):
    assert run.before("dead_units") == dead(run.start).sum() == 3
    assert run.before("test_accuracy") < 0.7
    assert run.instead(train=70)["test_accuracy"] < 0.7
    assert run["test_accuracy"] == approx(accuracy(run.end, lambda z: np.where(z > 0, z, run["alpha"] * z)))
    assert (layers_of(run.end)[0][0] != layers_of(run.start)[0][0]).all()


@claim("Too much of a good thing")
def _(run):
    assert run.end.lab.neuron.a(X) == approx(X, rel=0.006)


test_step = claim.tests()
