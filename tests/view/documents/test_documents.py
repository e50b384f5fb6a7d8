import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

import activation_lab as al
from activation_lab.controller.training.network_edits import set_parameter
from activation_lab.core.nn.architecture import Link
from activation_lab.view.documents.commands import FileCommands

LEFT = Qt.MouseButton.LeftButton
CELLS = (
    "p\tq\tr\tkind\n"
    + "".join(f"{n % 3 * 5}.{n}\t{n % 4}\t{n % 5}\t{'abc'[n % 3]}\n" for n in range(60))
    + "\t1\t1\ta\n"
)


@pytest.fixture
def files(window):
    return window.findChild(FileCommands)


@pytest.fixture
def ui(window, hands):
    return hands(window)


def train(qtbot, window, epochs):
    window.trainer.set_speed("Full speed")
    window.trainer.play(epochs)
    qtbot.waitUntil(lambda: not window.trainer.running, timeout=30_000)


def use_table(qtbot, ui):
    qtbot.waitUntil(lambda: ui["table-use-button"].isEnabled(), timeout=30_000)
    ui.click("table-use-button")
    qtbot.waitUntil(lambda: not ui["table-dialog"].isVisible(), timeout=30_000)


def drop(window, content):
    held = Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(9, 9), *held))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *held))


def test_pasted_cells_are_previewed_and_then_trained_on(qtbot, window, files, ui):
    QApplication.clipboard().setText(CELLS)
    files.paste()
    dialog = ui["table-dialog"]
    qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
    assert dialog.summary.text().startswith("60 rows used, 1 skipped; 3 inputs; 3 classes")
    assert "missing value in p: row 62" in dialog.notes.text()
    use_table(qtbot, ui)
    train(qtbot, window, 200)
    assert window.store.metrics.test_accuracy == 1
    assert (ui["boundary-plot"].x_axis.caption, ui["boundary-plot"].y_axis.caption) == ("p", "q")
    window.show_page("network")
    ui.click("confusion-tab")
    counts = ui["confusion-plot"].marks[0].counts
    assert np.trace(counts) == counts.sum() == 30


def test_a_dropped_table_takes_the_chosen_columns(qtbot, window, ui, tmp_path):
    (tmp_path / "t.tsv").write_text(CELLS)
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(tmp_path / "t.tsv"))])
    drop(window, content)
    qtbot.waitUntil(lambda: ui["table-use-button"].isEnabled(), timeout=30_000)
    ui["table-target-choice"].setCurrentText("p")
    qtbot.waitUntil(lambda: ui["table-use-button"].isEnabled(), timeout=30_000)
    ui["table-inputs-list"].item(1).setCheckState(Qt.CheckState.Unchecked)
    use_table(qtbot, ui)
    table = window.store.lab.data.table
    assert (table.target_name, table.input_names, table.classes) == ("p", ("r",), ())


def test_a_pasted_link_opens_and_says_what_differs(window, files):
    QApplication.clipboard().setText("https://playground.tensorflow.org/#dataset=xor&networkShape=3,3")
    files.paste()
    assert (window.store.experiment.dataset, window.store.experiment.hidden) == ("xor", (3, 3))
    assert "not the same ones" in files.notice.text


def test_points_are_painted_and_erased_and_the_network_keeps_its_weights(qtbot, window, ui):
    train(qtbot, window, 3)
    weights = window.store.lab.progress.parameters
    ui["dataset-choice"].setCurrentText("Paint points")
    corner = ui["boundary-plot"].position_of(5.3, 5.3).toPoint()
    qtbot.mouseClick(ui["paint-pad"], LEFT, pos=corner)
    points = window.store.lab.data.table.points
    assert len(points) == 501 and np.allclose(points[-1], 5.3, atol=0.1)
    np.testing.assert_array_equal(window.store.lab.progress.parameters, weights)
    qtbot.mouseClick(ui["paint-pad"], Qt.MouseButton.RightButton, pos=corner)
    np.testing.assert_array_equal(window.store.lab.data.table.points, points[:-1])


def test_saving_clears_the_marker_and_training_resumes_exactly(qtbot, open_window, window, files, ui, tmp_path):
    train(qtbot, window, 10)
    assert window.isWindowModified()
    files.save()
    ui.name_file(tmp_path / "R&D")
    assert not window.isWindowModified() and window.windowTitle().startswith("R&D.actlab")
    other = open_window()
    recent = other.findChild(FileCommands).recent
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    train(qtbot, other, 20)
    np.testing.assert_array_equal(other.store.lab.progress.history, al.train(epochs=20).lab.progress.history)


@pytest.mark.parametrize(("answer", "epoch"), [("Cancel", 4), ("Discard", 0)])
def test_replacing_unsaved_training_asks_first(qtbot, window, files, ui, answer, epoch):
    train(qtbot, window, 4)
    files.new()
    ui["unsaved-dialog"].button(getattr(QMessageBox.StandardButton, answer)).click()
    assert window.store.lab.progress.epoch == epoch


def test_a_damaged_file_is_refused_by_name_and_changes_nothing(window, files, tmp_path):
    (tmp_path / "bad.actlab").write_text('{"format": "activation-lab", "ver')
    before = window.store.lab
    files.open(tmp_path / "bad.actlab")
    assert files.notice.text.startswith("bad.actlab is damaged")
    assert window.store.lab is before and files.document.origin.path is None


def test_the_question_names_what_is_unsaved_and_is_not_asked_about_what_the_file_holds(
    qtbot, window, files, ui, tmp_path
):
    train(qtbot, window, 4)
    files.document.save(tmp_path / "kept.actlab")
    window.store.edit({"bias": 2, "formulas": ["x^3"]})
    files.new()
    assert ui["unsaved-dialog"].text() == "This work is not saved: 1 formula.\nSave over “kept.actlab” first?"
    ui["unsaved-dialog"].reject()
    window.store.edit({"formulas": [], "dataset": "xor"})
    files.new()
    assert (window.store.experiment.dataset, al.train(tmp_path / "kept.actlab", epochs=0).epochs) == ("circle", 4)


def test_weights_typed_before_training_count_as_work(window, files):
    set_parameter(window.store, Link(0, 0, 0), "0.15")
    assert list(files.document.unsaved) == ["network"]


def test_other_work_puts_the_brush_down(window, files, ui):
    window.findChild(QAction, "paint-action").trigger()
    assert ui["paint-pad"].isVisible()
    files.new()
    assert (ui["paint-pad"].isVisible(), ui["dataset-choice"].isVisible()) == (False, True)
