import subprocess
import sys

FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from activation_lab.app import application, run_window
from activation_lab.files.sources import open_lab

def announce(window):
    asked = []
    app = application()
    app.file_requested.connect(lambda path: asked.append(path.name))

    def finish():
        if window.files.document.origin.path:
            timer.stop()
            print(*asked, window.store.experiment.activation)
            window.close()

    for name in ("named.actlab", "élève.actlab"):
        app.sendEvent(app, QFileOpenEvent(name))
    timer = QTimer(window, interval=10)
    timer.timeout.connect(finish)
    timer.start()

sys.exit(run_window(open_lab(None, {}), opened=announce))
"""


def test_a_file_from_finder_opens_but_one_from_the_command_line_does_not_open_twice(command, tmp_path):
    command("train", "--activation", "gelu", "--epochs", "1", "--save", tmp_path / "élève.actlab")
    words = [sys.executable, "-X", "utf8", "-c", FINDER, "named.actlab"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout.split()) == (0, ["élève.actlab", "gelu"]), done.stderr
