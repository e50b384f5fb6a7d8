import os
import subprocess
import sys

import pytest

from activation_lab import InputError
from activation_lab.cli import system_check, system_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display and its libraries")


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch, tmp_path):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setitem(system_libraries.NEEDED, "xcb", {})
    monkeypatch.setitem(system_libraries.NEEDED, "wayland", {})


def test_no_display_gives_one_line_and_no_abort():
    done = subprocess.run([sys.executable, "-m", "activation_lab"], capture_output=True, text=True, errors="replace")
    assert done.returncode == 2
    assert "no display" in done.stderr and "ssh -X" in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_work_without_a_window_needs_no_display(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    system_check.require_qt(display=False)
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen"


@pytest.mark.parametrize("variable", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_a_display_that_is_not_there_is_reported(monkeypatch, variable):
    monkeypatch.setenv(variable, "nonsense")
    with pytest.raises(InputError, match="does not answer"):
        system_check.require_qt(display=True)


def test_x11_serves_when_wayland_cannot(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "gone")
    asked = []
    monkeypatch.setattr(system_check, "_x_server_answers", lambda: asked.append("X11") or True)
    system_check.require_qt(display=True)
    assert asked == ["X11"]


@pytest.mark.parametrize(
    ("apt", "advice"), [("apt-get", "sudo apt-get install libabsent1$"), (None, "your package manager")]
)
def test_a_missing_library_is_named_with_its_cure(monkeypatch, apt, advice):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(system_libraries.NEEDED, "xcb", {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"})
    monkeypatch.setattr(system_check.shutil, "which", lambda _: apt)
    with pytest.raises(InputError, match=rf"lacks libabsent\.so\.1\. .*{advice}"):
        system_check.require_qt(display=True)


def test_loading_qt_leaves_import_alone():
    script = (
        "import builtins; usual = builtins.__import__; from activation_lab.cli.system_check import load_qt; load_qt()"
    )
    script += "; import PySide6.QtWidgets; assert builtins.__import__ is usual"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
