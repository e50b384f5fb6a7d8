import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from activation_lab.cli.system_check import draw_off_screen

draw_off_screen()
settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


HARMLESS_QT_MESSAGES = (
    # The offscreen platform remarks on each window-manager request that it has nobody to pass to.
    "This plugin does not support",
    # Windows has few precise timers, and Qt says so when it takes a coarse one.
    "Failed to create a precise timer",
)


def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.qt_log_ignore(*HARMLESS_QT_MESSAGES, extend=True))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test, and no process that a test starts, touches the user's own settings or saved session."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ACTIVATION_LAB_HOME", str(home))
    return home


@pytest.fixture
def open_window(qtbot):
    """Opens the real window at 1366 × 768; keywords are the API's settings."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from activation_lab.app import build_window
    from activation_lab.files.sources import open_lab
    from activation_lab.view.look import look

    opened = []

    def open_with(source=None, **options):
        window = build_window(open_lab(source, options))
        opened.append(window)
        window.showNormal()
        window.resize(1366, 768)
        qtbot.waitExposed(window)
        qtbot.wait(1)
        return window

    yield open_with
    for window in opened:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if opened:
        look().scale = 1.0
        look().choose("system")


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def command(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""
    from activation_lab.cli import main

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def hands(qtbot):
    """Works a window's widgets by their names, with real mouse and key events."""
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

    class Hands:
        def __init__(self, window):
            self.window = window

        def __getitem__(self, name):
            widgets = self.window.findChildren(QWidget, name)
            return next((each for each in widgets if each.isVisible()), widgets[0] if widgets else None)

        def click(self, name):
            assert self[name].isVisible() and self[name].isEnabled(), name
            qtbot.mouseClick(self[name], Qt.MouseButton.LeftButton)

        def type(self, name, text):
            self[name].selectAll()
            self[name].insert(text)
            qtbot.keyClick(self[name], Qt.Key.Key_Return)

        def name_file(self, path):
            dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

    return Hands
