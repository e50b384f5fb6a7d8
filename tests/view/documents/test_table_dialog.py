"""The preview asks where a table could be read in two ways."""

import sys

import pytest
from PySide6.QtCore import Qt

import activation_lab as al
from activation_lab import app
from activation_lab.cli import main
from activation_lab.controller.documents.document import Document
from activation_lab.controller.documents.file_jobs import Pasted
from activation_lab.view.documents.table_dialog import TableDialog

CELLS = "ripe,colour,width,depth\n" + "".join(f"{n % 2},{'rgb'[n % 3]},{n}.5,{n * n}.5\n" for n in range(12))


@pytest.fixture
def launch(qtbot, monkeypatch, hands):
    def launch(*words):
        opened = []

        def run_window(lesson=None, **arguments):
            opened.append(app.open_window(**arguments))
            return 0

        monkeypatch.setattr(app, "run_window", run_window)
        monkeypatch.setattr("activation_lab.cli.window.require_qt", lambda display: None)
        assert main(list(map(str, words))) == 0
        qtbot.addWidget(opened[0])
        opened[0].show()
        return opened[0], hands(opened[0])

    return launch


def test_a_table_named_at_launch_is_asked_about(qtbot, launch, tmp_path):
    (tmp_path / "t.csv").write_text(CELLS)
    window, ui = launch(tmp_path / "t.csv", "--activation", "relu", "--scaling", "raw")
    qtbot.waitUntil(lambda: bool(window.findChildren(object, "table-dialog")))
    dialog = ui["table-dialog"]
    qtbot.waitUntil(dialog.target.isEnabled, timeout=30_000)
    assert (dialog.target.currentIndex(), dialog.use.isEnabled()) == (-1, False)
    assert dialog.notes.text() == "It could be ripe, colour or depth."

    for present, first in ((False, "column 1"), (True, "ripe")):
        qtbot.keyClick(dialog.header, Qt.Key.Key_Space)
        qtbot.waitUntil(dialog.target.isEnabled, timeout=30_000)
        assert (dialog.header.isChecked(), dialog.target.itemText(0)) == (present, first)

    dialog.target.setCurrentText("ripe")
    qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
    dialog.inputs.item(1).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
    ui.click("table-use-button")
    qtbot.waitUntil(lambda: not dialog.isVisible(), timeout=30_000)
    experiment = window.store.experiment
    assert experiment.table.input_names == ("colour = b", "colour = g", "colour = r", "width", "depth")
    assert (experiment.table.target_name, experiment.activation, experiment.scaling) == ("ripe", "relu", "raw")


@pytest.mark.parametrize(
    ("stream", "options"), [(None, []), (sys.__stderr__, ["--no-console"])], ids=["none", "unread"]
)
def test_with_no_console_the_window_says_why_a_file_did_not_open(launch, monkeypatch, stream, options):
    monkeypatch.setattr(sys, "__stderr__", stream)
    window, _ = launch(*options, "marks.xlsx")
    assert "marks.xlsx is a workbook" in window.files.notice.text


def test_a_second_target_is_added_and_dropped(qtbot, window):
    dialog = TableDialog(window, window.findChild(Document))
    dialog.read(Pasted("a,p,q\n0.5,1,0\n1.5,0,0\n2.5,1,1\n3.5,0,1"), {"target": "q"})

    def summary_after(choice):
        qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
        dialog.more_targets.setCurrentText(choice)
        dialog.more_targets.activated.emit(dialog.more_targets.currentIndex())
        qtbot.waitUntil(dialog.use.isEnabled, timeout=30_000)
        return dialog.summary.text()

    assert summary_after("p").endswith("1 input; 2 labels: q, p.")
    assert summary_after("Drop p").endswith("2 inputs; 2 classes: 0, 1.")
    summary_after("p")
    dialog.use.click()
    qtbot.waitUntil(lambda: not dialog.isVisible(), timeout=30_000)
    assert window.store.lab.data.table.targets.tolist() == [[0, 1], [0, 0], [1, 1], [1, 0]]


def test_settings_that_restart_a_saved_run_are_said_and_part_it_from_its_file(launch, tmp_path):
    al.train(epochs=20).save(path := tmp_path / "keep.actlab")
    window, _ = launch(path, "--optimizer", "adam")
    assert "started again, without the 20 epochs in keep.actlab" in window.files.notice.text
    assert (window.store.lab.progress.epoch, window.store.work.origin.path) == (0, None)
