"""No command loses work: by restarting, by writing over another kind of file, or by being interrupted."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

import activation_lab as al
from activation_lab.core.nn.training import Training
from activation_lab.files.csv_export import write_csv
from activation_lab.files.disk import write_atomically

TABLE = "a,b,kind\n" + "".join(f"{n / 7},{n % 5 / 3},{'xy'[n % 2]}\n" for n in range(20))
RACE = ("compare", "--seeds", "1", "--epochs", "1")


@pytest.fixture
def trained(tmp_path):
    al.train(epochs=20).save(tmp_path / "keep.actlab")
    return tmp_path / "keep.actlab"


def test_a_restart_is_said_and_replaces_its_source_only_when_told_to(command, trained):
    words, before = ("train", trained, "--optimizer", "adam", "--epochs", "2"), trained.read_bytes()
    assert "started again" in command(*words)[1]
    assert "20 epochs" in json.loads(command(*words, "--json")[1])["notes"][0]
    status, _, errors = command(*words, "--save", trained)
    assert (status, "--overwrite" in errors, trained.read_bytes()) == (2, True, before)
    assert command(*words, "--save", trained, "--overwrite")[0] == 0
    assert al.train(trained, epochs=0).epochs == 2


def test_carrying_on_needs_no_permission(command, trained):
    status, printed, _ = command("train", trained, "--learning-rate", "0.5", "--epochs", "2", "--save", trained)
    assert (status, "started again" in printed, al.train(trained, epochs=0).epochs) == (0, False, 22)


def test_the_api_guards_a_restart_too(trained):
    run = al.train(trained, activation="relu", epochs=1)
    with pytest.raises(al.InputError, match="overwrite"):
        run.save(trained)
    run.save(trained.with_name("other.actlab"))
    run.save(trained, overwrite=True)
    assert al.train(trained, epochs=0).epochs == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("keep.actlab", (*RACE, "--csv")),
        ("data.csv", (*RACE, "--csv")),
        ("data.csv", ("figure", "-o")),
        ("notes.txt", (*RACE, "--csv")),
        ("table.actlab", ("train", "--epochs", "1", "--save")),
    ],
)
def test_one_kind_of_file_is_never_written_over_another(command, trained, name, words):
    path = trained.with_name(name)
    if path != trained:
        path.write_text(TABLE)
    before = path.read_bytes()
    status, _, errors = command(*words, path)
    assert (status, name in errors, path.read_bytes()) == (2, True, before)


def test_a_command_may_replace_its_own_earlier_output(command, tmp_path):
    for _ in range(2):
        assert command(*RACE, "--csv", tmp_path / "race.csv")[0] == 0
        assert command("figure", "-o", tmp_path / "curve.csv")[0] == 0


def test_an_input_is_known_under_another_name(command, tmp_path):
    assert command("figure", "-o", tmp_path / "Curve.csv")[0] == 0
    os.link(tmp_path / "Curve.csv", tmp_path / "other.csv")
    status, _, errors = command("figure", tmp_path / "Curve.csv", "-o", tmp_path / "other.csv")
    assert (status, "being read" in errors) == (2, True)


def test_ctrl_c_saves_what_training_had_reached(command, tmp_path, monkeypatch):
    measure = Training._measure

    def press_at_epoch_7(self, epoch):
        if epoch == 7:
            signal.raise_signal(signal.SIGINT)
        return measure(self, epoch)

    monkeypatch.setattr(Training, "_measure", press_at_epoch_7)
    status, _, errors = command("train", "--epochs", "1000000", "--save", tmp_path / "run.actlab")
    monkeypatch.undo()
    assert (status, "epoch 7" in errors) == (130, True)
    assert al.train(tmp_path / "run.actlab", epochs=3).train_loss == al.train(epochs=10).train_loss


@pytest.mark.skipif(os.name == "nt", reason="a closed pipe is another error there")
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    words = [sys.executable, "-m", "activation_lab", "train", "--epochs", "1"]
    done = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


def test_piped_output_is_utf_8_whatever_the_system_prefers():
    words = [sys.executable, "-m", "activation_lab", "train", "--activation", "σ−"]
    done = subprocess.run(words, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "σ−".encode() in done.stderr


def test_a_draft_left_by_a_crash_is_cleared_at_the_next_save(tmp_path, monkeypatch):
    path, old, others = tmp_path / "a.actlab", tmp_path / ".0123456789ab.saving", tmp_path / ".notes.saving"
    with monkeypatch.context() as killed:
        killed.setattr("pathlib.Path.replace", lambda *_: None)
        killed.setattr("pathlib.Path.unlink", lambda *_, **__: None)
        write_atomically(path, b"{}")
    for each in (old, others):
        each.touch()
        os.utime(each, (0, time.time() - 3600))
    assert len(list(tmp_path.iterdir())) == 3
    write_atomically(path, b"{}")
    assert sorted(tmp_path.iterdir()) == [others, path]


def test_csv_starts_with_the_mark_by_which_excel_knows_utf_8(tmp_path):
    write_csv(tmp_path / "p.csv", ["p₁", "p₂"], [[1, 2]])
    assert (tmp_path / "p.csv").read_bytes().startswith("p₁".encode("utf-8-sig"))


def test_a_foreign_table_is_refused_before_the_race(command, tmp_path, monkeypatch):
    (tmp_path / "data.csv").write_text(TABLE)
    monkeypatch.setattr("activation_lab.cli.compare.run_plan", lambda *_: pytest.fail("The race was run."))
    assert command(*RACE, "--csv", tmp_path / "data.csv")[0] == 2


def test_a_figure_says_that_its_network_started_again(command, trained):
    curve = trained.with_name("curve.csv")
    assert "20 epochs" in command("figure", trained, "--optimizer", "adam", "-o", curve)[2]
    assert command("figure", trained, "--bias", "1", "-o", curve.with_stem("loss"))[2] == ""
    with pytest.warns(UserWarning, match="started again, without the 20 epochs"):
        al.figure(curve, trained, optimizer="adam")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("words", [("figure", "--page", "compare", "-o", "race.png"), ("self-test",)], ids=str)
def test_ctrl_c_inside_qts_event_loop_exits_130_and_leaves_nothing(words, tmp_path):
    script = """
import signal, sys
from PySide6.QtCore import QTimer
from activation_lab import app, cli

def pressed_at_the_first_event(make=app.application):
    made = make()
    QTimer.singleShot(0, lambda: signal.raise_signal(signal.SIGINT))
    return made

app.application = pressed_at_the_first_event
sys.exit(cli.main(sys.argv[1:]))
"""
    (folder := tmp_path / "empty").mkdir()
    environment = os.environ | {"TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-c", script, *words], cwd=folder, env=environment, capture_output=True)
    assert (done.returncode, done.stderr, list(folder.iterdir())) == (130, b"activation-lab: interrupted\n", [])


def test_ctrl_c_while_a_command_loads_is_no_traceback(command, monkeypatch):
    monkeypatch.setattr("activation_lab.cli.import_module", lambda name: signal.raise_signal(signal.SIGINT))
    assert command("train") == (130, "", "activation-lab: interrupted\n")
