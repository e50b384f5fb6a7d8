from dataclasses import astuple

import numpy as np
import pytest
from PySide6.QtCore import Qt
from scipy import special

import activation_lab as al
from activation_lab.model.tasks import TASKS
from activation_lab.view.plots.marks import Bars
from activation_lab.view.theme import series_colour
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
    assert "0.659" in ui["softmax-steps-plot"].sentence()


def test_logits_from_the_network_give_its_probabilities(window, ui):
    run = al.train(dataset="three_blobs", epochs=3)
    window.store.change(lambda _: run.lab, "train")
    ui.click("softmax-network-button")
    ui.click("next-point-button")
    np.testing.assert_allclose(heights(ui, "softmax-bars"), run.probabilities(run.lab.data.points()[1])[0])


@pytest.mark.parametrize("task", TASKS)
def test_each_tasks_example_learns_and_its_wrong_choice_does_not(window, ui, task):
    def run_after(button):
        window.show_page("softmax")
        ui.click("softmax-chooser-button")
        ui.click(f"task-{task.replace('_', '-')}-button")
        ui.click(button)
        assert window.page_key == "workbench"
        return al.train(epochs=400, **al.Run(window.store.lab).settings)

    def error(run):
        """Not the loss: a wrong choice may bring another kind of loss, whose numbers do not compare."""
        return run.test_rmse if run.test_accuracy is None else 1 - run.test_accuracy

    right = error(run_after("example-button"))
    assert right < (0.15 if task in ("regression", "bounded") else 0.05)
    if TASKS[task].mistaken:
        wrong = run_after("mistake-button")
        assert error(wrong) > max(4 * right, 0.2)
        if task == "multi_label":
            said = wrong.probabilities(np.random.default_rng(0).uniform(-6, 6, (500, 2))) > 0.5
            assert (said.sum(axis=1) == 1).all()


def test_undefined_logits_are_refused_in_words(open_window, hands):
    window = open_window(formula="ln(x - 1000)", **{"softmax.view": "network"})
    window.show_page("softmax")
    hands(window).click("next-point-button")
    assert window.store.experiment.softmax.logits == (2, 1, 0.1)
    assert any("logits for that point are undefined" in each.text() for each in window.findChildren(ErrorLine))


def test_each_plot_puts_each_class_in_its_own_place_and_colour(window, ui):
    z = np.array([-1.0, 3.0, 0.5])
    window.store.edit({"softmax.logits": z.tolist(), "softmax.varied": 3, "softmax.true_class": 2})
    p = special.softmax(z)
    for name, values in {"softmax-bars": p, "sigmoid-bars": special.expit(z), "cross-entropy": p - [0, 1, 0]}.items():
        bars = [astuple(mark) for mark in ui[f"{name}-plot"].marks if isinstance(mark, Bars)]
        assert [(left[0] + right[0]) / 2 for left, right, *_ in bars] == pytest.approx([1, 2, 3])
        assert [bar[2][0] for bar in bars] == pytest.approx(values)
        assert [bar[3] for bar in bars] == [series_colour(index) for index in range(3)]
        assert [bar[4] < 1 for bar in bars] == [name == "sigmoid-bars", False, False]
    np.testing.assert_allclose(ui["jacobian-plot"].marks[0].values, np.diag(p) - np.outer(p, p))
    for index, line in enumerate(ui["softmax-curves-plot"].marks[1:4]):
        np.testing.assert_allclose(line.y, [special.softmax([-1, 3, x])[index] for x in line.x])
        assert line.colour == series_colour(index)
    assert f"2, 3, {np.exp(3):.4g}, {p[1]:.3f}" in ui["softmax-steps-plot"].sentence()


def test_a_tall_gradient_bar_is_not_labelled_0_at_a_high_temperature(window, ui):
    window.store.edit({"softmax.temperature": 1e5})
    labels = ui["cross-entropy-plot"].marks[-1]
    np.testing.assert_allclose(labels.heights.round(labels.decimals), np.array([-2, 1, 1]) / 3e5, rtol=0.01)


def test_the_sliders_are_said_to_hold_a_points_logits_only_while_they_do(window, ui):
    ui.click("softmax-network-button")
    ui.click("next-point-button")
    assert "ringed point" in window.page.network.words.text()
    window.store.change(lambda lab: lab.with_parameters(2 * lab.progress.parameters), "edit")
    assert window.page.network.words.text().startswith("Click a point")


@pytest.mark.parametrize(
    ("task", "function"), [("multi_label", special.expit), ("regression", np.positive), ("bounded", np.tanh)]
)
def test_the_chooser_plots_the_output_function_that_it_names(window, ui, task, function):
    window.store.edit({"softmax.view": "chooser", "softmax.task": task})
    line = ui["output-function-plot"].marks[0]
    np.testing.assert_allclose(line.y, function(line.x))
    assert window.page.chooser.names[0].text().startswith(line.name)


def test_each_wrong_choice_fails_in_the_way_that_is_said():
    def trained(task):
        return al.train(epochs=20, **(TASKS[task].example | TASKS[task].mistaken))

    points = np.random.default_rng(0).uniform(-3, 3, (50, 2))
    log_odds, plane = special.logit(trained("two_classes").probabilities(points)[:, 1]), np.c_[points, np.ones(50)]
    np.testing.assert_allclose(plane @ np.linalg.lstsq(plane, log_odds)[0], log_odds, atol=1e-9)
    np.testing.assert_allclose(trained("regression").predict(points[:, 0]), 1)
    bounded = trained("bounded")
    assert bounded.predict(points[:, 0]).min() >= 0 and -1 <= bounded.lab.data.targets.min() < -0.5


def test_from_the_network_starts_with_the_network_s_own_logits(window, ui):
    ui.click("softmax-network-button")
    lab = window.store.lab
    hidden, output = lab.config.architecture.unpack(lab.progress.parameters)
    z = output.weights @ special.expit(hidden.weights @ lab.data.points()[0] + hidden.bias) + output.bias
    np.testing.assert_allclose(heights(ui, "softmax-bars"), special.softmax([0, *z]), atol=1e-3)
    ui.click("logits-raise-button")
    assert "need not be this network’s" in window.page.network.words.text()


def test_the_example_buttons_say_what_they_set(ui):
    ui.click("softmax-chooser-button")
    assert "Activation to ReLU" in ui["example-button"].accessibleDescription()
    assert "Activation to Linear" in ui["mistake-button"].accessibleDescription()
