"""Changes that need large data wait here, in order, while a thread prepares it. The window answers meanwhile."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from activation_lab.core.data.preprocessing import Data
from activation_lab.model.experiment import Experiment
from activation_lab.model.preparation import is_slow_to_prepare, prepare_data, same_data

from .background import in_background, when_done


@dataclass(frozen=True)
class Request:
    act: Callable[[], object]
    """Makes the change, exactly as if there had been no wait, and reports its own errors."""
    wanted: Callable[[], Experiment | None] = lambda: None
    """The settings that it would now lead to, if it needs other data than that on screen."""
    keys: frozenset[str] = frozenset()
    """The settings that it changes. A drag's next request takes the place of one that has not been begun."""


class Preparation(QObject):
    busy_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting, self._acting = deque[Request](), False
        self._running: tuple[Experiment, Future[Data]] | None = None
        self._ready: tuple[Experiment, Data] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def will_change(self, keys: frozenset[str]) -> bool:
        return any(request.keys & keys for request in self._waiting)

    def add(self, request: Request) -> None:
        if len(self._waiting) > 1 and request.keys and request.keys == self._waiting[-1].keys:
            self._waiting.pop()
        self._waiting.append(request)
        self._carry_on()

    def data_for(self, experiment: Experiment) -> Data | None:
        """While a request acts, the data that was prepared for it."""
        return self._ready[1] if self._ready and same_data(self._ready[0], experiment) else None

    def finish(self) -> None:
        """Wait for every change, before other work takes the screen."""
        while self._running:
            wait([self._running[1]])
            self._take(self._running[1])

    def _carry_on(self) -> None:
        while self._waiting and not (self._running or self._acting):
            wanted = self._waiting[0].wanted()
            if wanted and is_slow_to_prepare(wanted):
                self._begin(wanted)
            else:
                self._act()

    def _act(self) -> None:
        """What a listener adds meanwhile must wait: an edit inside an undo would free the running step."""
        self._acting = True
        try:
            self._waiting.popleft().act()
        finally:
            self._acting = False

    def _begin(self, wanted: Experiment) -> None:
        work = in_background(lambda: prepare_data(wanted))
        self._running = wanted, work
        self.busy_changed.emit()
        when_done(work, self, self._take)

    def _take(self, work: Future[Data]) -> None:
        if not self._running or work is not self._running[1]:
            return
        # After a failure the change meets the same error itself, and reports it as usual.
        self._ready = None if work.exception() else (self._running[0], work.result())
        self._running = None
        try:
            self._act()
        finally:
            self._ready = None
            self._carry_on()
            self.busy_changed.emit()
