import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy import special

import activation_lab as al
from activation_lab.model.tasks import TASKS
from activation_lab.view.widgets.messages import ErrorLine


@pytest.fixture
def ui(window, hands):
    window.show_page("softmax")
    return hands(window)


def heights(ui, name):
    return ui[f"{name}-plot"].marks[0].y


def test_the_bars_follow_the_logits_and_the_temperature(qtbot, ui):
    np.testing.assert_allclose(heights(ui, "softmax-bars"), special.softmax([2, 1, 0.1]))
    qtbot.keyClick(ui["logit-2-slider"], Qt.Key.Key_PageUp)
    ui.click("logits-add-button")
    ui.type("softmax-temperature-field", "0,5")
    np.testing.assert_allclose(heights(ui, "softmax-bars"), special.softmax([4, 4, 0.2, 0]))
    np.testing.assert_allclose(heights(ui, "sigmoid-bars"), special.expit([4, 4, 0.2, 0]))
    np.testing.assert_allclose(heights(ui, "cross-entropy"), 2 * (special.softmax([4, 4, 0.2, 0]) - [1, 0, 0, 0]))


@pytest.mark.parametrize("button", ["logits-raise-button", "logits-lower-button"])
def test_a_shift_of_a_thousand_changes_no_share(ui, button):
    ui.click(button)
    np.testing.assert_allclose(heights(ui, "softmax-bars"), special.softmax([2, 1, 0.1]))
    assert "0.659" in ui["softmax-steps-plot"].accessibleDescription()


def test_logits_from_the_network_give_its_probabilities(window, ui):
    run = al.train(dataset="three_blobs", epochs=3)
    window.store.change(lambda _: run.lab, "train")
    ui.click("softmax-network-button")
    ui.click("next-point-button")
    np.testing.assert_allclose(heights(ui, "softmax-bars"), run.probabilities(run.lab.data.points()[0])[0])


@pytest.mark.parametrize("task", [key for key, each in TASKS.items() if each.example])
def test_each_tasks_example_learns_and_its_wrong_choice_does_not(window, ui, task):
    def loss_after(button):
        window.show_page("softmax")
        ui.click("softmax-chooser-button")
        ui.click(f"task-{task.replace('_', '-')}-button")
        ui.click(button)
        assert window.page_key == "workbench"
        settings = al.Run(window.store.lab).settings
        return al.train(epochs=400, **settings).test_loss

    right = loss_after("example-button")
    assert right < 0.05
    assert not TASKS[task].mistaken or loss_after("mistake-button") > 2 * right


def test_undefined_logits_are_refused_in_words(open_window, hands):
    window = open_window(formula="ln(x - 1000)", **{"softmax.view": "network"})
    window.show_page("softmax")
    hands(window).click("next-point-button")
    assert window.store.experiment.softmax.logits == (2, 1, 0.1)
    assert any("logits for that point are undefined" in each.text() for each in window.findChildren(ErrorLine))
