import math

import numpy as np
import pytest
from PySide6.QtCore import Qt

from activation_lab.controller.documents.backups import _loss
from activation_lab.controller.store import Change
from activation_lab.controller.work import Origin
from activation_lab.core.nn.training import Training
from activation_lab.model.rewinding import rewound_to
from activation_lab.view.plots.marks import Line

LEFT = Qt.MouseButton.LeftButton
SETTINGS = {"dataset": "moons", "samples": 60, "hidden": (3, 4), "optimizer": "adam", "network.view": "over_time"}


@pytest.fixture
def ui(open_window, hands, qtbot):
    window = open_window(layer_activations=("tanh", "relu"), **SETTINGS)
    window.show_page("network")

    def train(epoch):
        window.trainer.play(epoch, math.inf)
        qtbot.waitUntil(lambda: not window.trainer.running, timeout=30_000)

    made = hands(window)
    made.train = train
    return made


def drag(qtbot, plot, *epochs):
    spots = [plot.position_of(epoch, sum(plot.y_range) / 2).toPoint() for epoch in epochs]
    qtbot.mousePress(plot.viewport(), LEFT, pos=spots[0])
    for spot in spots[1:]:
        qtbot.mouseMove(plot.viewport(), spot)
    qtbot.mouseRelease(plot.viewport(), LEFT, pos=spots[-1])


def test_the_curves_agree_with_backpropagation_written_out(ui):
    start = ui.window.store.lab
    ui.train(40)
    training, data = Training(start.config, start.data), start.data
    training.advance(17)
    one, two, out = start.config.architecture.unpack(training.snapshot().parameters)
    x = data.points(data.train).T
    a1 = np.tanh(one.weights @ x + one.bias[:, None])
    a2 = np.maximum(two.weights @ a1 + two.bias[:, None], 0)
    d3 = 1 / (1 + np.exp(-(out.weights @ a2 + out.bias[:, None]))) - data.targets[data.train]
    d2 = out.weights.T @ d3 * (a2 > 0)
    d1 = two.weights.T @ d2 * (1 - a1**2)
    expected = {
        "gradients": [np.sqrt(np.mean((d @ a.T / 30) ** 2)) for d, a in ((d1, x), (d2, a1), (d3, a2))],
        "saturated": [100 * np.mean(1 - a1**2 < 0.2), np.nan],
        "dead": [0, 100 * np.mean(~a2.any(axis=1))],
    }
    for name, values in expected.items():
        drawn = [mark.y[mark.x == 17][0] for mark in ui[f"time-{name}-plot"].marks if isinstance(mark, Line)]
        np.testing.assert_allclose(drawn, values)


def test_a_rewind_restores_the_settings_and_carries_on_like_an_unbroken_run(ui, qtbot):
    store, plot = ui.window.store, ui["time-loss-plot"]
    unbroken = Training(store.lab.config, store.lab.data)
    unbroken.advance(50)
    ui.train(30)
    store.edit({"learning_rate": 0.02})
    store.change(lambda lab: lab.with_leak(), "leak")
    ui.train(45)
    end = store.lab
    drag(qtbot, plot, 45, 10, 35)
    assert (store.lab.progress.epoch, store.lab.progress.marks) == (35, end.progress.marks)
    assert store.experiment.learning_rate == 0.02
    qtbot.keyClick(plot, Qt.Key.Key_End)
    assert store.lab.progress is end.progress and store.lab.config == end.config

    drag(qtbot, plot, 45, 30, 12)
    assert (store.lab.progress.epoch, store.lab.progress.marks, store.experiment.learning_rate) == (12, (), 0.1)
    assert store.experiment.layer_keys == ("tanh", "relu")
    ui.train(50)
    for name in ("parameters", "memory", "history"):
        np.testing.assert_array_equal(getattr(store.lab.progress, name), getattr(unbroken.snapshot(), name))
    assert [each.epoch for each in store.lab.progress.checkpoints] == list(range(51))
    assert store.lab.progress.rewound_from is None
    store.undo_stack.undo()
    assert store.lab.progress is end.progress and store.lab.config == end.config


def test_the_workbench_rewinds_too_and_that_pauses_training(ui, qtbot):
    ui.train(20)
    ui.window.show_page("workbench")
    ui.window.trainer.play()
    qtbot.keyClick(ui["loss-plot"], Qt.Key.Key_Home)
    assert not ui.window.trainer.running and ui.window.store.lab.progress.epoch == 0


def test_a_long_run_is_backed_up_once_and_a_file_can_be_trained_again(ui, qtbot):
    ui.train(120)
    store = ui.window.store
    end = store.lab
    first = rewound_to(end, 110)
    assert _loss(Change(end, Origin.of(end), first, "gesture"), False) == ("training", 120)
    assert _loss(Change(first, Origin(), rewound_to(first, 5), "gesture"), False) is None

    store.change(lambda lab: lab.with_progress(lab.progress.bare()), "as from a file")
    assert "No checkpoints before epoch 120" in ui["view-finding"].words.text()
    ui.click("train-again-button")
    qtbot.waitUntil(lambda: not ui.window.trainer.running, timeout=30_000)
    np.testing.assert_array_equal(store.lab.progress.parameters, end.progress.parameters)
    assert store.lab.progress.checkpoints[0].epoch == 0 and not ui["train-again-button"].isVisible()
