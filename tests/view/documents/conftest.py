import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from activation_lab.app import open_window
from activation_lab.files.sources import open_lab


@pytest.fixture
def launch(qtbot):
    """Quits the window that it last opened, and opens one that keeps its work, as a plain launch does."""
    windows = []

    def quit_last():
        while windows:
            assert windows[-1].close()
            windows.pop().deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def relaunch(**options):
        quit_last()
        windows.append(open_window(open_lab(None, {}), **{"resume": True} | options))
        return windows[-1]

    yield relaunch
    quit_last()
