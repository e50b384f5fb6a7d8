import numpy as np
import pytest
from PySide6.QtCore import Qt

import activation_lab as al
from activation_lab.core.text.numbers import read
from activation_lab.view.training.scores import Scores


def test_training_pauses_at_the_epoch_asked_for_and_then_goes_on(qtbot, window, hands):
    ui = hands(window)
    window.trainer.set_speed("Full speed")
    ui.type("train-to-field", "7")
    ui.click("train-button")
    qtbot.waitUntil(lambda: not window.trainer.running, timeout=30_000)
    assert ui["epoch-label"].text() == "epoch 7"
    ui.type("train-to-field", "2.5")
    assert (window.trainer.last_epoch, ui["train-to-field"].text()) == (7, "7")
    ui.click("train-button")
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch > 7, timeout=30_000)


def test_the_rmse_is_in_the_units_of_the_target_on_the_map(open_window, hands):
    x = np.random.default_rng(0).uniform(-1, 1, (40, 2))
    y = np.column_stack([1000 * x[:, 0] + 5000, x[:, 1] / 10])
    run = al.train(x, y, epochs=3, train_share=1)
    window = open_window()
    window.store.change(lambda _: run.lab, "train")
    expected = np.sqrt(np.square(run.predict(x) - y).mean(axis=0))
    for target in (0, 1):
        hands(window)["map-output-choice"].setCurrentIndex(target)
        assert window.store.experiment.map_output == target + 1
        shown = window.findChild(Scores).metrics["rmse"]
        assert (shown.name.text(), read(shown.value.text())) == (
            "Train RMSE",
            pytest.approx(expected[target], rel=6e-3),
        )


def test_the_confusion_view_counts_the_right_answers(open_window, hands):
    run = al.train(dataset="three_blobs", noise=0.5, epochs=2)
    window = open_window()
    window.store.change(lambda _: run.lab, "train")
    window.show_page("network")
    hands(window).click("confusion-tab")
    words = window.page.view.finding.words.text()
    assert words.startswith(f"{round(run.test_accuracy * 250)} of 250 test points right.")
    window.store.edit({"dataset": "wave"})
    assert hands(window)["view-set-up-button"].isVisible()


def test_a_neuron_pointed_at_anywhere_is_marked_on_the_diagram_and_the_map(window, hands):
    window.show_page("network")
    diagram, decisions = hands(window)["network-diagram"], hands(window)["boundary-plot"]
    window.centralWidget().repaint()
    before = diagram.grab().toImage()
    window.controllers.selected.point_at((1, 2))
    assert any(getattr(mark, "text", "").startswith("h1.3") for mark in decisions.marks)
    assert diagram.grab().toImage() != before


def test_the_network_page_has_the_linked_neurons_sliders(qtbot, window, hands):
    window.show_page("network")
    ui = hands(window)
    assert not ui["bias-field"].isVisible()
    diagram = ui["network-diagram"]
    qtbot.mouseClick(diagram, Qt.MouseButton.LeftButton, pos=diagram.parts.tile_of(1, 1).center().toPoint())
    ui.type("bias-field", "-2.5")
    assert al.Run(window.store.lab).layers[0][1][1] == -2.5


def test_a_view_that_draws_the_fit_itself_takes_the_maps_place(open_window):
    window = open_window(dataset="wave", **{"network.view": "pieces"})
    window.show_page("network")
    assert "map" not in window.page.choice.shown
    window.store.edit({"dataset": "circle"})
    assert "map" in window.page.choice.shown
