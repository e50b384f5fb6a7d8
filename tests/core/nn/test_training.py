import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier, MLPRegressor

import activation_lab as al
from activation_lab.core.data.datasets import DATASETS, generate
from activation_lab.core.data.preprocessing import Data, Preprocessing
from activation_lab.core.data.table import Table
from activation_lab.core.nn import progress as history
from activation_lab.core.nn.batches import BatchOrder
from activation_lab.core.nn.optimizers import Optimizer, OptimizerConfig
from activation_lab.core.nn.training import Training
from activation_lab.files.sources import open_lab

SKLEARN_NAMES = {"sigmoid": "logistic", "tanh": "tanh", "relu": "relu", "linear": "identity"}


def trained(epochs, seeds=(), **options):
    lab = open_lab(None, options)
    training = Training(lab.config, lab.data, seeds=seeds)
    training.advance(epochs)
    return training.snapshots()


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("dataset", ["circle", "three_blobs", "plane"])
@pytest.mark.parametrize("activation", SKLEARN_NAMES)
def test_training_from_given_weights_agrees_with_scikit_learn(activation, dataset, optimizer):
    # 47 rows in batches of 10 end in a short batch.
    options = {"activation": activation, "dataset": dataset, "hidden": (5, 3), "samples": 94}
    options |= {"optimizer": optimizer, "learning_rate": 0.01}
    start, run = al.train(epochs=0, **options), al.train(epochs=3, **options)
    data = run.lab.data
    x, y = data.rows[data.train, :-1], data.scaled_targets[data.train]
    reference = (MLPClassifier if run.classes else MLPRegressor)(
        hidden_layer_sizes=(5, 3),
        activation=SKLEARN_NAMES[activation],
        solver="adam" if optimizer == "adam" else "sgd",
        momentum=0.9 * (optimizer == "momentum"),
        nesterovs_momentum=False,
        learning_rate_init=0.01,
        alpha=0,
        batch_size=10,
        shuffle=False,
    )
    reference.partial_fit(x, y, **({"classes": np.unique(y)} if run.classes else {}))
    reference.coefs_ = [weights.T.copy() for weights, _ in start.layers]
    reference.intercepts_ = [biases.copy() for _, biases in start.layers]
    del reference._optimizer
    for epoch in range(3):
        order = BatchOrder([0], len(x)).at(epoch)[0]
        reference.partial_fit(x[order], y[order])

    # scikit-learn adds Adam's ε before correcting for bias, which changes the first steps slightly.
    tolerance = 2e-4 if optimizer == "adam" else 1e-10
    for (weights, biases), coefs, intercepts in zip(run.layers, reference.coefs_, reference.intercepts_, strict=True):
        np.testing.assert_allclose(weights, coefs.T, atol=tolerance)
        np.testing.assert_allclose(biases, intercepts, atol=tolerance)
    if run.classes:
        probabilities = reference.predict_proba(x)
        np.testing.assert_allclose(run.probabilities(data.points(data.train)), probabilities, atol=tolerance)
        expected_loss = -np.log(probabilities[np.arange(len(y)), y.astype(int)]).mean()
    else:
        expected_loss = 0.5 * np.mean((reference.predict(x) - y) ** 2)
    assert run.train_loss == pytest.approx(expected_loss, abs=tolerance)
    assert run.history["train_loss"][-1] == pytest.approx(run.train_loss)


def test_over_twenty_seeds_linear_separates_the_blobs_and_fails_the_circle_which_sigmoid_learns():
    def accuracies(epochs, **options):
        return np.array([run.history[-1, history.TEST_ACCURACY] for run in trained(epochs, range(20), **options)])

    assert accuracies(100, activation="linear", dataset="blobs").min() >= 0.99
    assert accuracies(200, activation="linear").max() < 0.7
    assert np.median(accuracies(200)) >= 0.98


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize("activation", ["linear", "relu", "selu"])
def test_the_defaults_never_diverge(activation, dataset):
    assert not any(run.diverged for run in trained(15, range(8), activation=activation, dataset=dataset))


@given(st.lists(st.integers(0, 4), max_size=4), st.sampled_from(["sgd", "momentum", "adam"]), st.integers(1, 30))
def test_results_do_not_depend_on_chunks_or_on_resuming(chunks, optimizer, batch_size):
    options = {"optimizer": optimizer, "batch_size": batch_size, "samples": 46, "l1": 0.001}
    lab = open_lab(None, options)
    progress = lab.progress
    for epochs in [*chunks, 1]:
        training = Training(lab.config, lab.data, progress)
        training.advance(epochs)
        progress = training.snapshot()
    (whole,) = trained(sum(chunks) + 1, **options)
    np.testing.assert_array_equal(progress.parameters, whole.parameters)
    np.testing.assert_array_equal(progress.history, whole.history)


