"""Builds the application and wires its parts together."""

import gc
import signal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from . import __version__
from .model.lab import Lab
from .view.crashes import report_unexpected_errors
from .view.export.commands import add_export_commands
from .view.icons import app_icon
from .view.look import look
from .view.window import MainWindow

_SIGNAL_CHECK_MS = 500


def application() -> QApplication:
    """The one QApplication, named and themed."""
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["activation-lab"])
    app.setOrganizationName("activation-lab")
    app.setApplicationName("activation-lab")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("activation-lab")
    app.setWindowIcon(app_icon())
    look().apply()
    return app


def build_window(lab: Lab) -> MainWindow:
    """The window, with every feature attached."""
    application()
    window = MainWindow(lab)
    add_export_commands(window)
    return window


def run_window(lab: Lab) -> int:
    app = application()
    report_unexpected_errors()
    window = build_window(lab)
    window.show()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: window.close())
    # Python handles a signal only when it next runs, which an idle Qt loop never lets it do.
    wake = QTimer(window, interval=_SIGNAL_CHECK_MS)
    wake.timeout.connect(lambda: None)
    wake.start()
    # What exists by now lives as long as the app; not scanning it again keeps collections under a frame.
    gc.freeze()
    return app.exec()
