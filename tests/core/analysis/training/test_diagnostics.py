import re

import numpy as np
import pytest

import activation_lab as al


def suggested_rate(run):
    found = re.search(r"(?:Lower (?:it|the learning rate) to|A learning rate of) ([\d.e−]*\d)", run.trouble or "")
    return found and float(found[1].replace("−", "-"))


def test_the_lowest_rate_is_not_blamed_and_the_advice_helps():
    options = {"hidden": (8,) * 10, "learning_rate": 1e-5, "epochs": 5}
    run = al.train(formula="relu(x)^2", **options)
    assert "ower" not in run.trouble and "Tanh" in run.trouble
    assert al.train(activation="tanh", **options).status == "finished"


def test_a_penalty_that_flattens_the_network_is_named_and_lowering_it_helps():
    options = {"activation": "tanh", "hidden": (8, 8, 8), "train_share": 0.1, "epochs": 300}
    run = al.train(l2=0.1, **options)
    assert "penalty has pulled the weights" in run.trouble
    assert max(np.abs(weights).max() for weights, _ in run.layers) < 0.3
    assert al.train(l2=0.001, **options).train_accuracy > 0.95


@pytest.mark.parametrize("seed", range(4))
def test_six_relu_layers_at_rate_10_are_told_of_a_rate_that_works(seed):
    options = {"activation": "relu", "hidden": (8,) * 6, "seed": seed, "epochs": 40}
    rate = suggested_rate(al.train(learning_rate=10, **options))
    assert al.train(learning_rate=rate, **options).train_accuracy > 0.9


def test_a_default_run_is_never_interrupted_by_advice():
    for seed in range(3):
        assert [al.train(seed=seed, epochs=epochs).trouble for epochs in (30, 45, 70)] == [None] * 3


def test_an_output_that_cannot_reach_the_targets_says_how_many():
    run = al.train(dataset="wave", output="sigmoid", epochs=0)
    share = np.mean(run.lab.data.targets[run.lab.data.train] < 0)
    assert f"cannot reach {100 * share:.0f}" in run.trouble


@pytest.mark.parametrize("seed", range(40))
def test_a_run_at_chance_is_told_so_a_good_one_is_not_and_a_suggested_rate_does_better(seed):
    random = np.random.default_rng(seed)
    options = {
        "activation": random.choice(["sigmoid", "tanh", "relu", "elu", "linear"]),
        "dataset": random.choice(["circle", "xor", "three_blobs", "plane", "wave"]),
        "hidden": (6,) * random.choice([1, 2, 6]),
        "optimizer": random.choice(["sgd", "momentum", "adam"]),
        "l2": random.choice([0, 0, 0, 0.5]),
        "samples": 120,
        "epochs": 100,
    }
    run = al.train(learning_rate=random.choice([1e-5, 0.1, 3, 10]), **options)
    targets = run.lab.data.scaled_targets[run.lab.data.train]
    if run.classes:
        commonest = np.bincount(targets.astype(int)).max() / len(targets)
        at_chance, good = run.train_accuracy <= commonest, run.train_accuracy > 0.9
    else:
        at_chance, good = run.train_loss >= targets.var() / 2, run.train_loss < targets.var() / 20
    if at_chance:
        assert run.trouble
    if good:
        assert "chance" not in (run.trouble or "")
    if rate := suggested_rate(run):
        after = al.train(learning_rate=rate, **options)
        assert after.status == "finished"
        assert run.status == "diverged" or after.train_loss < run.train_loss * 1.01


def test_a_signal_that_explodes_through_tanh_is_not_told_to_choose_tanh():
    options = {"activation": "tanh", "dataset": "wave", "hidden": (4,) * 4, "gated": True, "skip": True, "seed": 102}
    options |= {"optimizer": "momentum", "samples": 80, "batch_size": 20, "epochs": 20}
    assert al.train(init="large", **options).trouble.endswith("Choose smaller starting weights.")
    assert al.train(learning_rate=0.01, **options).status == "finished"


def test_units_that_a_penalty_killed_are_not_blamed_on_the_rate():
    options = {"activation": "relu", "hidden": (4,) * 4, "samples": 80, "epochs": 100}
    run = al.train(l2=3, **options)
    assert "Lower L2" in run.trouble and not suggested_rate(run)


def test_a_dead_layer_is_offered_no_rate_that_leaves_it_dead():
    options = {"activation": "relu", "dataset": "moons", "hidden": (4,) * 4, "init": "small", "optimizer": "adam"}
    run = al.train(learning_rate=0.003, seed=127, samples=80, batch_size=20, epochs=110, **options)
    assert "is dead" in run.trouble and not suggested_rate(run)


def test_large_raw_inputs_are_named_and_scaling_them_helps():
    x = np.random.default_rng(0).normal(size=(80, 2)) * [1, 5000]
    options = {"y": 3 * x[:, 0], "hidden": (), "init": "zero", "epochs": 40}
    assert "Standardised" in al.train(x, scaling="raw", **options).trouble
    assert al.train(x, scaling="standard", **options).train_loss < 1e-3
