import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer

from activation_lab import assets
from activation_lab.cli.checks import CHECKS, drawing, in_window
from activation_lab.cli.checks.harness import failure_of, let_events_run


def test_it_passes_with_no_fonts_and_leaves_the_users_folders_alone(tmp_path, private_home):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, "-m", "activation_lab", "self-test"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"{len(CHECKS)} of {len(CHECKS)} checks passed" in done.stdout
    assert not list(private_home.iterdir())
    assert [path.name for path in tmp_path.iterdir()] == ["fonts.conf"]


@pytest.mark.skipif(sys.platform != "linux", reason="Fonts are hidden through fontconfig")
def test_empty_boxes_fail_it_with_the_reason(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    without_the_fallback = """
import sys
from activation_lab.cli import checks, main
from activation_lab.view import look
look._ensure_a_font = lambda app: None
checks.CHECKS = {"text draws": checks.CHECKS["text draws"]}
sys.exit(main(["self-test"]))
"""
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    done = subprocess.run([sys.executable, "-c", without_the_fallback], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert "FAILED  text draws: no font draws 'a'" in done.stderr


@pytest.mark.parametrize(
    ("lost", "check", "reason"),
    [
        ("icons/activation-lab.svg", drawing.icons_draw, "activation-lab.svg|icon is blank"),
        ("licences/NOTICE.txt", in_window.licences_show, "NOTICE.txt"),
    ],
)
def test_a_missing_file_is_noticed(qapp, tmp_path, monkeypatch, lost, check, reason):
    copy = shutil.copytree(assets.resource(), tmp_path / "resources")
    (copy / lost).unlink()
    monkeypatch.setattr(assets, "_RESOURCES", copy)
    found = failure_of(check)
    assert any(words in found for words in reason.split("|"))


def test_an_error_in_a_slot_is_a_failure(qapp):
    def check():
        QTimer.singleShot(0, lambda: 1 / 0)
        let_events_run()

    assert failure_of(check) == "ZeroDivisionError: division by zero"


def test_drawing_off_screen_does_not_pass_for_a_window(qapp):
    assert failure_of(in_window.window_shows) == "Qt is drawing off screen"
