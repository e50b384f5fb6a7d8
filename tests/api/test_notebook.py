"""What a notebook shows, and what an interrupt leaves."""

import base64
import io
import re
import signal
import subprocess
import sys
from contextlib import nullcontext
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

import activation_lab as al
from activation_lab.api import progress
from activation_lab.api.notebook import drawing
from activation_lab.api.notebook.drawing import drawing_process

HOSTILE = '<script>"$a$" & </td>'


@pytest.fixture(scope="module", autouse=True)
def no_process_is_left():
    yield
    drawing_process.close()


@pytest.fixture(scope="module")
def race():
    return al.compare(activations=["sigmoid", "tanh"], learning_rates=[1, 0.1], seeds=3, epochs=8, samples=60)


def shown(result):
    """Parsed strictly, so that text which became markup would fail here."""
    page = ElementTree.parse(io.StringIO(re.sub(r"(<img [^>]*)>", r"\1/>", result._repr_html_()))).getroot()
    pictures = [QImage.fromData(base64.b64decode(each.get("src").partition(",")[2])) for each in page.iter("img")]
    rows = [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]
    assert all(each.width() == 1760 for each in pictures)
    return SimpleNamespace(text="".join(page.itertext()), pictures=pictures, rows=rows)


def test_an_activation_shows_its_own_curves():
    usual, leakier = shown(al.activation("leaky_relu")), shown(al.activation("leaky_relu", alpha=0.5))
    assert "α = 0.5" in leakier.text and usual.pictures != leakier.pictures
    assert shown(al.activation("leaky_relu")).pictures == usual.pictures
    assert len(shown(al.formula("x if x < 1 else 1")).pictures) == 1


def test_a_run_shows_its_scores_and_notes_and_text_stays_text():
    x = np.linspace(-1, 1, 40)
    run = al.train(data={HOSTILE: np.ones(40), "x": x, "y": np.where(x > 0, HOSTILE, "b")}, target="y", epochs=3)
    page = shown(run)
    scores = dict(zip(*page.rows, strict=True))
    assert float(scores["Test loss"]) == pytest.approx(run.test_loss, rel=0.01) and len(page.pictures) == 1
    assert any(HOSTILE in note for note in run.notes) and all(note in page.text for note in run.notes)


@pytest.mark.parametrize(
    "settings",
    [
        {"dataset": "wave", "activation": "relu", "learning_rate": 10},
        {"dataset": "digits", "samples": 60},
        {"train_share": 1, "hidden": (), "epochs": 0},
        {"source": np.eye(12), "y": np.arange(24.0).reshape(12, 2), "norm": "batch", "gated": True},
    ],
)
def test_every_kind_of_run_is_drawn(settings):
    run = al.train(**{"epochs": 5} | settings)
    page = shown(run)
    assert len(page.pictures) == 1 and run.status in page.text and (run.trouble or "") in page.text


def test_a_column_with_several_values_in_a_cell_is_named():
    with pytest.raises(al.InputError, match="'place' needs one value"):
        al.train(data={"place": np.zeros((20, 2)), "y": np.arange(20) % 2}, target="y")


def test_a_comparison_is_a_list_that_shows_the_runs_it_holds(race):
    assert isinstance(race, list) and len(race) == 12 and race[:6] == list(race)[:6]
    whole, part = shown(race), shown(race[9:])
    assert [row[0] for row in whole.rows[1:]] == ["Sigmoid", "Tanh"] and "Best rate" in whole.rows[0]
    median = np.median([run.test_loss for run in race[9:]])
    assert float(dict(zip(*part.rows, strict=True))["Test loss"]) == pytest.approx(median, rel=0.05)
    assert part.pictures != shown(race[6:9]).pictures
    assert race[:7]._repr_html_() is None and race[:0]._repr_html_() is None
    reordered = race[:]
    reordered.sort(key=lambda run: (run.activation, run.test_loss))
    assert vars(shown(reordered)) == vars(whole)


def test_a_race_too_large_for_the_window_is_drawn():
    functions = [*al.ACTIVATIONS[:9], al.activation("leaky_relu", alpha=0.5)]
    page = shown(al.compare(activations=functions, shapes=[2, 3], seeds=1, epochs=1, samples=20))
    assert len(page.pictures) == 4 and len(page.rows) == 22


def test_deep_stacks_show_their_plots_and_sentence():
    stacks = al.depth(activations=["sigmoid", "relu"], layers=20, width=20, norm="none")
    assert isinstance(stacks, list) and len(shown(stacks).pictures) == 1
    assert "Sigmoid" in shown(stacks[0]).text and "ReLU" not in shown(stacks[0]).text


def test_the_drawing_process_is_kept_replaced_if_it_dies_and_ends_when_idle(race, monkeypatch):
    shown(race)
    first = drawing_process._child
    shown(race)
    assert drawing_process._child is first
    first.kill()
    first.wait()
    monkeypatch.setattr(drawing, "IDLE_SECONDS", 0)
    assert shown(race).pictures
    drawing_process._idle.join()
    assert drawing_process._child is None


def test_an_interrupted_picture_is_not_taken_for_the_next(race, monkeypatch):
    expected, child = shown(race).pictures, drawing_process._child
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("activation_lab.processes.request.read_messages", Mock(side_effect=KeyboardInterrupt))
        shown(al.activation("relu"))
    assert child.returncode is not None and shown(race).pictures == expected


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux supplies Qt’s libraries itself.")
def test_without_qts_libraries_the_reason_stands_in_for_the_plots(race, monkeypatch):
    code = (
        "from activation_lab.cli import main, system_libraries as s;"
        "s.NEEDED['offscreen']['libabsent.so'] = 'absent'; main(['draw'])"
    )
    drawing_process.close()
    monkeypatch.setattr("activation_lab.processes.request.own_command", lambda _: [sys.executable, "-c", code])
    page = shown(race)
    assert "lacks libabsent.so" in page.text and len(page.rows) == 3 and not page.pictures


def test_showing_loads_no_qt_here_and_a_script_prints_nothing():
    code = (
        "import sys, activation_lab as al; al.api.progress.QUIET_SECONDS_IN_A_NOTEBOOK = 0;"
        "assert '<img' in al.train(epochs=2)._repr_html_() and 'PySide6' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    "work", [lambda: al.train(epochs=2), lambda: al.compare(seeds=1, epochs=2), lambda: al.depth(layers=2)]
)
def test_only_long_work_shows_progress_and_the_bar_goes(work, monkeypatch):
    monkeypatch.setitem(sys.modules, "IPython", ipython := Mock())
    monkeypatch.setattr(progress, "QUIET_SECONDS_IN_A_NOTEBOOK", 1e6)
    work()
    ipython.display.display.assert_not_called()
    monkeypatch.setattr(progress, "QUIET_SECONDS_IN_A_NOTEBOOK", 0)
    work()
    ipython.display.display.assert_called_once()
    assert "<progress" in ipython.display.display.call_args.args[0]["text/html"]
    assert not any(ipython.display.display.return_value.update.call_args.args[0].values())


def test_interrupted_training_is_kept_and_carries_on_exactly(monkeypatch):
    def interrupt_halfway(share):
        if share >= 0.5:
            signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt, match="epoch 5"):
        patch.setattr(
            import_module("activation_lab.api.train"), "notebook_progress", lambda _: nullcontext(interrupt_halfway)
        )
        al.train(epochs=10, optimizer="adam")
    kept = al.interrupted_run()
    assert (kept.status, kept.epochs) == ("interrupted", 5)
    assert al.train(kept, epochs=5).test_loss == al.train(epochs=10, optimizer="adam").test_loss
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
