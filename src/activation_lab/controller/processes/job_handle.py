"""One user's claim on a worker that several share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from .worker import Worker

_DIED = "The background process stopped unexpectedly. It may be short of memory."


class JobHandle(QObject):
    """Passes on the worker's signals only while the worker's job is this handle's own."""

    updated = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    superseded = Signal()
    """Someone else took the worker. Submitting again from this signal would fight them for it."""

    def __init__(self, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.running = False
        self.worker = worker
        worker.updated.connect(self._update)
        worker.finished.connect(self._finish)
        worker.failed.connect(self._fail)
        worker.died.connect(self._on_worker_died)
        worker.replaced.connect(self._on_replaced)

    def submit(self, job: Callable[..., Any], *arguments: Any, keep: Any = None) -> None:
        self.running = False
        self.worker.submit(job, *arguments, keep=keep)
        self.running = True

    def cancel(self) -> None:
        if self._end():
            self.worker.cancel()

    def _end(self) -> bool:
        was_running, self.running = self.running, False
        return was_running

    def _update(self, value: object) -> None:
        if self.running:
            self.updated.emit(value)

    def _finish(self, value: object) -> None:
        if self._end():
            self.finished.emit(value)

    def _fail(self, reason: str) -> None:
        if self._end():
            self.failed.emit(reason)

    def _on_worker_died(self) -> None:
        self._fail(_DIED)

    def _on_replaced(self) -> None:
        if self._end():
            self.superseded.emit()
