import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QAction

import activation_lab as al
from activation_lab.controller.documents import backups
from activation_lab.controller.documents.document import remember, usual_folder
from activation_lab.controller.documents.kept_work import describe, recoverable, sessions_folder
from activation_lab.controller.training.brush import Brush
from activation_lab.controller.work import Origin
from activation_lab.core.data.table import Table
from activation_lab.files import experiment_file, session_file
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.files.sources import open_lab, switch_to
from activation_lab.model.rewinding import rewound_to

TABLE = Table("pots", np.arange(40.0).reshape(20, 2), np.arange(20.0) % 2, ("p", "q"), "kind", ("a", "b"))


def train(window, epochs):
    progress = window.store.lab.progress
    window.store.advance(replace(progress, epoch=epochs, history=progress.history.copy()), None)


def kept_labs():
    return [session_file.read_session(kept.folder)[1] for kept in recoverable()]


def leave_session(name, **settings):
    """As a window that crashed does."""
    lab, folder = open_lab(None, settings), sessions_folder() / name
    folder.mkdir(parents=True)
    session_file.write_state(folder, describe(lab, Origin(), "workbench"), lab.experiment, lab.progress, None, False)
    return folder


def test_undo_in_or_after_a_lesson_never_parts_work_from_its_file(launch, tmp_path):
    window, paths = launch(), [tmp_path / "a.actlab", tmp_path / "b.actlab"]
    for epochs, path in enumerate(paths, start=1):
        al.train(epochs=epochs).save(path)
        window.files.open(path)
    window.lessons.start(built_in_lessons()[0])
    assert not window.menus.undo.isEnabled()
    window.lessons.player.leave()
    for name, epochs in (("b", 2), ("a", 1)):
        assert (window.files.document.name, window.store.lab.progress.epoch) == (f"{name}.actlab", epochs)
        window.files.save()
        window.menus.undo.trigger()
    assert [experiment_file.load(path).progress.epoch for path in paths] == [1, 2]


def test_each_step_keeps_its_work_its_answer_and_its_undo_history(launch):
    window = launch()
    window.lessons.start(built_in_lessons()[0])
    player, panel = window.lessons.player, window.lessons.panel
    player.go(1)
    start = window.store.experiment
    player.show_me()
    train(window, 40)
    left = window.store.lab, player.chosen_answer, player.outcome
    panel.next.click()
    assert (window.store.lab.progress.epoch, player.met) == (0, False)
    panel.back.click()
    assert (window.store.lab, player.chosen_answer, player.outcome) == left and player.met
    for _ in range(5):
        window.menus.undo.trigger()
    assert window.store.experiment == start


def test_a_step_left_while_it_was_training_finishes_on_return(qtbot, launch):
    window = launch()
    lesson, index = next((each, n) for each in built_in_lessons() for n, step in enumerate(each.step) if step.train)
    window.lessons.start(lesson)
    player = window.lessons.player
    for place in (index, index - 1 if index else 1, index):
        player.go(place)
    qtbot.waitUntil(lambda: not player.preparing, timeout=30_000)
    assert window.store.lab.progress.epoch == lesson.step[index].train


def test_a_table_outlives_the_undo_history_and_strokes_make_no_backups(launch):
    window = launch()
    window.store.edit(switch_to(TABLE))
    brush = Brush(window.store)
    brush.clear()
    for click in range(101):
        brush.touch((click / 20, 1), (12, 12))
        brush.lift()
    for _ in range(100):
        window.menus.undo.trigger()
    (lab,) = kept_labs()
    np.testing.assert_array_equal(lab.experiment.table.points, TABLE.points)


@pytest.mark.parametrize(("epochs", "kept"), [(1000, [1000]), (20, [])])
def test_long_training_outlives_new_data_and_quitting_and_is_kept_once(launch, epochs, kept):
    window = launch()
    train(window, epochs)
    window.trainer.new_data()
    window.menus.undo.trigger()
    window.menus.redo.trigger()
    assert launch().store.lab.progress.epoch == 0
    assert [lab.progress.epoch for lab in kept_labs()] == kept


def test_long_training_outlives_opening_a_run_from_compare(launch):
    window = launch()
    train(window, 1000)
    window.show()
    window.show_page("compare")
    window.page.race.open(0, None)
    assert [lab.progress.epoch for lab in kept_labs()] == [1000]


def test_backups_are_bounded_and_short_runs_push_out_neither_a_long_one_nor_a_table(launch, monkeypatch):
    monkeypatch.setattr(backups, "NEWEST_KEPT", 2)
    monkeypatch.setattr(backups, "LARGEST_KEPT", 1)
    window = launch()
    window.store.edit(switch_to(TABLE))
    Brush(window.store).clear()
    for epochs in (5000, 101, 102, 103, 104):
        train(window, epochs)
        window.trainer.reset()
    assert sorted(lab.progress.epoch for lab in kept_labs()) == [0, 103, 104, 5000]


def test_a_table_that_a_save_left_out_is_said_and_kept(launch, tmp_path):
    window = launch()
    window.store.edit(switch_to(TABLE))
    window.store.edit({"dataset": "circle"})
    window.files.document.save(tmp_path / "a.actlab")
    assert "without the data “pots”" in window.files.notice.text and not window.isWindowModified()
    window = launch()
    window.files.new()
    assert window.store.experiment.table is None and "“pots”" in window.files.notice.text
    assert [lab.experiment.table.name for lab in kept_labs()] == ["pots"]


