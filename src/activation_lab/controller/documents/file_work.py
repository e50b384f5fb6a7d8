"""Reading and writing files in turn: small ones at once, large ones in a process that lives only that long.

The shared background worker will not do, because its next job would cancel a save.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject

from activation_lab.controller.processes.worker import Worker
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import Progress

from .file_jobs import call

_QUICK_NUMBERS = 100_000


def is_large(table: Table | None = None, progress: Progress | None = None) -> bool:
    in_network = progress.parameters.size + progress.memory.size if progress else 0
    return in_network + (table.points.size if table else 0) > _QUICK_NUMBERS


@dataclass(frozen=True)
class FileTask:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    large: bool
    done: Callable[[Any], object]
    failed: Callable[[str], object]


class FileWork(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting = deque[FileTask]()
        self._running: FileTask | None = None
        self._worker = Worker(self)
        self._worker.finished.connect(self._succeed)
        self._worker.failed.connect(self._fail)
        self._worker.died.connect(self._on_worker_died)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def add(self, task: FileTask) -> None:
        self._waiting.append(task)
        self._carry_on()

    def finish(self) -> None:
        """Wait for everything, as the window closes."""
        while self._running:
            self._worker.collect()
            time.sleep(0.001)
            if self._running and not self._worker.process_id:
                self._on_worker_died()

    def _carry_on(self) -> None:
        while self._waiting and not self._running:
            task = self._waiting.popleft()
            if task.large:
                self._running = task
                self._worker.submit(call, task.function, *task.arguments)
                return
            try:
                result = task.function(*task.arguments)
            except InputError as error:
                task.failed(str(error))
            else:
                task.done(result)

    def _end(self) -> FileTask:
        task, self._running = self._running, None
        assert task is not None
        self._worker.close()
        return task

    def _succeed(self, result: Any) -> None:
        self._end().done(result)
        self._carry_on()

    def _fail(self, reason: str) -> None:
        self._end().failed(reason)
        self._carry_on()

    def _on_worker_died(self) -> None:
        self._fail("The process that handles large files stopped, perhaps for lack of memory. Nothing was changed.")
