import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import activation_lab as al
from activation_lab.controller.training.network_edits import set_parameter
from activation_lab.core.nn.architecture import Link
from activation_lab.view.training.train_panel import TrainPanel


@pytest.fixture
def train_to(qtbot):
    def train(window, epoch):
        window.trainer.set_speed("Full speed")
        window.trainer.play(epoch)
        qtbot.waitUntil(lambda: not window.trainer.running, timeout=30_000)
        return window.store.lab.progress

    return train


def wait_for_epoch(qtbot, window, epoch):
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch >= epoch, timeout=30_000)


def test_the_window_gives_the_numbers_of_the_api_however_it_is_paused_and_stepped(qtbot, open_window, train_to):
    window = open_window(optimizer="adam", activation="tanh")
    for _ in range(3):
        window.trainer.step()
    wait_for_epoch(qtbot, window, 3)
    window.trainer.play()
    wait_for_epoch(qtbot, window, 6)
    window.trainer.pause()
    progress = train_to(window, window.store.lab.progress.epoch + 150)
    expected = al.train(optimizer="adam", activation="tanh", epochs=progress.epoch).lab.progress
    np.testing.assert_array_equal(progress.parameters, expected.parameters)
    np.testing.assert_array_equal(progress.history, expected.history)


def test_reset_replays_the_same_start_and_new_start_does_not(window, train_to):
    first = train_to(window, 10).parameters
    window.trainer.reset()
    assert window.store.lab.progress.epoch == 0
    np.testing.assert_array_equal(train_to(window, 10).parameters, first)
    window.trainer.new_start()
    assert not np.array_equal(train_to(window, 10).parameters, first)


def test_undoing_a_restart_brings_the_trained_network_back(window, train_to):
    sigmoid = train_to(window, 20)
    window.store.edit({"activation": "relu"})
    relu = train_to(window, 7)
    window.store.undo_stack.undo()
    assert (window.store.experiment.activation, window.store.lab.progress) == ("sigmoid", sigmoid)
    window.store.undo_stack.redo()
    assert (window.store.experiment.activation, window.store.lab.progress) == ("relu", relu)


def test_undoing_a_live_change_keeps_the_training_done_since(window, train_to):
    window.store.edit({"learning_rate": 0.3})
    train_to(window, 20)
    window.store.undo_stack.undo()
    assert (window.store.experiment.learning_rate, window.store.lab.progress.epoch) == (0.1, 20)


def test_alpha_changes_the_running_network(qtbot, open_window, train_to):
    window = open_window(activation="leaky_relu")
    window.trainer.play()
    wait_for_epoch(qtbot, window, 3)
    window.store.edit({"parameters.leaky_relu": 0.5})
    edited = window.store.lab
    assert window.trainer.running
    wait_for_epoch(qtbot, window, edited.progress.epoch + 3)
    window.trainer.pause()
    progress = window.store.lab.progress
    expected = al.api.train.train_lab(edited, progress.epoch - edited.progress.epoch)
    np.testing.assert_array_equal(progress.parameters, expected.lab.progress.parameters)
    assert progress.marks == ((edited.progress.epoch, "α = 0.5"),)


def test_a_stale_snapshot_never_overwrites_an_edit(qtbot, open_window):
    # Training never moves a step network's hidden weights, so only a stale snapshot could change one.
    window = open_window(activation="step")
    store, seen = window.store, []
    window.trainer.set_speed("Full speed")
    window.trainer.play()
    wait_for_epoch(qtbot, window, 1)
    # Without this the store would take in waiting snapshots before each edit, and none would be stale.
    store.about_to_change.disconnect(window.trainer.worker.collect)
    store.progressed.connect(lambda: seen.append(store.lab.progress.parameters[0]))
    for value in range(8):
        window.trainer.worker._say_ready()
        window.trainer.worker._process.waitForBytesWritten(0)
        set_parameter(store, Link(0, 0, 0), value)
        seen.clear()
        qtbot.waitUntil(lambda: bool(seen), timeout=30_000)
        assert set(seen) == {value}


def test_if_the_worker_dies_training_says_so_and_carries_on(qtbot, window):
    window.trainer.play()
    wait_for_epoch(qtbot, window, 3)
    os.kill(window.trainer.worker.process_id, signal.SIGTERM)
    qtbot.waitUntil(lambda: "carried on" in window.page.findChild(TrainPanel).trouble.words.text(), timeout=30_000)
    wait_for_epoch(qtbot, window, window.store.lab.progress.epoch + 3)
    window.trainer.pause()
    progress = window.store.lab.progress
    np.testing.assert_array_equal(progress.history, al.train(epochs=progress.epoch).lab.progress.history)


def test_a_diverging_run_stops_and_says_why(open_window, train_to):
    window = open_window(learning_rate=1, l2=10)
    progress = train_to(window, 10_000)
    assert progress.diverged
    assert np.isfinite(progress.history).all()
    assert "diverged" in window.page.findChild(TrainPanel).trouble.words.text()
    assert not window.grab().isNull()


def test_a_large_network_is_measured_by_the_worker(qtbot, open_window):
    window = open_window(hidden=[64] * 4, samples=5000)
    assert window.store.metrics is None
    qtbot.waitUntil(lambda: window.store.metrics is not None, timeout=30_000)
    assert window.store.metrics.test_loss == pytest.approx(al.train(hidden=[64] * 4, samples=5000, epochs=0).test_loss)


SCRIPT = """
import os, sys
from PySide6.QtWidgets import QApplication
from activation_lab import app, cli

def build_and_train(lab, build=app.build_window):
    window = build(lab)
    def end():
        print(window.trainer.worker.process_id, flush=True)
        window.close() if sys.argv[1] == "close" else os._exit(0)
    window.store.progressed.connect(end)
    window.first_painted.connect(window.trainer.play)
    return window

app.build_window = build_and_train
sys.exit(cli.main([]))
"""


@pytest.mark.parametrize("ending", ["close", "crash"])
def test_ending_mid_training_exits_0_and_leaves_no_process(ending):
    # The worker shares the app's standard error, so that pipe reaches its end only when both have gone.
    done = subprocess.run([sys.executable, "-c", SCRIPT, ending], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0
    assert int(done.stdout.split()[0]) > 0
    assert "Traceback" not in done.stderr
