import csv
import json
import math
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import activation_lab as al
from activation_lab.api.comparison import statistics
from activation_lab.core.analysis.race.seed_statistics import Spread
from activation_lab.core.text.race import describe_race
from activation_lab.processes import seed_batch_job


def test_each_run_gives_the_numbers_that_it_gives_alone():
    for run in al.compare(activations="sigmoid,gelu", seeds=3, epochs=8, hidden=(5, 3), optimizer="adam"):
        alone = al.train(activation=run.activation, seed=run.seed, epochs=8, hidden=(5, 3), optimizer="adam")
        assert run.summary().items() >= alone.summary().items()


def test_a_run_that_diverges_leaves_the_others_unharmed():
    settings = {"dataset": "plane", "epochs": 20, "learning_rate": 0.6, "hidden": (2,)}
    runs = al.compare(activations=["linear"], seeds=16, **settings)
    assert {run.status for run in runs} == {"finished", "diverged"}
    for run in runs:
        alone = al.train(activation="linear", seed=run.seed, **settings)
        assert (run.status, run.epochs, run.test_loss) == (alone.status, alone.epochs, alone.test_loss)


def test_other_processes_give_the_same_runs(monkeypatch):
    settings = {"activations": ["tanh", al.formula("x*sigmoid(x)"), "relu"], "seeds": 6, "epochs": 250}
    monkeypatch.setattr(seed_batch_job, "usable_cores", lambda: 1)
    alone = [run.summary() for run in al.compare(**settings)]
    monkeypatch.setattr(seed_batch_job, "usable_cores", lambda: 3)
    monkeypatch.setattr(seed_batch_job, "SECONDS_PER_PROCESS", 1e-6)
    assert [run.summary() for run in al.compare(**settings)] == alone


def test_a_lab_sheet_of_72_set_ups_is_one_command(command, tmp_path):
    status, output, _ = command(
        *("compare", "--activations", "linear,sigmoid,tanh,relu", "--shapes", "none/2/4/8/4,4/8,8", "--json"),
        *("--datasets", "circle,xor,wave", "--seeds", 1, "--epochs", 2, "--csv", tmp_path / "sheet.csv"),
    )
    runs, rows = json.loads(output), list(csv.DictReader((tmp_path / "sheet.csv").read_text("utf-8-sig").splitlines()))
    assert (status, len({(row["dataset"], row["hidden"], row["activation"]) for row in rows})) == (0, 72)
    assert [float(row["test_loss"]) for row in rows] == [run["test_loss"] for run in runs]


def test_epochs_to_target_is_the_first_epoch_that_meets_it():
    (run,) = al.compare(activations=["relu"], seeds=1, epochs=60, target_accuracy=0.9)
    accuracy = run.history["test_accuracy"]
    assert accuracy[run.epochs_to_target] >= 0.9 > accuracy[: run.epochs_to_target].max()


def verdict(activations, seeds=8):
    runs = al.compare(activations=activations, seeds=seeds, epochs=60)
    return describe_race([statistics(runs[start : start + seeds]) for start in range(0, len(runs), seeds)])


def test_a_winner_is_named_only_when_the_spreads_are_apart():
    assert verdict(["linear", "relu"]).split(". ")[1].startswith("ReLU wins")
    assert verdict(["relu6", "relu"]).split(". ")[1].startswith("No winner")
    assert "luck" in verdict(["linear", "relu"], seeds=2)


def test_the_spread_is_numpys_quartiles_and_survives_runs_that_never_arrive():
    values = np.random.default_rng(0).normal(size=9)
    assert Spread.of(values) == Spread(*np.percentile(values, [50, 25, 75]))
    assert Spread.of([1, 2, math.inf]) == Spread(2, 1, math.inf)


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--activations", "rleu"], "relu"), (["--seeds", "0"], "Seeds"), (["--shapes", "4/900"], "1 to 256")],
)
def test_bad_input_is_one_line_and_status_2(command, words, cause):
    status, output, errors = command("compare", *words)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_ctrl_c_stops_cleanly_and_leaves_no_process():
    script = (
        "from activation_lab.api import compare as c; c.usable_cores = lambda: 2; import activation_lab.__main__ as m"
    )
    words = [sys.executable, "-c", script + "; raise SystemExit(m.main())", "compare", "--epochs", "16000"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as race:
        children = Path(f"/proc/{race.pid}/task/{race.pid}/children")
        while not (helpers := children.read_text().split()):
            assert race.poll() is None
            time.sleep(0.05)
        time.sleep(0.3)
        race.send_signal(signal.SIGINT)
        assert (race.wait(30), race.stderr.read()) == (130, "activation-lab: interrupted\n")
    assert not any(Path("/proc", pid).exists() for pid in helpers)
