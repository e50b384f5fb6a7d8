"""The reporter takes over the whole process, so each test runs the real app in a process of its own."""

import json
import subprocess
import sys

import pytest

APP = """
import json, os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from activation_lab import app
from activation_lab.files.sources import open_lab

def boxes():
    return [box for box in QApplication.topLevelWidgets() if isinstance(box, QMessageBox) and box.isVisible()]

def fail(number=0):
    raise ValueError(f"<b>broken</b> {number}")

def wait():
    pass

def note():
    print(json.dumps([(box.text(), box.isModal(), box.textFormat().name) for box in boxes()]))

steps = [%s, QApplication.quit]
timer = QTimer(app.application(), interval=10)
timer.timeout.connect(lambda: steps and steps.pop(0)())
timer.start()
raise SystemExit(app.run_window(open_lab(None, {})))
"""


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def test_errors_share_one_dialog_and_a_repeat_is_reported_once(private_home):
    repeats = "*[lambda n=n: fail(n) for n in range(5)], note"
    steps = f"{repeats}, lambda: 1 / 0, wait, note, lambda: boxes()[0].close(), fail, wait, note"
    done, (first, second, after_closing) = run(APP % steps)
    assert done.returncode == 0
    [(text, modal, text_format)] = first
    assert "ValueError: <b>broken</b> 0" in text and str(private_home / "errors.log") in text
    assert (modal, text_format) == (False, "PlainText")
    [(text, _, _)] = second
    assert "ZeroDivisionError" in text
    assert after_closing == []
    log = (private_home / "errors.log").read_text(encoding="utf-8")
    assert log.count("Traceback") == 2 and "in fail" in log


def test_the_app_runs_where_no_log_can_be_written(private_home):
    (private_home / "errors.log").mkdir()
    done, [[(text, _, _)]] = run(APP % "fail, wait, note")
    assert done.returncode == 0
    assert "could not be saved" in text and "in fail" in done.stderr


def test_an_error_at_start_is_logged_in_a_fresh_file_if_the_old_is_large(private_home):
    (private_home / "errors.log").write_text("old\n" * 300_000)
    done, _ = run((APP % "wait").replace("timer.start()", "app.build_window = fail"))
    log = (private_home / "errors.log").read_text(encoding="utf-8")
    assert done.returncode == 1
    assert "ValueError" in log and "old\n" not in log


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems open a crash report")
def test_a_native_crash_leaves_its_stack_in_the_log(private_home):
    no_core_file = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"
    done, _ = run(no_core_file + APP % "os.abort")
    assert done.returncode != 0
    assert "in run_window" in (private_home / "errors.log").read_text(encoding="utf-8")
