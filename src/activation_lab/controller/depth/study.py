"""Keeps the Depth page's results in step with its settings: light ones at once, heavy ones in the worker."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from activation_lab.controller.processes.job_handle import JobHandle
from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN

from .job import DepthRequest, DepthResult, compute, compute_in_worker

_LINEAR = "linear"
_QUICK_SECONDS, _QUICK_FIRST_SECONDS = 0.01, 0.05
"""The first answer is worth a longer wait, so that the page does not open empty."""
_RETRY_MS = 200


class DepthStudy(QObject):
    changed = Signal()

    def __init__(self, store: Store, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.result = DepthResult([], None, {}, [])
        """The latest, which may be to an older question than the settings now ask."""
        self.computed_for: DepthRequest | None = None
        self.costs: dict[Activation, float] = {}
        self.timing = False
        self.notice = ""
        self._store = store
        self._asked = self.request
        self._job = JobHandle(worker, self)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._ask_again_when_free)
        self._job.finished.connect(self._adopt)
        self._job.failed.connect(self._give_up)
        self._job.superseded.connect(self._retry.start)

    @property
    def request(self) -> DepthRequest:
        experiment = self._store.experiment
        settings = experiment.depth
        collapsing = settings.view == "collapse" or _LINEAR in settings.activations
        linear = experiment.function(_LINEAR) if collapsing else None
        return DepthRequest(settings.stack, tuple(map(experiment.function, settings.activations)), linear)

    @property
    def current(self) -> bool:
        """Whether the answer is to the settings as they are now."""
        computed_for, request = self.computed_for, self.request
        return computed_for is not None and request in (computed_for, replace(computed_for, linear=None))

    def refresh(self) -> None:
        self._retry.stop()
        self._job.cancel()
        self.notice, self._asked = "", self.request
        if self.timing:
            experiment = self._store.experiment
            timed = tuple(map(experiment.function, dict.fromkeys((*BUILT_IN, *experiment.depth.activations))))
            self._job.submit(compute_in_worker, replace(self._asked, timed=timed))
        elif not self.current:
            if self._asked.seconds < (_QUICK_SECONDS if self.computed_for else _QUICK_FIRST_SECONDS):
                self.result, self.computed_for = compute(self._asked), self._asked
            else:
                self._job.submit(compute_in_worker, self._asked)
        self.changed.emit()

    def measure_cost(self) -> None:
        self.timing = True
        self.refresh()

    def _adopt(self, found: DepthResult) -> None:
        self.result, self.computed_for, self.timing = found, self._asked, False
        self.costs = found.costs or self.costs
        self.changed.emit()

    def _give_up(self, reason: str) -> None:
        self.notice, self.timing = reason, False
        self.changed.emit()

    def _ask_again_when_free(self) -> None:
        if self._job.worker.busy:
            self._retry.start()
        else:
            self.refresh()
