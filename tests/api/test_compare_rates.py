import csv
import json
import math
import tracemalloc

import numpy as np
import pytest

import activation_lab as al
from activation_lab.api.comparison import rate_sweep
from activation_lab.core.analysis.race.rate_verdict import judge_rates

NEVER = math.inf
RATES = np.logspace(-2, 1, 10)[[2, 3, 5, 6, 7, 8, 9]].tolist()
MEDIAN_EPOCHS = {
    "sigmoid": [180, 84.5, 18, 9, 4.5, 4, 11.5],
    "tanh": [56.5, 26.5, 7.5, 4.5, 5.5, 22.5, NEVER],
    "relu": [30.5, 13.5, 3.5, 2, 2.5, NEVER, NEVER],
}
"""To 95 % on the circle, from version 0.1.0, one rate at a time."""


def test_sigmoid_looks_slow_at_one_rate_and_is_level_with_tanh_at_its_best():
    runs = al.compare(activations=list(MEDIAN_EPOCHS), learning_rates=RATES)
    epochs = np.reshape([run.epochs_to_target or NEVER for run in runs], (3, len(RATES), 10))
    medians, expected = np.median(epochs, axis=2), np.array(list(MEDIAN_EPOCHS.values()))
    assert medians[:, :4].tolist() == expected[:, :4].tolist()
    # Above 1 training is chaotic: the last bit of the rate, or of a processor's tanh, moves the count.
    np.testing.assert_allclose(medians[:, 4:], expected[:, 4:], rtol=0.5)
    sigmoid, tanh = rate_sweep(runs[:70]), rate_sweep(runs[70:140])
    assert sigmoid.best_rate() > 2 and tanh.best_rate() == 1
    verdict = judge_rates([sigmoid, tanh], 0.1)
    assert (verdict.speed.level, verdict.false_lead.quick) == ([sigmoid, tanh], tanh)


@pytest.mark.parametrize(
    "settings",
    [
        {"activation": "linear"},
        {"activation": "tanh", "optimizer": "adam", "l2": 0.01},
        {"activation": "leaky_relu", "hidden": (3, 3), "norm": "batch", "skip": True, "learn_parameter": True},
        {"activation": "silu", "gated": True, "precision": "32", "optimizer": "momentum"},
    ],
)
def test_each_run_gives_the_numbers_that_it_gives_alone(settings):
    runs = al.compare(learning_rates=[10, 0.03], seeds=2, epochs=8, **settings)
    assert [(run.learning_rate, run.seed) for run in runs] == [(10, 0), (10, 1), (0.03, 0), (0.03, 1)]
    for run in runs:
        alone = al.train(learning_rate=run.learning_rate, seed=run.seed, epochs=8, **settings)
        assert (run.status, run.test_loss, run.settings) == (alone.status, alone.test_loss, alone.settings)


def test_the_usual_range_suits_the_optimiser():
    for optimizer in ("sgd", "momentum", "adam"):
        runs = al.compare(activations="sigmoid,relu", learning_rates="auto", optimizer=optimizer, seeds=5, epochs=12)
        assert not any(rate_sweep(own).may_improve_beyond("epochs") for own in (runs[:50], runs[50:]))


def test_the_command_gives_each_runs_rate(command, tmp_path):
    words = ("compare", "--activations", "tanh", "--seeds", 1, "--epochs", 2, "--csv", tmp_path / "race.csv")
    printed = json.loads(command(*words, "--learning-rates", "0.01,1", "--json")[1])
    assert [each["settings"]["learning_rate"] for each in printed] == [0.01, 1]
    rows = csv.DictReader((tmp_path / "race.csv").read_text().splitlines())
    assert [float(row["learning_rate"]) for row in rows] == [0.01, 1]
    assert "Best rate" in command(*words, "--learning-rates", "auto")[1]
    single = command(*words)[1]
    assert "Single-rate result, at learning rate 0.1 only." in single and "--learning-rates auto" in single
    assert "learning_rate" not in (tmp_path / "race.csv").read_text()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"learning_rates": []}, "1 to 100"),
        ({"learning_rates": [0.1, 0]}, "Learning rate"),
        ({"learning_rates": "fast"}, "fast"),
        ({"learning_rates": [1], "learning_rate": 1}, "not both"),
        ({"learning_rates": "auto", "seeds": 1000}, "40,000 runs"),
    ],
)
def test_bad_rates_are_refused(settings, cause):
    with pytest.raises(al.InputError, match=cause):
        al.compare(**settings)


def test_a_race_whose_results_would_fill_the_memory_is_refused():
    with pytest.raises(al.InputError, match="the limit is 500 MB"):
        al.compare(activations="relu", hidden=(256,) * 12, learning_rates="auto", seeds=32, epochs=1)


def test_many_large_shapes_are_refused_before_their_weights_are_drawn():
    shapes = [(256,) * 11 + (units,) for units in range(1, 257)]
    tracemalloc.start()
    try:
        with pytest.raises(al.InputError, match="the limit is 500 MB"):
            al.compare(activations="relu", shapes=shapes, seeds=1, epochs=1)
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


def test_a_data_set_that_is_named_twice_is_generated_once():
    first, _, third = al.compare(activations="relu", datasets="xor,circle,xor", seeds=1, epochs=0)
    assert first.lab.data is third.lab.data
