"""The worked examples, entered and stepped through in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from scipy.special import expit

import activation_lab as al
from activation_lab.core.text.numbers import read
from activation_lab.view.theme import LIGHT

KEY = Qt.Key


@pytest.fixture
def by_hand(open_window, hands):
    def opened(**options):
        window = open_window(**options, **{"network.view": "by_hand"})
        window.show_page("network")
        return window, hands(window), window.page.view

    return opened


def results(view):
    return {line.name: line.result for line in view.board.written.lines}


def every_step(qtbot, view):
    qtbot.keyClick(view.board, KEY.Key_Home)
    found = {}
    while view.board.written.title not in found:
        found[view.board.written.title] = results(view)
        qtbot.keyClick(view.board, KEY.Key_Right)
    return found


def test_mazurs_example_is_typed_stepped_applied_and_kept(qtbot, by_hand, tmp_path):
    window, ui, view = by_hand(optimizer="adam", norm="layer")
    ui.click("working-enter-button")
    ui["example-rows"].setPlainText("0,05 0,10 0,01 0,99")
    ui["example-weights-1"].setPlainText("(0.15, 0.20), (0.25, 0.30)")
    ui["example-weights-output"].setPlainText("0.40\t0.45\n0.50\t0.55")
    for name, text in {"bias-1": "0.35", "bias-output": "0.60", "rate-field": "0.5"}.items():
        ui[f"example-{name}"].setText(text)
    before = window.store.lab
    ui.click("example-use-button")
    assert ui["example-dialog"].isVisible() and window.store.lab is before
    ui["example-loss-choice"].setCurrentText("Half squared error")
    ui.click("example-use-button")
    ui.type("digits-field", "9")

    undo_steps = window.store.undo_stack.count()
    steps = every_step(qtbot, view)
    assert (steps["Forward: out₁"]["ŷ₁"], steps["Forward: out₂"]["ŷ₂"]) == ("0.75136507", "0.772928465")
    assert steps["The loss: half squared error"]["L"] == "0.298371109"
    assert steps["Backward: out₁"]["σ′(z)"] == "0.186815602"
    assert (steps["Update: h1.1"]["new w₁"], steps["Update: out₁"]["new w₁"]) == ("0.149780716", "0.35891648")

    def first_weight():
        return round(al.Run(window.store.lab).layers[0][0][0, 0], 9)

    ui.click("working-apply-button")
    assert (first_weight(), view.board.position) == (0.149780716, 0)
    assert window.store.undo_stack.count() == undo_steps + 2
    window.store.undo_stack.undo()
    assert (first_weight(), view.board.position) == (0.15, 14)
    window.store.undo_stack.redo()
    al.Run(window.store.lab).save(tmp_path / "a.actlab")
    assert al.train(tmp_path / "a.actlab", epochs=0).lab.config.start().parameters[0] == 0.15
    window.page.controllers.trainer.reset()
    assert first_weight() == 0.15


def test_the_xor_network(qtbot, by_hand):
    _, ui, view = by_hand()
    for name in ("working-enter-button", "example-xor-button", "example-use-button"):
        ui.click(name)
    for point, hidden in enumerate([("0", "0"), ("1", "0"), ("1", "0"), ("2", "1")], start=1):
        ui.type("point-field", str(point))
        steps = every_step(qtbot, view)
        assert (steps["Forward: h1.1"]["a"], steps["Forward: h1.2"]["a"]) == hidden
        assert steps["The loss: half squared error"]["L"] == "0"


def test_it_follows_the_map_and_a_linked_neurons_slider(by_hand):
    window, ui, view = by_hand(hidden=(8, 8), linked=(1, 6))
    point = window.store.lab.data.points()[17]
    window.page.training.map.row_clicked.emit(window.store.lab.plane.nearest_training_row(*point))
    ui.click("working-next-button")
    ui.type("bias-field", "1.25")
    z = al.Run(window.store.lab).layers[0][0][5] @ point + 1.25
    assert (view.board.written.title, ui["point-field"].text()) == ("Forward: h1.6", "18")
    assert [read(results(view)[name]) for name in "za"] == pytest.approx([z, expit(z)], rel=1e-3)


def test_a_click_on_a_neuron_goes_to_its_step_and_the_figure_holds_the_weights(qtbot, by_hand, tmp_path):
    _, _, view = by_hand(weights=[([[0.71, -0.32], [0.13, 0.94]], 0), ([[-1.55, 2.66]], 0)])
    qtbot.mouseClick(view.board, Qt.MouseButton.LeftButton, pos=view.board.sketch.boxes[1, 1].center().toPoint())
    assert view.board.written.title == "Forward: h1.2"
    drawing = QSvgGenerator()
    drawing.setFileName(str(tmp_path / "a.svg"))
    with QPainter(drawing) as painter:
        view.board.figure_part().paint(painter, QRectF(0, 0, 800, 500), LIGHT)
    text = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(f">{weight}<" in text for weight in ("0.71", "−0.32", "0.13", "0.94", "−1.55", "2.66"))
    assert view.board.written.lines[0].numbers in text


def test_an_update_that_is_not_finite_is_refused(by_hand):
    window, ui, _ = by_hand(formula="ln(x - 1000)")
    ui.click("working-apply-button")
    assert np.isfinite(window.store.lab.progress.parameters).all()
    assert window.store.undo_stack.count() == 0


def test_a_correction_to_given_weights_survives_starting_over(by_hand):
    window, ui, _ = by_hand(weights=[([[0.5, 0.25]], 0)])
    ui.click("working-weights-button")
    model = ui["by-hand-table"].model()
    model.setData(model.index(1, 1), "0,75")
    window.page.controllers.trainer.reset()
    assert window.store.lab.progress.parameters.tolist() == [0.5, 0.75, 0]