def test_an_interrupted_epoch_leaves_no_trace():
    lab = open_lab(None, {"batch_size": 1, "optimizer": "adam"})
    training, calls = Training(lab.config, lab.data), iter(range(100))
    training.advance(5, lambda: next(calls) == 6)
    assert training.epoch == 1
    training.advance(2)
    np.testing.assert_array_equal(
        training.snapshot().parameters, trained(3, batch_size=1, optimizer="adam")[0].parameters
    )


@pytest.mark.parametrize("activation", al.ACTIVATIONS)
def test_a_stack_gives_each_seed_the_numbers_it_gives_alone(activation):
    options = {
        "activation": activation,
        "hidden": (4, 1),
        "samples": 62,
        "optimizer": "momentum",
        "learning_rate": 0.01,
    }
    np.testing.assert_allclose(
        trained(4, [5, 9], **options)[1].history, trained(4, seed=9, **options)[0].history, rtol=1e-12
    )


def test_a_seed_that_diverges_leaves_the_others_unharmed():
    options = {"activation": "relu", "dataset": "plane", "scaling": "raw"}
    runs = trained(20, range(8), **options)
    assert {run.diverged for run in runs} == {True, False}
    for seed, run in enumerate(runs):
        (alone,) = trained(20, seed=seed, **options)
        assert (run.epoch, run.diverged) == (alone.epoch, alone.diverged)
        np.testing.assert_allclose(run.history, alone.history, rtol=1e-9)
        assert run.history[:, history.EPOCH].tolist() == list(range(run.epoch + 1))


def test_activations_share_their_random_draws():
    (sigmoid, _), (relu, _) = (al.train(epochs=0, activation=name).layers[0] for name in ("sigmoid", "relu"))
    np.testing.assert_allclose(relu / sigmoid, np.sqrt((2 / 2) / (2 / 6)))


def test_one_step_follows_the_stated_rule():
    architecture = open_lab(None, {"hidden": ()}).config.architecture
    parameters = np.array([2.0, -1.0, 5.0])
    stepper = Optimizer(
        OptimizerConfig(learning_rate=0.5, l1=0.1, l2=0.2), architecture, parameters, np.empty((0, 3)), 0
    )
    stepper.for_batches_of(4)(np.array([4.0, 4.0, 4.0]))
    np.testing.assert_allclose(parameters, [2 - 0.5 * 1.5, -1 - 0.5 * 0.7, 5 - 0.5])

    adam = Optimizer(OptimizerConfig("adam", 1e-3), architecture, parameters := np.zeros(3), np.zeros((2, 3)), 0)
    adam.for_batches_of(1)(np.full(3, 1e-8))
    np.testing.assert_allclose(parameters, -5e-4)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (
            {"dataset": "plane", "activation": "tanh", "hidden": 8, "learning_rate": 1, "batch_size": 1, "noise": 0.5},
            "diverged",
            "too high",
        ),
        (
            {
                "dataset": "spiral",
                "activation": "tanh",
                "hidden": "8,8",
                "learning_rate": 0.3,
                "l2": 10,
                "batch_size": 30,
            },
            "diverged",
            "rate × L2 is 3",
        ),
        ({"activation": "step"}, "finished", "no gradient"),
        ({"init": "zero"}, "finished", "identical"),
        ({"activation": "relu", "learning_rate": 10, "hidden": "4,4"}, "finished", "dead"),
        ({"dataset": "plane", "output": "softmax"}, "finished", "always 1"),
    ],
)
def test_failure_is_finite_and_explained(options, status, words):
    run = al.train(epochs=150, **options)
    assert run.status == status
    assert words in run.trouble
    assert np.isfinite(run.lab.progress.parameters).all()
    assert json.loads(json.dumps(run.summary(), allow_nan=False))["train_loss"] == pytest.approx(
        run.history["train_loss"][-1]
    )


def test_a_healthy_run_has_no_trouble():
    assert al.train(epochs=30, activation="relu").trouble is None


def test_a_step_network_gets_exactly_no_hidden_gradient():
    run = al.train(epochs=5, activation="step")
    assert run.metrics.gradient_sizes[0] == 0
    np.testing.assert_array_equal(run.layers[0][0], al.train(epochs=0, activation="step").layers[0][0])


