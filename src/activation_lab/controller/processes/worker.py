"""The window's handle on a worker process. The newest job wins, and nothing here ever blocks."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Qt, QTimer, Signal

from activation_lab.processes.command import SAFE_FOLDER, own_command
from activation_lab.processes.messages import BYTES_AT_ONCE, Decoder, Keep, Ready, Reply, Start, framed

FRAME_SECONDS = 1 / 62
_MOST_DEATHS_IN_A_ROW = 3
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Worker(QObject):
    """A job is a module-level function `job(context, *arguments)` in a module free of Qt; see `JobContext`."""

    updated = Signal(object)
    """The job's latest update, at most once a frame."""
    finished = Signal(object)
    """What the job returned."""
    failed = Signal(str)
    replaced = Signal()
    """The current job is about to be dropped."""
    died = Signal()
    """The process ended in the middle of a job. Submitting again starts a new one."""

    def __init__(self, parent: QObject, idle_seconds: float = 0) -> None:
        """With `idle_seconds`, a process that has had no job for about that long ends, and gives back its memory."""
        super().__init__(parent)
        self.busy = False
        self._generation = self._deaths = 0
        self._kept: Any = None
        self._decoder, self._unsent = Decoder(), deque[memoryview]()
        self._ready_due = 0.0
        self._ready_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._ready_timer.timeout.connect(self._say_ready)
        self._idle_timer = QTimer(self, interval=round(1000 * idle_seconds))
        self._idle_timer.timeout.connect(self._close_if_idle)
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.bytesWritten.connect(self._write_more)
        self._process.stateChanged.connect(self._on_state_changed)

    @property
    def process_id(self) -> int:
        """0 if no process is running."""
        return self._process.processId()

    def warm_up(self) -> None:
        """Start the process ahead of the first job."""
        self._start_idle_timer()
        if self._process.state() != QProcess.ProcessState.NotRunning:
            return
        environment = QProcessEnvironment.systemEnvironment()
        for name in _ONE_THREAD:
            environment.insert(name, "1")
        self._process.setProcessEnvironment(environment)
        self._process.setWorkingDirectory(str(SAFE_FOLDER))
        self._kept, self._decoder, self._unsent = None, Decoder(), deque()
        program, *words = own_command("worker")
        self._process.start(program, words)

    def submit(self, job: Callable[..., Any], *arguments: Any, keep: Any = None) -> None:
        """Replace the current job. `keep` becomes `context.kept`, and crosses over only when it is new."""
        self.replaced.emit()
        self._generation += 1
        self.busy = True
        self.warm_up()
        if keep is not None and keep is not self._kept:
            self._kept = keep
            self._send(Keep(keep))
        self._send(Start(self._generation, job, arguments))

    def cancel(self) -> None:
        """Stop the job. Whatever it has already sent is dropped."""
        if self.busy:
            self.replaced.emit()
            self._generation += 1
            self.busy = False
            self._send(Start(self._generation))

    def collect(self) -> None:
        """Deliver now what has already arrived."""
        if self.busy and self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.waitForReadyRead(0)

    def close(self) -> None:
        self.busy = False
        self._generation += 1
        self._ready_timer.stop()
        self._idle_timer.stop()
        self._unsent.clear()
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished()

    def _start_idle_timer(self) -> None:
        if self._idle_timer.interval():
            self._idle_timer.start()

    def _close_if_idle(self) -> None:
        if not self.busy:
            self.close()

    def _send(self, message: Keep | Start | Ready) -> None:
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._unsent.extend(framed(message))
            self._write_more()

    def _write_more(self) -> None:
        """A large table goes a little at a time: Qt would copy all of it before it returned."""
        while self._unsent and self._process.bytesToWrite() < BYTES_AT_ONCE and self._process.isWritable():
            piece = self._unsent.popleft()
            if len(piece) > BYTES_AT_ONCE:
                self._unsent.appendleft(piece[BYTES_AT_ONCE:])
            self._process.write(bytes(piece[:BYTES_AT_ONCE]))

    def _say_ready(self) -> None:
        self._ready_due = max(self._ready_due + FRAME_SECONDS, time.monotonic())
        self._send(Ready(self._generation))

    def _read(self) -> None:
        while self._process.bytesAvailable():
            reply = self._decoder.feed(self._process.read(self._decoder.wanted).data())
            if reply and reply.generation == self._generation:
                self._deliver(reply)

    def _deliver(self, reply: Reply) -> None:
        self._deaths = 0
        if reply.kind == "update":
            self._ready_timer.start(max(0, round(1000 * (self._ready_due - time.monotonic()))))
            self.updated.emit(reply.value)
        else:
            self.busy = False
            self._start_idle_timer()
            (self.finished if reply.kind == "result" else self.failed).emit(reply.value)

    def _on_state_changed(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning and self.busy:
            # QProcess is still tidying up, and cannot be started again from inside its own signal.
            generation = self._generation
            QTimer.singleShot(0, self, lambda: self._report_death(generation))

    def _report_death(self, generation: int) -> None:
        if generation != self._generation or not self.busy:
            return
        self.busy = False
        self._deaths += 1
        if self._deaths < _MOST_DEATHS_IN_A_ROW:
            self.died.emit()
        else:
            self._deaths = 0
            self.failed.emit("The background process keeps stopping. It may be short of memory; try a smaller set-up.")
