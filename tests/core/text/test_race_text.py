"""A race's sentences and table, against numbers worked out separately."""

import csv
import json
import math
import statistics
from types import SimpleNamespace

import numpy as np
import pytest

import activation_lab as al
from activation_lab.api import comparison
from activation_lab.core.activations.activation import FREE_SYMBOL
from activation_lab.core.analysis.race.seed_statistics import Result, SeedStatistics, Target
from activation_lab.core.text.race import columns, describe_race

NAMES = {"Tanh": "tanh", "ReLU": "relu", "GELU": "gelu"}
CONFIG = SimpleNamespace(optimizer_config=SimpleNamespace(learning_rate=0.1))


def made_up(name, accuracies, target):
    """Runs with these accuracies, a row for each seed and a column for each epoch."""
    results = []
    for seed, row in enumerate(accuracies):
        history = np.column_stack([np.arange(len(row)), 1 - row, 1 - row, row])
        metrics = SimpleNamespace(accuracy=row[-1], loss=1 - row[-1], dead_count=seed == 0, unit_count=100)
        results.append(Result(seed, SimpleNamespace(history=history, diverged=False), metrics))
    return SeedStatistics(al.activation(name), CONFIG, results, target)


def clear_leader(values):
    """The name whose upper quartile is below every other's lower quartile. With 5 values these are real ones."""
    ends = {name: sorted(each)[1::2] for name, each in values.items()}
    return next((name for name in ends if all(ends[name][1] < ends[other][0] for other in ends.keys() - {name})), None)


def test_every_verdict_agrees_with_the_runs():
    random, seen = np.random.default_rng(0), set()
    for _ in range(300):
        target = Target(0.9, True, random.choice([0.5, 0.85]))
        runs = {
            label: (np.linspace(0.4, random.uniform(0.6, 1.2), 12) + random.normal(0, 0.03, (5, 1))).clip(0, 1).round(2)
            for label in NAMES
        }
        words = describe_race([made_up(NAMES[label], each, target) for label, each in runs.items()])
        learnt = max(statistics.median(each[:, -1]) for each in runs.values()) > target.baseline
        winner = clear_leader({label: -each[:, -1] for label, each in runs.items()})
        epochs = {
            label: [next((at for at, value in enumerate(row) if value >= 0.9), math.inf) for row in each]
            for label, each in runs.items()
        }
        arrives = min(map(statistics.median, epochs.values())) < math.inf
        assert ("beats the baseline" in words) == (not learnt)
        assert ("None reaches" in words) == (not arrives)
        for label in NAMES:
            assert (f"{label} wins" in words) == (learnt and label == winner)
            soonest = f"{label} reaches 90\xa0% soonest, at a median epoch of {statistics.median(epochs[label])}."
            assert (soonest in words) == (arrives and label == clear_leader(epochs))
            never = any(label in sentence and "never" in sentence for sentence in words.split(". "))
            assert never == (arrives and min(epochs[label]) == math.inf)
        seen |= {part for part in ("wins", "overlaps", "beats", "soonest", "too close", "never") if part in words}
    assert len(seen) == 6


def test_the_table_does_not_round_a_near_miss_to_the_target_or_a_few_to_none():
    runs = made_up("relu", np.full((5, 2), 0.9496), Target(0.95, True, 0.5))
    cells = {column.title: column.text for column in columns(runs.target)}
    assert [cells[title](runs) for title in ("Test accuracy", "Dead")] == ["94.96\xa0%", "<1\xa0%"]


@pytest.mark.parametrize(
    ("name", "typed", "start"),
    [("relu", "max(0, x)", "he"), ("silu", "x*sigmoid(x)", "he"), ("tanh", "2*sigmoid(2*x) - 1", "xavier")],
)
def test_equal_functions_get_the_same_start_and_tie(name, typed, start):
    runs = al.compare(activations=[name], formula=typed, seeds=5, epochs=5)
    assert {run.resolved_init for run in runs} == {start}
    assert [run.test_loss for run in runs[5:]] == pytest.approx([run.test_loss for run in runs[:5]])
    assert "No winner" in describe_race([comparison.statistics(runs[:5]), comparison.statistics(runs[5:])])


def test_the_command_shows_each_start(command, tmp_path):
    words = ("compare", "--activations", "tanh,relu", "--seeds", 1, "--epochs", 1, "--shapes", "4/none")
    starts = ["xavier", "he", "xavier", "xavier"]
    assert [run["resolved_init"] for run in json.loads(command(*words, "--json")[1])] == starts
    lines = command(*words, "--csv", tmp_path / "race.csv")[1].splitlines()
    assert [line.split()[1].lower() for line in lines if line.startswith(("Tanh", "ReLU"))] == starts
    rows = csv.DictReader((tmp_path / "race.csv").read_text("utf-8-sig").splitlines())
    assert [row["resolved_init"] for row in rows] == starts


def test_always_naming_the_commonest_class_does_not_reach_the_target(command, tmp_path):
    points = np.random.default_rng(0).normal(size=(500, 2))
    rows = [f"{a:.3f},{b:.3f},{'sick' if row < 15 else 'well'}" for row, (a, b) in enumerate(points)]
    (path := tmp_path / "imbalanced.csv").write_text("\n".join(["a,b,kind", *rows]))
    for run in al.compare(path, activations="tanh,relu", seeds=2, epochs=20):
        assert 0.95 < run.test_accuracy <= run.baseline_accuracy
        assert (run.race_target, run.epochs_to_target) == ((1 + run.baseline_accuracy) / 2, None)
    output = command("compare", path, "--activations", "tanh,relu", "--seeds", 5, "--epochs", 20)[1]
    assert all(part in output for part in ("beats the baseline", "None reaches", "target was raised"))


def test_with_one_class_among_the_scored_rows_nothing_reaches_the_target():
    data = SimpleNamespace(baseline_accuracy=1.0, has_test=True, table=SimpleNamespace(multi_label=False))
    target = Target.for_data(data, 0.95, 0.02)
    assert made_up("relu", np.ones((5, 3)), target).reached == 0


def test_with_no_test_rows_a_race_is_judged_on_training_figures_and_says_so(command):
    output = command("compare", "--activations", "linear,relu", "--seeds", 5, "--epochs", 30, "--train-share", 1)[1]
    assert "ReLU wins on train accuracy" in output and "Train loss" in output
    assert "test" not in output.lower().replace("no test rows", "")


def test_a_typed_formula_is_named_with_its_parameter(command):
    words = ("--activations", "relu", "--formula", "x*sigmoid(a*x)", "--a", 2, "--seeds", 1, "--epochs", 1)
    printed = command("compare", *words)[1]
    assert f"Swish ({FREE_SYMBOL} = 2)" in printed and "a = 2" in printed
