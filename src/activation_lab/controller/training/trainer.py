"""Play, pause and step for the store's network.

The store holds the truth. After any edit the worker starts again from the store's state under a new
generation number, so a snapshot from before the edit can never overwrite it.
"""

import math
import time
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store, same_network
from activation_lab.controller.work import Work
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.nn.checkpoints import continued
from activation_lab.core.nn.progress import Progress
from activation_lab.model.experiment import LARGEST_SEED
from activation_lab.model.settings import Number

from .job import Goal, train_live

SPEEDS = {"Slow": 3.0, "Normal": 30.0, "Fast": 300.0, "Full speed": math.inf}
"""In epochs a second."""
LAST_EPOCH = Number("Train to", "Training pauses at this epoch. Leave it empty to go on.", 1, 10**9, whole=True)


class Trainer(QObject):
    state_changed = Signal()
    """It started or stopped, or the speed or the notice changed."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = "Normal"
        self.running = False
        self.notice = ""
        """What went wrong with the worker, until the user next starts training."""
        self._store = store
        self._stop_at: float = 0
        self._goal: Goal | None = None
        self._known, self._work = store.lab, store.work
        self._last_epochs = WeakKeyDictionary[Work, float]()
        self._last_epoch_time = self._least_speed = 0.0
        self.worker = Worker(self)
        self.worker.updated.connect(self._adopt)
        self.worker.finished.connect(self._finish)
        self.worker.failed.connect(self._give_up)
        self.worker.died.connect(self._recover)
        store.about_to_change.connect(self.worker.collect)
        store.changed.connect(self._follow_edit)

    @property
    def last_epoch(self) -> float:
        """Where Train pauses, unless the network is already there. Each piece of work has its own."""
        return self._last_epochs.get(self._store.work, math.inf)

    def warm_up(self) -> None:
        self.worker.warm_up()
        self._resubmit()

    def play(self, until: float = math.inf, least_speed: float = 0.0) -> None:
        """Train up to epoch `until`. A run that has diverged starts over."""
        if self._store.lab.progress.diverged:
            self.reset()
        self.notice, self._least_speed = "", least_speed
        self._aim(until, running=True)

    def pause(self) -> None:
        self.worker.collect()
        self.hold()

    def hold(self) -> None:
        """Pause at the very epoch that is on screen, dropping any that have arrived since."""
        self._aim(0, running=False)

    def pause_at(self, goal: Goal | None) -> None:
        """Training will pause after the first epoch that meets the goal, at any speed."""
        if goal != self._goal:
            self._goal = goal
            if self.busy:
                self._resubmit()

    @property
    def busy(self) -> bool:
        """Running, or in the middle of a step."""
        return self.running or self._stop_at > self._store.lab.progress.epoch

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self.play(self._next_stop())

    def set_last_epoch(self, epoch: float) -> None:
        self.worker.collect()
        self._last_epochs[self._store.work] = epoch
        self._aim(self._next_stop() if self.running else self._stop_at, self.running)

    def _next_stop(self) -> float:
        progress = self._store.lab.progress
        return self.last_epoch if progress.diverged or self.last_epoch > progress.epoch else math.inf

    def step(self) -> None:
        """One more epoch, counting any step that is still under way."""
        self.worker.collect()
        pending = 0 if self.running else self._stop_at
        self._aim(max(pending, self._store.lab.progress.epoch) + 1, running=False)

    def set_speed(self, name: str) -> None:
        self.worker.collect()
        self.speed, self._least_speed = name, 0.0
        self._aim(self._stop_at, self.running)

    def reset(self) -> None:
        self._store.change(lambda lab: lab.with_progress(lab.config.start()), "start over")

    def new_start(self) -> None:
        self._next_seed("seed", "new weights")

    def new_data(self) -> None:
        self._next_seed("data_seed", "new data")

    def _next_seed(self, key: str, text: str) -> None:
        changes = {key: (self._store.experiment.value(key) + 1) % (LARGEST_SEED + 1)}
        self._store.once_ready(changes, lambda: self._store.edit(changes, text=text))

    def _aim(self, stop_at: float, running: bool) -> None:
        self._stop_at, self.running = stop_at, running
        self._resubmit()
        self.state_changed.emit()

    def _follow_edit(self) -> None:
        self._follow_network()
        if self._work is not self._store.work:
            self._work = self._store.work
            self.state_changed.emit()

    def _follow_network(self) -> None:
        if not same_network(self._store.lab, self._known):
            progress = self._store.lab.progress
            if self.running and progress.rewound_from and progress.epoch != self._known.progress.epoch:
                self._aim(0, running=False)
                return
            if not self.running:
                self._stop_at = 0
            self._resubmit()

    def _resubmit(self) -> None:
        lab = self._known = self._store.lab
        if self._stop_at <= lab.progress.epoch and not self.running and self._store.metrics is not None:
            self.worker.cancel()
            return
        period = 1 / max(SPEEDS[self.speed], self._least_speed) if self.running else 0.0
        due = max(self._last_epoch_time + period, time.monotonic())
        start = lab.progress.bare()
        # Changes made at epoch 0 leave no mark, so its checkpoint is taken anew.
        keep_start = not (start.epoch and lab.progress.checkpoints)
        self.worker.submit(
            train_live, lab.config, start, self._stop_at, period, due, keep_start, self._goal, keep=lab.data
        )

    def _adopt(self, news: tuple[Progress, Metrics]) -> None:
        progress, metrics = news
        before = self._store.lab.progress
        if (progress.epoch, progress.diverged) == (before.epoch, before.diverged):
            progress = before
        else:
            self._last_epoch_time = time.monotonic()
            progress = continued(before, progress, self._store.lab.config)
        self._known = self._store.lab.with_progress(progress)
        self._store.advance(progress, metrics)

    def _finish(self, news: tuple[Progress, Metrics]) -> None:
        self._stop_at, self.running = 0, False
        self._adopt(news)
        self.state_changed.emit()

    def _recover(self) -> None:
        epoch = self._store.lab.progress.epoch
        self.notice = f"The training process stopped unexpectedly. A new one carried on from epoch {epoch}."
        self._aim(self._stop_at, self.running)

    def _give_up(self, reason: str) -> None:
        self._stop_at, self.running, self.notice = 0, False, reason
        self.state_changed.emit()
