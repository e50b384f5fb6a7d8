"""The Compare page's race. Its results last for as long as the settings that decide them."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec.structs import replace as replace_setting
from PySide6.QtCore import QObject, Signal

from activation_lab.controller.processes.job_handle import JobHandle
from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.core.analysis.seed_statistics import Result, SeedStatistics, Target
from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.progress import HISTORY_COLUMNS
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.model.editing import edited
from activation_lab.model.lab import Lab
from activation_lab.model.race import seed_statistics

from .job import RaceUpdate, race_live

_SUPERSEDED = "Another calculation took the background process, so the race stopped. Press Race to run it again."
_IRRELEVANT = dict.fromkeys(("weight", "bias", "softmax", "depth"))


@dataclass(frozen=True)
class _RaceSettings:
    data: Data
    configs: tuple[TrainingConfig, ...]
    functions: tuple[str, ...]
    seeds: int
    epochs: int


class Race(QObject):
    changed = Signal()

    def __init__(self, store: Store, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.labs: list[Lab] = []
        """For each function, its network at the start of seed 0."""
        self.statistics: list[SeedStatistics] = []
        """For each function, its runs so far."""
        self.share_done, self.notice = 0.0, ""
        self._store = store
        self._settings: _RaceSettings | None = None
        self._results: list[dict[int, Result]] = []
        self._histories: dict[tuple[int, int], Floats] = {}
        self._job = JobHandle(worker, self)
        self._job.updated.connect(self._adopt)
        self._job.finished.connect(self._adopt)
        self._job.failed.connect(self._give_up)
        self._job.superseded.connect(lambda: self._give_up(_SUPERSEDED))
        self._followed: object = None
        store.changed.connect(self._follow_settings)
        self._follow_settings()

    @property
    def running(self) -> bool:
        return self._job.running

    @property
    def has_results(self) -> bool:
        return any(self._results)

    @property
    def finished(self) -> bool:
        """With the settings as they are now, even for a listener that the store tells before it tells us."""
        return self.share_done == 1 and self._followed == self._deciding

    @property
    def _deciding(self) -> object:
        # The window's usual slider moves change none of this, and so cost the race nothing.
        return self._store.lab.data, replace_setting(self._store.experiment, **_IRRELEVANT)

    @property
    def target(self) -> Target:
        return self._store.experiment.compare.target_for(self._store.lab.data)

    def _follow_settings(self) -> None:
        """The Workbench's own function and seed decide nothing here, so a run can be opened there and back."""
        experiment, data = self._store.experiment, self._store.lab.data
        settings = experiment.compare
        if self._followed == self._deciding:
            return
        self._followed = self._deciding
        self.labs = [
            Lab.start(replace_setting(experiment, activation=key, seed=0), data) for key in settings.activations
        ]
        configs = tuple(lab.config for lab in self.labs)
        wanted = _RaceSettings(data, configs, settings.activations, settings.seeds, settings.epochs)
        if wanted != self._settings:
            self._settings = wanted
            self._clear()
        self._sum_up()

    def toggle(self) -> None:
        if self.running:
            self._job.cancel()
        elif self._settings and self.labs:
            self._clear()
            settings = self._settings
            self._job.submit(race_live, settings.configs, settings.seeds, settings.epochs, keep=settings.data)
        self._sum_up()

    def open(self, index: int, result: Result | None) -> None:
        """Put a run on the Workbench, as one undo step. With no result, the start of seed 0."""
        changes = {"activation": self.labs[index].experiment.activation, "seed": result.seed if result else 0}
        progress = result.progress if result else self.labs[index].progress
        self._store.change(
            lambda lab: lab.changed_to(edited(lab.experiment, changes)).with_progress(progress), "open a run"
        )

    def _clear(self) -> None:
        self._job.cancel()
        self._results, self._histories = [{} for _ in self.labs], {}
        self.share_done, self.notice = 0.0, ""

    def _adopt(self, update: RaceUpdate) -> None:
        assert self._settings
        self.share_done = update.share_done
        for index, (known, results) in enumerate(zip(self._results, update.results, strict=True)):
            for result in results:
                # Rows are only ever added to one array, so that a long race copies no history twice.
                if (index, result.seed) not in self._histories:
                    self._histories[index, result.seed] = np.empty((self._settings.epochs + 1, len(HISTORY_COLUMNS)))
                rows, new = self._histories[index, result.seed], result.progress.history
                start = len(known[result.seed].progress.history) if result.seed in known else 0
                rows[start : start + len(new)] = new
                known[result.seed] = replace(
                    result, progress=replace(result.progress, history=rows[: start + len(new)])
                )
        self._sum_up()

    def _sum_up(self) -> None:
        self.statistics = [
            seed_statistics(lab, list(results.values())) for lab, results in zip(self.labs, self._results, strict=True)
        ]
        self.changed.emit()

    def _give_up(self, reason: str) -> None:
        self.notice = reason
        self.changed.emit()
