"""The application object. macOS tells it which file to open, where other systems start a process for the file."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_requested = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        self._command_line = set(sys.orig_argv)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        # At the start, macOS also announces any file on the command line, which has been dealt with.
        if event.file() in self._command_line:
            self._command_line.remove(event.file())
        elif event.file():
            self.file_requested.emit(Path(event.file()))
        return True
