"""Published examples, from given weights."""

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.data.table import Table
from activation_lab.model.editing import edited
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

MAZUR = [([[0.15, 0.20], [0.25, 0.30]], 0.35), ([[0.40, 0.45], [0.50, 0.55]], 0.60)]


def saved(path, points, targets, multi_label=False, **settings):
    names = tuple(f"y{number}" for number in range(len(targets[0])))
    inputs = tuple(f"x{number}" for number in range(len(points[0])))
    table = Table("rows", np.array(points), np.array(targets), inputs, "y", target_names=names, multi_label=multi_label)
    al.Run(Lab.start(edited(Experiment(), {"table": table, "dataset": "table"} | settings))).save(path)
    return path


def test_mazurs_step_by_step_example(tmp_path):
    path = saved(
        tmp_path / "a.actlab", [[0.05, 0.1]], [[0.01, 0.99]], weights=MAZUR, output="sigmoid", learning_rate=0.5
    )
    start, after = al.train(path, epochs=0), al.train(path, epochs=1)
    assert start.predict([0.05, 0.1]).round(9).tolist() == [[0.75136507, 0.772928465]]
    assert round(start.train_loss, 9) == 0.298371109
    assert [round(weights[0, 0], 9) for weights, _ in after.layers] == [0.149780716, 0.35891648]


def test_labels_are_learnt_independently(tmp_path):
    points = np.random.default_rng(0).normal(size=(200, 3))
    labels = (points[:, :2] > [0, 0.5]).astype(float)
    run = al.train(saved(tmp_path / "a.actlab", points, labels, multi_label=True, activation="tanh"), epochs=60)
    data = run.lab.data
    p = run.probabilities(data.points(data.test))
    y = data.targets[data.test]
    assert run.test_accuracy == np.mean(run.predict(data.points(data.test)) == y) > 0.93
    assert run.test_loss == pytest.approx(-np.log(np.where(y == 1, p, 1 - p)).sum(axis=1).mean())
    assert run.predict([[3, 3, 0], [3, -3, 0]]).tolist() == [[1, 1], [1, 0]]


def test_a_runs_layers_can_start_another():
    first = al.train(hidden=(3, 2), epochs=2)
    assert al.train(weights=first.layers, epochs=0).train_loss == first.train_loss


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        (MAZUR, "needs 2 × 2, 1 × 2"),
        ([([[1, 2], [3]], 0)], "list of"),
        ([([[1, 2]], [1, 2])], "layer 1"),
        ([([[1, np.nan]], 0)], "within"),
        ("abc", "list of"),
    ],
)
def test_weights_that_do_not_fit_are_refused(weights, words):
    with pytest.raises(al.InputError, match=words):
        al.train(weights=weights)


def test_given_weights_last_until_the_shape_or_the_seed_changes():
    experiment = edited(Experiment(), {"weights": [([[1, 2]], 3)]})
    assert experiment.hidden == ()
    assert edited(experiment, {"activation": "relu", "noise": 0.1}).weights == experiment.weights
    assert edited(experiment, {"hidden": (3,)}).weights == edited(experiment, {"seed": 1}).weights == ()
