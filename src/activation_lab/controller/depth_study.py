"""Keeps the Depth page's results in step with its settings: light ones at once, heavy ones in the worker."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.activation import Activation
from ..core.catalogue import BUILT_IN
from .depth_job import Answer, Question, answer, answer_in_worker
from .errand import Errand
from .store import Store
from .worker import Worker

_LINEAR = "linear"
_QUICK_SECONDS, _QUICK_FIRST_SECONDS = 0.01, 0.05
"""The first answer is worth a longer wait, so that the page does not open empty."""
_RETRY_MS = 200


class DepthStudy(QObject):
    changed = Signal()

    def __init__(self, store: Store, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.answer = Answer([], None, {})
        """The latest, which may be to an older question than the settings now ask."""
        self.answered: Question | None = None
        self.costs: dict[Activation, float] = {}
        self.timing = False
        self.notice = ""
        self._store = store
        self._asked = self.question
        self._errand = Errand(worker, self)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._ask_again_when_free)
        self._errand.finished.connect(self._adopt)
        self._errand.failed.connect(self._give_up)
        self._errand.superseded.connect(self._retry.start)

    @property
    def question(self) -> Question:
        experiment = self._store.experiment
        settings = experiment.depth
        collapsing = settings.view == "collapse" or _LINEAR in settings.activations
        linear = experiment.function(_LINEAR) if collapsing else None
        return Question(settings.stack, tuple(map(experiment.function, settings.activations)), linear)

    @property
    def current(self) -> bool:
        """Whether the answer is to the settings as they are now."""
        answered, question = self.answered, self.question
        return answered is not None and question in (answered, replace(answered, linear=None))

    def refresh(self) -> None:
        self._retry.stop()
        self._errand.cancel()
        self.notice, self._asked = "", self.question
        if self.timing:
            experiment = self._store.experiment
            timed = tuple(map(experiment.function, dict.fromkeys((*BUILT_IN, *experiment.depth.activations))))
            self._errand.submit(answer_in_worker, replace(self._asked, timed=timed))
        elif not self.current:
            if self._asked.seconds < (_QUICK_SECONDS if self.answered else _QUICK_FIRST_SECONDS):
                self.answer, self.answered = answer(self._asked), self._asked
            else:
                self._errand.submit(answer_in_worker, self._asked)
        self.changed.emit()

    def measure_cost(self) -> None:
        self.timing = True
        self.refresh()

    def _adopt(self, found: Answer) -> None:
        self.answer, self.answered, self.timing = found, self._asked, False
        self.costs = found.costs or self.costs
        self.changed.emit()

    def _give_up(self, reason: str) -> None:
        self.notice, self.timing = reason, False
        self.changed.emit()

    def _ask_again_when_free(self) -> None:
        self._retry.start() if self._errand.worker.busy else self.refresh()
