from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.data.split import split
from activation_lab.core.data.table import Table

FIXTURES = Path(__file__).with_name("fixtures")


def table_of(tmp_path, x, y):
    path = tmp_path / "curve.csv"
    path.write_text("x,y\n" + "".join(f"{a!r},{b!r}\n" for a, b in zip(x.tolist(), y.tolist(), strict=True)))
    return path


def test_a_truth_table_trains_whole():
    run = al.train(FIXTURES / "truth-table.csv", activation="tanh", learning_rate=0.5, epochs=600)
    assert (run.rows, run.train_accuracy, run.test_accuracy, run.test_loss) == (4, 1, None, None)
    assert list(run.history) == ["epoch", "train_loss"]
    assert "all 4 train" in run.notes[-1]


def test_a_train_share_of_1_leaves_no_test():
    run = al.train(train_share=1, samples=40, epochs=1)
    assert (run.lab.data.train_count, run.test_loss, run.test_accuracy, run.notes) == (40, None, None, [])


@pytest.mark.parametrize("scaling", ["raw", "auto", "standard"])
def test_a_sigmoid_output_recovers_a_logistic_curve(tmp_path, scaling):
    x = np.linspace(-3, 3, 61)
    path = table_of(tmp_path, x, 1 / (1 + np.exp(-2 * x)))
    run = al.train(path, output="sigmoid", hidden="", scaling=scaling, learning_rate=5, epochs=800)
    assert run.predict([-3])[0] == pytest.approx(1 / (1 + np.exp(6)), abs=3e-4)
    np.testing.assert_array_equal(run.lab.data.scaled_targets, run.lab.data.targets)


@pytest.mark.parametrize(("output", "low", "high"), [("sigmoid", 0, 1), ("tanh", -1, 1), ("relu", 0, np.inf)])
@pytest.mark.parametrize(("centre", "spread"), [(500, 80), (-3, 1), (0, 1e-3), (0.5, 2)])
def test_automatic_scaling_keeps_targets_within_the_outputs_reach(tmp_path, output, low, high, centre, spread):
    x = np.linspace(-1, 1, 30)
    data = al.train(table_of(tmp_path, x, centre + spread * x), output=output, epochs=0).lab.data
    assert low <= data.scaled_targets.min() < data.scaled_targets.max() <= high
    np.testing.assert_allclose(data.in_target_units(data.scaled_targets), data.targets, atol=1e-12)


@pytest.mark.parametrize("scaling", ["auto", "raw"])
def test_the_layers_and_the_scaling_give_the_predictions(tmp_path, scaling):
    x = np.linspace(10, 13, 30)
    run = al.train(table_of(tmp_path, x, x**2 / 50), activation="tanh", scaling=scaling, epochs=5)
    (w1, b1), (w2, b2) = run.layers
    outputs = np.tanh((x[:, np.newaxis] - run.input_mean) / run.input_scale @ w1.T + b1) @ w2.T + b2
    np.testing.assert_allclose(outputs[:, 0] * run.target_scale + run.target_mean, run.predict(x))


@pytest.mark.parametrize("scaling", ["auto", "raw"])
def test_a_column_that_never_varies_in_training_cannot_sway_a_prediction(scaling):
    run = al.train(FIXTURES / "constant-in-training.csv", activation="relu", scaling=scaling, learning_rate=1e-3)
    data = run.lab.data
    (constant,) = np.flatnonzero(np.ptp(data.points(data.train), axis=0) == 0)
    moved = data.points()
    moved[:, constant] += 1e4
    np.testing.assert_array_equal(run.predict(moved), run.predict(data.points()))
    assert run.test_loss < 100
    assert run.inputs[constant] in run.notes[-1]


def test_a_rare_class_is_trained_on():
    data = al.train(FIXTURES / "rare-class.csv", data_seed=1, epochs=0).lab.data
    assert len(set(data.targets[data.train])) == len(data.classes)


@given(st.lists(st.integers(0, 5), min_size=10, max_size=60), st.floats(0.01, 1), st.integers(0, 99))
def test_a_split_uses_each_row_once_and_trains_on_every_class(labels, share, seed):
    table = Table("t", np.zeros((len(labels), 1)), np.array(labels, float), ("x",), "y", tuple("abcdef"))
    order, count = split(table, share, seed)
    assert sorted(order) == list(range(len(labels)))
    assert set(table.targets[order[:count]]) == set(labels)
    assert -1 <= count - round(share * len(labels)) <= 6


def test_accuracy_is_set_beside_that_of_the_commonest_class():
    run = al.train(FIXTURES / "imbalanced.csv", epochs=100)
    test = run.lab.data.targets[run.lab.data.test]
    assert run.summary()["baseline_accuracy"] == max(np.mean(test == 0), np.mean(test == 1)) > 0.9
    assert "ignoring the inputs" in run.trouble
