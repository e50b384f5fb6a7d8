"""Making a GIF for the window. The figure command draws it from a copy of the work, in a process of its own."""

import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from activation_lab.controller.background import in_background, when_done
from activation_lab.core.errors import InputError
from activation_lab.files import experiment_file
from activation_lab.files.disk import write_atomically
from activation_lab.model.lab import Lab
from activation_lab.processes.command import SAFE_FOLDER, last_message, own_command


class GifExport(QObject):
    progressed = Signal(int)
    """In percent."""
    ended = Signal(str)
    """Why it failed, or nothing if the file is saved. It is not sent after `cancel`."""

    def __init__(self, parent: QObject, lab: Lab, options: Sequence[str], path: Path) -> None:
        super().__init__(parent)
        self._path, self._cancelled = path, False
        # The process writes in here, so that stopping it at any moment leaves nothing in the user's folder.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        source, self._draft = Path(self._folder.name, "work.actlab"), Path(self._folder.name, "figure.gif")
        program, *words = own_command("figure", f"--file={self._draft}", "--report-progress", *options, str(source))
        self._process = QProcess(self)
        self._process.setProgram(program)
        self._process.setArguments(words)
        self._process.setWorkingDirectory(str(SAFE_FOLDER))
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._drawn)
        self._process.errorOccurred.connect(self._not_started)
        self._in_background(partial(experiment_file.save, source, lab.experiment, lab.progress), self._process.start)

    def cancel(self) -> None:
        self._cancelled = True
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished()
        self._tidy()

    def _in_background(self, work: Callable[[], None], then: Callable[[], object]) -> None:
        def go_on(done: Future[None]) -> None:
            if self._cancelled:
                return
            try:
                done.result()
            except InputError as error:
                self._end(str(error))
            else:
                then()

        # Never at once: the caller has yet to connect to `ended`.
        QTimer.singleShot(0, self, partial(when_done, in_background(work), self, go_on))

    def _read(self) -> None:
        while self._process.canReadLine():
            if (line := bytes(self._process.readLine().data()).strip()).isdigit():
                self.progressed.emit(int(line))

    def _not_started(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._end(f"The drawing process did not start: {self._process.errorString()}")

    def _drawn(self, status: int, how: QProcess.ExitStatus) -> None:
        if self._cancelled:
            return
        if status or how != QProcess.ExitStatus.NormalExit:
            errors = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self._end(last_message(errors) or "The drawing process stopped. It may be short of memory.")
        else:
            self._in_background(self._keep, partial(self._end, ""))

    def _keep(self) -> None:
        if not self._cancelled:
            write_atomically(self._path, self._draft.read_bytes())

    def _end(self, failure: str) -> None:
        self._tidy()
        self.ended.emit(failure)

    def _tidy(self) -> None:
        in_background(self._folder.cleanup)
        self.deleteLater()
