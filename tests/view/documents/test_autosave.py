"""Closing or killing the real app, in a process of its own, loses no work and leaves no process."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import activation_lab as al
from activation_lab.app import open_window
from activation_lab.controller.documents.kept_work import last_session, restore
from activation_lab.files.sources import open_lab

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SCRIPT = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from activation_lab import app, cli
from activation_lab.files.lesson_file import built_in_lessons
from activation_lab.view.documents.commands import FileCommands

def begin():
    window = next(each for each in app.application().topLevelWidgets() if hasattr(each, "store"))
    files, store = window.findChild(FileCommands), window.store
    store.edit({"bias": 2.5, "formulas": ["x^3"]})
    exec(sys.argv[1])
    print(flush=True)

app.application()
QTimer.singleShot(0, begin)
sys.exit(cli.main(sys.argv[2:]))
"""
WORK = {
    "training": "window.trainer.set_speed('Full speed'); window.trainer.play()",
    "a race": "store.edit({'compare.epochs': 9999}); window.show_page('compare'); window.page.race.toggle()",
    "a deep stack": "store.edit({'depth.layers': 100, 'depth.width': 512}); window.show_page('depth')",
    "reading a table": "files.open_table(Path('big.csv'))",
    "a lesson": "files.lessons.start(next(each for each in built_in_lessons() if each.step[0].show_me.train)); "
    "files.lessons.player.show_me()",
}


def start(folder, work, *words):
    (folder / "big.csv").write_text("a,b,label\n" + "".join(f"{n}.5,{n % 7},{n % 2}\n" for n in range(60_000)))
    app = subprocess.Popen([sys.executable, "-c", SCRIPT, work, *words], cwd=folder, stdout=subprocess.PIPE)
    assert app.stdout.readline()
    app.stdout.close()
    return app, Path(f"/proc/{app.pid}/task/{app.pid}/children")


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def gone(pid):
    try:
        return Path("/proc", pid, "stat").read_text(encoding="utf-8").rpartition(")")[2].split()[0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def last_lab():
    restored = restore(last_session())
    restored.lock.unlock()
    return restored.lab


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_closing_during_work(qapp, tmp_path, work):
    app, children = start(tmp_path, work)
    workers = until(lambda: children.read_text(encoding="utf-8").split())
    app.send_signal(signal.SIGTERM)
    assert app.wait(30) == 0
    assert all(map(gone, workers))
    assert (last_lab().experiment.bias, last_lab().experiment.formulas) == (2.5, ("x^3",))


def test_closing_during_a_large_save_finishes_it(qapp, tmp_path):
    work = "files.document.save(Path('big.actlab').absolute()); QTimer.singleShot(0, window.close)"
    app, _ = start(tmp_path, work, "big.csv")
    assert app.wait(60) == 0
    assert al.train(tmp_path / "big.actlab", epochs=0).rows == 60_000


def test_after_a_crash_the_next_launch_carries_on(qtbot, tmp_path, private_home):
    app, children = start(tmp_path, WORK["training"])
    until(lambda: any(b'"epoch":0,' not in each.read_bytes() for each in private_home.glob("sessions/*/session.json")))
    workers = children.read_text(encoding="utf-8").split()
    app.kill()
    app.wait()
    until(lambda: all(map(gone, workers)))
    window = open_window(open_lab(None, {}), resume=True)
    qtbot.addWidget(window)
    assert window.store.experiment.bias == 2.5 and window.store.lab.progress.epoch > 0
    assert window.isWindowModified()
