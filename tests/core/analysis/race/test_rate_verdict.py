"""Best rates, working ranges and verdicts, on made-up runs whose answers are known."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.race.race_verdict import judge_race
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.rate_verdict import judge_rates
from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics, Target
from activation_lab.core.text.rates import describe_range, describe_rate_race

NEVER, TARGET = math.inf, Target(0.9, True, 0.5)


def sweep(name, epochs, accuracy=0.95):
    """Epochs to the target: a row for each of the rates 1, 2, 4… and a column for each seed."""
    by_rate = {}
    for place, row in enumerate(epochs):
        results = []
        for seed, epoch in enumerate(np.resize(row, max(np.size(row), 5))):
            final = np.resize(accuracy, len(epochs))[place] if epoch < NEVER else 0.6
            history = np.array([[0, 1, 1, 0.5], [min(epoch, 999), 1, 1, final]])
            metrics = SimpleNamespace(accuracy=final, loss=1 - final)
            results.append(Result(seed, SimpleNamespace(history=history, diverged=False), metrics))
        config = SimpleNamespace(optimizer_config=SimpleNamespace(learning_rate=2.0**place))
        by_rate[2.0**place] = SeedStatistics(al.activation(name), config, results, TARGET)
    return RateSweep(by_rate)


def words(tanh, relu, /, **accuracies):
    sweeps = [sweep(name, each, accuracies.get(name, 0.95)) for name, each in (("tanh", tanh), ("relu", relu))]
    return describe_rate_race(sweeps, 1.0).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("epochs", "best", "working"),
    [
        ([NEVER, 9, 3, 5, NEVER, 4], 4, "2–8 (4×)"),
        ([9, 3, NEVER], 2, "1–2 (≥2×)"),
        ([NEVER, 3, NEVER], 2, "only 2"),
        ([NEVER, NEVER], 1, "none"),
    ],
)
def test_the_range_that_works_is_the_unbroken_stretch_around_the_best_rate(epochs, best, working):
    runs = sweep("tanh", epochs)
    assert (runs.best_rate(), describe_range(runs.working_range)) == (best, working)


def test_a_lead_must_hold_at_the_best_rates():
    assert "ReLU at 2 reaches 90 % soonest, at a median epoch of 3." in words([20, 9, 20], [40, 3, 40])
    level = words([20, 9, 20, 40], [80, 40, 9, 20])
    assert "soonest" not in level
    assert "At 1 ReLU looks slower than Tanh, 80 epochs against 20; at their best rates they are level" in level
    assert "at their best rates it is quicker, 3 against 9" in words([20, 9, 20], [40, 3, 40])


def test_one_whole_epoch_is_no_lead():
    assert "too close to call" in words([9, 2, 9], [9, 1, 9])


def test_a_function_that_does_best_at_an_end_of_the_range_has_not_lost():
    assert "No winner on speed: Tanh does best at an end of the range" in words([40, 20, 10], [9, 3, 9])
    assert "ReLU at 4 reaches 90 % soonest" in words([40, 20, 30], [9, 6, 3])


def test_the_final_result_is_judged_at_the_rate_that_is_best_for_it():
    quickest_in_the_middle = [9, 9, 3, 9]
    tanh = [0.91, 0.99, 0.92, 0.91]
    assert "Tanh wins on final test accuracy" in words(quickest_in_the_middle, quickest_in_the_middle, tanh=tanh)


def test_the_luckiest_of_ten_rates_is_seldom_named_the_winner():
    """Both have the same chances, but one has ten rates to be lucky at."""
    random, named, named_by_best_alone = np.random.default_rng(0), 0, 0
    for _ in range(150):
        lucky, plain = (
            sweep(name, [900, *random.integers(10, 500, (rates, 5)), 900])
            for name, rates in (("relu", 10), ("tanh", 1))
        )
        named += judge_rates([lucky, plain], 1.0).speed.winner is lucky
        named_by_best_alone += judge_race([lucky.best(), plain.best()]).fastest == [lucky.best()]
    assert named < named_by_best_alone / 2


def test_each_seed_is_held_out_of_the_choice_of_its_rate():
    epochs = np.random.default_rng(1).permutation(np.arange(1, 61)).reshape(10, 6)
    scores = [epochs[np.median(epochs[:, 1 - seed % 2 :: 2], axis=1).argmin(), seed] for seed in range(6)]
    assert sweep("tanh", epochs).held_out("epochs").median == np.median(scores)


def test_the_verdict_says_when_its_numbers_are_not_at_the_rates_that_are_shown():
    epochs = [40, 20, 10, 30, 50]
    sweeps = [
        sweep("tanh", epochs, [0.91, 0.99, 0.92, 0.91, 0.91]),
        sweep("relu", epochs, [0.91, 0.92, 0.95, 0.91, 0.91]),
    ]
    assert describe_rate_race(sweeps, 1.0, "epochs").endswith("at 2; it is shown at its best rate for speed, 4.")
    assert "shown are at the best rates for final test accuracy" in describe_rate_race(sweeps, 1.0, "final")
    assert "shown" not in describe_rate_race([sweeps[1], sweep("tanh", epochs, 0.91)], 1.0, "epochs")
