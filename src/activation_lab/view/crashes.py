"""What happens when the app meets an error that nobody foresaw: one entry in the log, and one short dialog."""

import faulthandler
import logging
import platform
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer, qVersion
from PySide6.QtWidgets import QApplication, QMessageBox

from activation_lab.controller.paths import state_folder
from activation_lab.view.styling import keep_styled

_LARGEST_LOG_BYTES = 1_000_000
_LONGEST_SUMMARY = 200


def report_unexpected_errors() -> None:
    sys.excepthook = _Reporter()


class _Reporter:
    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._box: QMessageBox | None = None
        self._log = logging.Logger("activation-lab")
        self._log.addHandler(logging.StreamHandler())
        self._path: Path | None = None
        faulthandler.enable()
        # A home folder that cannot be written to must not stop the app.
        with suppress(OSError):
            self._open_log(state_folder() / "errors.log")

    def _open_log(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, backupCount=1, encoding="utf-8", errors="backslashreplace")
        # Only now: later, faulthandler holds the file's descriptor.
        if path.stat().st_size > _LARGEST_LOG_BYTES:
            handler.doRollover()
        system = f"Python {platform.python_version()}, Qt {qVersion()}, {sys.platform}"
        version = QApplication.applicationVersion()
        handler.setFormatter(logging.Formatter(f"\n%(asctime)s Activation Lab {version}, {system}\n%(message)s"))
        self._log.addHandler(handler)
        # A crash in native code leaves no time for a dialog, but its stack still reaches the log.
        assert handler.stream
        faulthandler.enable(handler.stream)
        self._path = path

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        # An error in a slot or in painting may come back sixty times a second, each time with other numbers.
        origin = (kind, *[(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:])
        if origin in self._seen:
            return
        self._seen.add(origin)
        self._log.error("Unexpected error", exc_info=(kind, error, trace))
        details = "".join(traceback.format_exception(kind, error, trace))
        summary = f"{kind.__name__}: {' '.join(str(error).split())}"[:_LONGEST_SUMMARY]
        if sys._getframe().f_back is not None:
            # The app is still running beneath this call, perhaps in the middle of painting.
            QTimer.singleShot(0, lambda: self._dialog(summary, details, fatal=False).show())
        elif QApplication.platformName() != "offscreen":
            self._dialog(summary, details, fatal=True).exec()

    def _dialog(self, summary: str, details: str, fatal: bool) -> QMessageBox:
        """Always the same box, so that errors never pile up."""
        box = self._box = self._box or _empty_box()
        outlook = "Activation Lab has to close." if fatal else "You can carry on, but it is wise to save your work."
        where = f"The details are in {self._path}" if self._path else "The details could not be saved to a log."
        box.setText(f"Something unexpected went wrong. {outlook}\n\n{summary}\n\n{where}")
        box.setDetailedText(details)
        return box


def _empty_box() -> QMessageBox:
    """It has no parent, since the error may have come before the window."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Activation Lab", "")
    box.setObjectName("error-box")
    keep_styled(box)
    box.setModal(False)
    box.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    box.setTextFormat(Qt.TextFormat.PlainText)
    close = box.addButton("Close", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(close)
    box.setEscapeButton(close)
    return box
