import numpy as np
from pytest import approx

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.model.lessons.lesson import Doing

from .claims import Claims
from .reference import accuracy, layers_of, sigmoid, training_points, weighted_sums
from .runs import done_from, runs_of

claim = Claims("Why bend")


def found(step_title):
    return next((lesson, step) for lesson in built_in_lessons() for step in lesson.step if step.title == step_title)


def unchanged(z):
    return z


def output(state, function, points):
    return weighted_sums(layers_of(state), function, points)[-1]


def is_straight(transform):
    """Whether the middle of two points goes to the middle of their images."""
    first, second = np.random.default_rng(0).uniform(-5, 5, (2, 50, 2))
    return np.allclose(transform((first + second) / 2), (transform(first) + transform(second)) / 2)


def share_cut_right(state):
    data = state.lab.data
    return np.mean((output(state, sigmoid, training_points(state))[:, 0] > 0) == data.targets[: data.train_count])


@claim("No activation")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, unchanged))
    assert is_straight(lambda points: output(run.end, unchanged, points))


@claim("More layers to the rescue?")
def _(run):
    assert run["test_accuracy"] == approx(accuracy(run.end, unchanged)) == approx(0.5, abs=0.1)
    assert is_straight(lambda points: output(run.end, unchanged, points))


@claim("Two neurons in a row")
def _(run):
    x = np.linspace(-1, 1, 9)
    assert run.end.lab.neuron.a(x) == approx(3 * (2 * x + 1) - 4, abs=0.11)


@claim("The layers collapse")
def _(run):
    assert run["collapse_error"] < 1e-11


@claim("Add a bend")
def _(run):
    function = run.end.lab.function()
    assert run["activation"] not in ("linear", "step")
    assert run["test_accuracy"] == approx(accuracy(run.end, function))


def test_any_function_that_bends_and_has_a_slope_learns_the_circle():
    lesson, step = found("Add a bend")
    start = runs_of(lesson, step)[0].start
    for name in sorted(set(BUILT_IN) - {"linear", "step"}):
        assert done_from([start], step, Doing(set={"activation": name}, train=200))[0].met, name


@claim("First the weights")
def _(run):
    assert run["bent_lines"] == 0
    assert is_straight(lambda points: weighted_sums(layers_of(run.end), sigmoid, points)[0])
    assert np.linalg.cond(layers_of(run.end)[0][0]) < 3, "so the ring can still be seen round the disc"


@claim("Then the function")
def _(run):
    assert run.before("bent_lines") == 0 < run["bent_lines"]
    assert run["cut_share"] == approx(share_cut_right(run.end))


@claim("The disc is still trapped")
def _(run):
    assert run.before("cut_share") == approx(share_cut_right(run.start))
    assert run.before("cut_share") < 0.93
    assert run["cut_share"] == approx(share_cut_right(run.end))


def test_neither_time_nor_a_second_layer_of_two_frees_the_disc():
    run = runs_of(*found("The disc is still trapped"))[0]
    assert run.instead(train=600)["cut_share"] < 0.93
    assert run.instead(set={"hidden": [2, 2]}, train=300)["cut_share"] < 0.93


test_step = claim.tests()
