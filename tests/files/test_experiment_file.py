import errno
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.files import experiment_file

VERSION_1 = Path(__file__).with_name("fixtures") / "version-1.actlab"
"""Kept for good, and never written again: every release must open it."""


@pytest.mark.parametrize(
    "settings",
    [{}, {"optimizer": "adam", "l2": 0.01}, {"optimizer": "momentum", "formula": "x + sin(a*x)^2", "a": 0.5}],
    ids=["sgd", "adam", "formula"],
)
def test_ten_epochs_saved_and_ten_more_equal_twenty(tmp_path, settings):
    al.train(epochs=10, **settings).save(tmp_path / "run.actlab")
    resumed, unbroken = al.train(tmp_path / "run.actlab", epochs=10), al.train(epochs=20, **settings)
    assert resumed.summary() == unbroken.summary()
    np.testing.assert_array_equal(resumed.lab.progress.parameters, unbroken.lab.progress.parameters)
    np.testing.assert_array_equal(resumed.lab.progress.history, unbroken.lab.progress.history)


def test_the_version_1_file_opens_whole():
    stored, run = json.loads(VERSION_1.read_text(encoding="utf-8")), al.train(VERSION_1, epochs=0)
    experiment, progress = run.lab.experiment, run.lab.progress
    for key, value in stored["settings"].items():
        for name, inner in value.items() if key in ("compare", "softmax", "depth") else [("", value)]:
            found = experiment.value(f"{key}.{name}".strip("."))
            assert (list(found) if isinstance(found, tuple) else found) == inner, (key, name)
    assert progress.parameters.tolist() == stored["training"]["parameters"]
    assert progress.memory.tolist() == stored["training"]["memory"]
    assert run.history["train_loss"].tolist() == stored["training"]["history"]["train_loss"]
    assert experiment.table.points.T.tolist() == stored["table"]["columns"]
    assert (run.epochs, run.classes, progress.marks) == (10, ["cold", "mild", "warm"], ((5, "rate = 0.02"),))
    # The same rows must fall to training and to test, and be met in the same order.
    assert run.test_loss == pytest.approx(stored["training"]["history"]["test_loss"][-1], rel=1e-9)
    assert al.train(VERSION_1, epochs=10).test_loss == pytest.approx(1.07026873, rel=1e-7)


def altered(change):
    content = json.loads(VERSION_1.read_text(encoding="utf-8"))
    change(content)
    return json.dumps(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not an Activation Lab"),
        ('{"a": 1}', "not an Activation Lab"),
        (VERSION_1.read_text(encoding="utf-8")[:900], "damaged"),
        ('{"format": ' + "[" * 100_000, "damaged"),
        (altered(lambda file: file["settings"].update(dataset="cirle")), r"'circle'\?$"),
        (altered(lambda file: file.update(version=3)), "newer"),
        (altered(lambda file: file["training"]["parameters"].pop()), "parameters should hold"),
        (altered(lambda file: file["settings"].update(hidden=[10**9])), "1 to 256"),
        (altered(lambda file: file["settings"].update(data="other.csv")), "unknown field"),
        (altered(lambda file: file["settings"].update(formulas=["__import__('os')"])), "Unknown word"),
        (altered(lambda file: file["table"]["targets"].__setitem__(0, 7)), "positions"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, cause):
    (tmp_path / "bad.actlab").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=f"bad.actlab.*{cause}"):
        al.train(tmp_path / "bad.actlab")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.actlab").open("wb") as file:
        file.truncate(257 * 2**20)
    with pytest.raises(ValueError, match=r"huge\.actlab is over the limit"):
        al.train(tmp_path / "huge.actlab")


@given(st.data())
def test_any_one_value_replaced_gives_a_lab_or_a_refusal(data):
    content = node = json.loads(VERSION_1.read_text(encoding="utf-8"))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key]) or data.draw(st.integers(0, 5)) == 0:
            break
        node = node[key]
    node[key] = data.draw(st.sampled_from([None, -1, 0, 1e308, 10**30, "", "x", [], [[]], {}, True]))
    try:
        lab = experiment_file.decode("odd.actlab", json.dumps(content).encode())
    except al.InputError as error:
        assert "odd.actlab" in str(error)
    else:
        assert json.dumps(al.Run(lab).summary(), allow_nan=False)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "run.actlab"
    al.train(epochs=1).save(path)
    before = path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ValueError, match="no space left"):
        al.train(epochs=2).save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_kill_in_the_middle_of_saving_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "run.actlab"
    al.train(epochs=1).save(path)
    script = (
        "import os, sys, activation_lab as al; os.fsync = lambda _: os._exit(9); al.train(epochs=2).save(sys.argv[1])"
    )
    assert subprocess.call([sys.executable, "-c", script, path]) == 9
    assert al.train(path, epochs=0).epochs == 1


@pytest.mark.parametrize(("table", "settings"), [({"reach": 6}, {}), ({}, {"version_1_data": True})])
def test_a_table_of_one_row_trains_on_it_under_any_rules(table, settings):
    table = table | {"name": "t", "input_names": ["x"], "target_name": "y", "columns": [[1]], "targets": [2]}
    stored = {"format": "activation-lab", "version": 2, "settings": settings | {"dataset": "table"}, "table": table}
    assert experiment_file.decode("a.actlab", json.dumps(stored).encode()).data.train_count == 1


def test_a_million_lists_are_refused_before_they_are_read():
    content = b'{"format": "activation-lab", "version": 2, "settings": {"hidden": [' + b"[]," * 10**6 + b"[]]}}"
    with pytest.raises(ValueError, match="far too many lists"):
        experiment_file.decode("a.actlab", content)


def test_a_small_file_takes_little_memory_to_open(tmp_path):
    al.train(epochs=1).save(tmp_path / "small.actlab")
    tracemalloc.start()
    experiment_file.load(tmp_path / "small.actlab")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


@pytest.mark.parametrize(("samples", "slow"), [(100, False), (200_000, True)])
def test_a_small_file_can_be_slow_to_load(tmp_path, samples, slow):
    path = tmp_path / "digits.actlab"
    al.train(dataset="digits", samples=100, epochs=0).save(path)
    path.write_text(
        path.read_text(encoding="utf-8").replace('"samples": 100', f'"samples": {samples}'), encoding="utf-8"
    )
    assert experiment_file.is_slow_to_load(path) == slow
    assert not experiment_file.is_slow_to_load(tmp_path / "missing.actlab")