def test_a_leak_brings_dead_units_back_in_the_same_network():
    lab = al.train(epochs=20, activation="relu", hidden=(8, 8), learning_rate=10).lab
    leaky = lab.with_leak()
    assert al.Run(lab).dead_units > 0 == al.Run(leaky).dead_units
    assert leaky.progress.parameters is lab.progress.parameters
    assert leaky.progress.marks == ((20, "α = 0.1"),)


@given(st.lists(st.integers(1, 90), min_size=1, max_size=8))
def test_a_long_history_stays_short_keeps_its_spike_and_ignores_chunking(chunks):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "LONGEST_HISTORY", 16)
        rows = np.random.default_rng(0).random((sum(chunks), 4))
        rows[:, 0] = np.arange(len(rows))
        pieces = history.no_history()
        for piece in np.split(rows, np.cumsum(chunks)):
            pieces = history.extend_history(pieces, piece)
        np.testing.assert_array_equal(pieces, history.extend_history(history.no_history(), rows))
    assert len(pieces) <= 17
    assert pieces[:, 1].max() == rows[:, 1].max()


def test_the_data_sets_have_their_stated_shapes():
    circle = generate("circle", 2000, 0, 0)
    radius = np.hypot(*circle.points.T)
    assert radius[circle.targets == 0].max() == pytest.approx(2.5, abs=0.02)
    assert (radius[circle.targets == 1].min(), radius.max()) == pytest.approx((3.5, 5), abs=0.02)
    xor = generate("xor", 500, 0, 0)
    np.testing.assert_array_equal(xor.targets, xor.points.prod(axis=1) < 0)
    for name, dataset in DATASETS.items():
        table = generate(name, 301, 1.0, 3)
        assert len(table.points) == 301
        assert np.abs(table.points).max() <= 6
        assert not table.classes or set(table.targets) == set(range(dataset.classes))


def test_a_diverged_run_stays_put():
    lab = open_lab(None, {})
    training = Training(lab.config, lab.data, replace(lab.progress, epoch=3, diverged=True))
    training.advance(5)
    assert training.snapshot().epoch == 3


@pytest.mark.parametrize("seeds", [(), (0, 1)])
def test_a_batch_of_several_pieces_takes_the_step_of_logistic_regression(seeds):
    options = {"hidden": (), "dataset": "xor", "samples": 5000, "batch_size": 2500}
    lab = open_lab(None, options)
    rows, start = lab.data.rows[lab.data.train], lab.progress.parameters
    errors = 1 / (1 + np.exp(-rows @ start)) - lab.data.targets[lab.data.train]
    np.testing.assert_allclose(trained(1, seeds, **options)[0].parameters, start - 0.1 * errors @ rows / 2500)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_memory_does_not_grow_with_the_batch():
    def peak(batch_size):
        return peak_megabytes(lambda: trained(1, hidden=(64, 64), samples=60_000, batch_size=batch_size))

    assert peak(30_000) < 1.5 * peak(1000)


def test_preparing_a_table_takes_little_more_than_one_copy():
    points = np.random.default_rng(0).normal(size=(40_000, 50))
    table = Table("wide", points, points[:, 0], tuple(map(str, range(50))), "y")
    assert peak_megabytes(lambda: Data(table, Preprocessing(0.9, standardise=True))) < 1.5 * points.nbytes / 1e6


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dataset": "circle"}, "need a bend"),
        ({"dataset": "xor"}, "need a bend"),
        ({"dataset": "wave"}, "need a bend"),
        ({"dataset": "circle", "hidden": ()}, "Add a layer"),
        ({"dataset": "blobs", "learning_rate": 1e-5}, None),
        ({"dataset": "plane"}, None),
        ({"features": "x1_squared,x2_squared", "learning_rate": 0.003}, None),
    ],
)
def test_linear_is_blamed_only_where_no_straight_fit_would_do(options, words, seed):
    trouble = al.train(activation="linear", epochs=40, data_seed=seed, **options).trouble
    assert words in trouble if words else trouble is None


@pytest.mark.parametrize("options", [{}, {"learn_parameter": True}, {"dataset": "curve", "spread_bends": True}])
def test_a_start_is_shared_only_where_it_is_the_same(options):
    configs = [open_lab(None, options | {"activation": name}).config for name in al.ACTIVATIONS]
    alike = [(first, second) for first in configs for second in configs if first.starts_like(second)]
    assert all(np.array_equal(first.start().parameters, second.start().parameters) for first, second in alike)
    assert options or len(alike) > len(configs)