def test_every_crash_is_listed_and_can_be_opened_or_deleted(launch, hands):
    for number in range(1, 24):
        leave_session(f"s{number}", bias=number / 10)
    ui = hands(window := launch(resume=False))
    window.show()
    window.findChild(QAction, "recover-action").trigger()
    assert ui["recover-list"].count() == 23
    biases = [lab.experiment.bias for lab in kept_labs()]
    ui.click("recover-delete-button")
    assert len(recoverable()) == 23
    ui.click("recover-confirm-button")
    ui.click("recover-open-button")
    window.files.document.work.finish()
    assert window.store.experiment.bias == biases[1]
    assert [lab.experiment.bias for lab in kept_labs()] == biases[2:]


def test_work_locked_by_another_computer_is_offered_as_a_copy(launch):
    folder = leave_session("far", bias=3)
    (folder / "lock").write_text("4242\npython\nroom-12\n0123456789abcdef\nboot\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    window = launch()
    assert window.store.experiment.bias == 0 and "another computer" in window.files.notice.text
    window.recovery.recover(recoverable()[0])
    assert launch().store.experiment.bias == 3
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_an_open_windows_work_is_not_offered(launch):
    window = launch()
    window.store.edit({"bias": 1})
    assert window.recovery.autosave.flush() and recoverable() == []


def test_work_kept_by_release_0_1_is_restored(launch):
    shutil.copytree(Path(__file__).parent / "fixtures" / "session-0.1.0", sessions_folder() / "old")
    for _ in range(2):
        window = launch()
        lab, experiment = window.store.lab, window.store.experiment
        assert (experiment.bias, experiment.formulas, lab.progress.epoch) == (2.5, ("x^3",), 5)
        assert (lab.data.table.name, len(lab.data.rows), window.page_key) == ("pots.csv", 24, "depth")
        assert lab.progress.parameters[:2].tolist() == [0.9352310861079209, -0.20930532596764484]


def test_dialogs_start_in_documents_and_never_in_a_standalone_builds_folder(launch, hands, tmp_path, monkeypatch):
    documents, build = tmp_path / "Documents", tmp_path / "build"
    documents.mkdir()
    build.mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    ui = hands(window := launch())
    window.files.save()
    assert Path(ui["save-dialog"].directory().path()) == documents
    ui["save-dialog"].reject()
    remember(build / "a.actlab")
    assert usual_folder() == build
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr("sys.executable", str(build / "app.exe"))
    assert usual_folder() == documents


def test_a_table_named_at_launch_is_previewed_with_its_choices(qtbot, launch, hands, tmp_path):
    (tmp_path / "t.csv").write_text("p,q,r\n" + "".join(f"{n}.5,{n % 2},{n % 3}\n" for n in range(30)))
    ui = hands(launch(resume=False, table_to_preview=(tmp_path / "t.csv", {"target": "q"})))
    qtbot.waitUntil(lambda: bool(ui["table-use-button"]) and ui["table-use-button"].isEnabled(), timeout=30_000)
    assert ui["table-target-choice"].currentText() == "q"


@pytest.mark.parametrize("then", ["nothing", "save", "edit", "lesson"])
def test_long_training_outlives_a_rewind_and_quitting(qtbot, launch, tmp_path, then):
    al.train(epochs=150, samples=20).save(path := tmp_path / "long.actlab")
    window = launch()
    window.files.open(path)
    window.trainer.set_speed("Full speed")
    window.trainer.play(until=200)
    qtbot.waitUntil(lambda: window.store.lab.progress.epoch == 200, timeout=30_000)
    window.store.change(lambda lab: rewound_to(lab, 0), "rewind training")
    assert window.store.lab.progress.epoch < 200
    if then == "save":
        window.files.save()
    elif then == "edit":
        window.store.edit({"activation": "relu"})
    elif then == "lesson":
        window.lessons.start(built_in_lessons()[0])
    launch()
    assert 200 in [lab.progress.epoch for lab in kept_labs()]


def test_kept_work_holds_no_cell_of_a_column_that_is_not_used(launch, tmp_path):
    (tmp_path / "t.csv").write_text("name,a,y\n" + "".join(f"secret{n},{n}.5,{n % 2}\n" for n in range(20)))
    window = launch()
    window.store.edit(switch_to(open_lab(tmp_path / "t.csv", {}).data.table))
    launch()
    kept = b"".join(path.read_bytes() for path in sessions_folder().rglob("*.json"))
    assert b"t.csv" in kept and b"secret" not in kept


def test_a_large_network_is_kept_by_another_process_and_closing_keeps_its_last_state(qtbot, launch):
    window = launch()
    window.store.edit({"hidden": (256, 256, 256)})
    train(window, 3)
    window.recovery.autosave.write()
    assert not list(sessions_folder().glob("*/session.json"))
    qtbot.waitUntil(lambda: any(sessions_folder().glob("*/session.json")), timeout=60_000)
    [folder] = sessions_folder().iterdir()
    about, kept, _ = session_file.read_session(folder)
    assert session_file.read_about(folder) == about and kept.progress.epoch == 3
    train(window, 4)
    window.recovery.autosave.write()
    train(window, 5)
    window.close()
    [kept] = kept_labs()
    assert kept.progress.epoch == 5 and np.array_equal(kept.progress.parameters, window.store.lab.progress.parameters)


def test_a_large_damaged_session_is_not_listed():
    folder = leave_session("damaged")
    (folder / "session.json").write_bytes(b"{" * 200_000)
    assert recoverable() == []


def test_work_that_changed_after_it_was_read_ahead_is_read_again(launch):
    leave_session("s", bias=1)
    (kept,) = recoverable()
    stale = session_file.read_session(kept.folder)
    shutil.rmtree(kept.folder)
    leave_session("s", bias=2)
    window = launch(resume=False)
    window.recovery.recover(kept, stale)
    assert window.store.experiment.bias == 2
