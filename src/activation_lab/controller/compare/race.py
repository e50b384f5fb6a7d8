"""The Compare page's race. Its results last for as long as the settings that decide them."""

import math
import time
from dataclasses import dataclass

from msgspec.structs import replace as replace_setting
from PySide6.QtCore import QObject, Signal

from activation_lab.controller.processes.job_handle import JobHandle
from activation_lab.controller.processes.worker import Worker
from activation_lab.controller.store import Store
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.race.seed_statistics import Measure, Result, SeedStatistics, Target
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.errors import InputError
from activation_lab.core.nn.seed_batches import at_rate, check_results_fit
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.model.editing import edited
from activation_lab.model.figures.subject import FinishedRace
from activation_lab.model.lab import Lab
from activation_lab.model.race import seed_statistics

from .duration import LONG_SECONDS, rough_seconds, shortened
from .job import RaceUpdate, RunReport, race_live
from .rate_job import race_over_rates
from .results import RaceResults

_SUPERSEDED = "Another calculation took the background process, so the race stopped. Press Race to run it again."
_SECONDS_TO_FIND_THE_PACE = 5
_IRRELEVANT = dict.fromkeys(("weight", "bias", "softmax", "depth"))


@dataclass(frozen=True)
class _RaceSettings:
    data: Data
    configs: tuple[TrainingConfig, ...]
    functions: tuple[str, ...]
    seeds: int
    epochs: int
    rates: tuple[float, ...]


class Race(QObject):
    changed = Signal()
    progressed = Signal()
    """Only `share_done` has changed."""

    def __init__(self, store: Store, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.labs: list[Lab] = []
        """For each function, its network at the start of seed 0."""
        self.statistics: list[SeedStatistics] = []
        """For each function, its runs so far at the rate that is shown."""
        self.sweeps: list[RateSweep | None] = []
        """For each function in a race over several rates, the rates at which all its seeds have finished."""
        self.rates: tuple[float, ...] = ()
        self.share_done, self.notice = 0.0, ""
        self.expected_seconds = self._started = 0.0
        self._store = store
        self._settings: _RaceSettings | None = None
        self._results = RaceResults(0, 0, 0)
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
    def is_long(self) -> bool:
        return self.expected_seconds >= LONG_SECONDS

    @property
    def seconds_left(self) -> float:
        """From its pace so far, once that means something."""
        elapsed = time.monotonic() - self._started
        paced = self.share_done and elapsed >= _SECONDS_TO_FIND_THE_PACE
        return (1 - self.share_done) * (elapsed / self.share_done if paced else self.expected_seconds)

    @property
    def shorter(self) -> tuple[int, int] | None:
        """The seeds and epochs to offer in place of a long race's."""
        if not self.is_long:
            return None
        size = shortened(self.labs, self.rates, self.seeds, self.epochs)
        return None if size == (self.seeds, self.epochs) else size

    @property
    def has_results(self) -> bool:
        return any(self.sweeps) or any(each.results for each in self.statistics)

    @property
    def over_rates(self) -> bool:
        return len(self.rates) > 1

    @property
    def whole_sweeps(self) -> list[RateSweep]:
        """Of the functions that have finished at every rate."""
        return [each for each in self.sweeps if each and len(each.rates) == len(self.rates)]

    @property
    def seeds(self) -> int:
        return self._store.experiment.compare.seeds

    @property
    def epochs(self) -> int:
        return self._store.experiment.compare.epochs

    @property
    def workbench_rate(self) -> float:
        return self._store.experiment.learning_rate

    @property
    def shown_rate(self) -> float | None:
        """The one that the user picked. None for each function's best."""
        wanted = self._store.experiment.compare.shown_rate
        if not wanted or not self.over_rates:
            return None
        return min(self.rates, key=lambda rate: abs(math.log(rate) - math.log(wanted)))

    @property
    def none_arrives(self) -> bool:
        """Whether the race is over, and no function reached the target in most of its runs at any rate."""
        return self.share_done == 1 and not any(each and each.working_range for each in self.sweeps)

    @property
    def measure(self) -> Measure:
        return "final" if self._store.experiment.compare.measure == "final" or self.none_arrives else "epochs"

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
        """The Workbench's own function and seed, and its rate in a race over several, decide nothing here.

        So a run can be opened there and back.
        """
        experiment, data = self._store.experiment, self._store.lab.data
        settings = experiment.compare
        if self._followed == self._deciding:
            return
        self._followed = self._deciding
        earlier, self.labs = self.labs, []
        for key in settings.activations:
            start = replace_setting(experiment, activation=key, seed=0)
            self.labs.append(Lab.start(start, data, [*earlier, *self.labs]))
        single = settings.rates == "single"
        self.rates = (experiment.learning_rate,) if single else settings.range_for(experiment.optimizer)
        configs = tuple(at_rate(lab.config, self.rates[0]) for lab in self.labs)
        wanted = _RaceSettings(data, configs, settings.activations, settings.seeds, settings.epochs, self.rates)
        if wanted != self._settings:
            self._settings = wanted
            self.expected_seconds = rough_seconds(self.labs, self.rates, settings.seeds, settings.epochs)
            self._clear()
        self._sum_up()

    def toggle(self) -> None:
        if self.running:
            self._job.cancel()
        elif self._settings and self.labs:
            self._clear()
            self._start(self._settings)
        self._sum_up()

    def show_finished(self, race: FinishedRace) -> None:
        """One that was run elsewhere. The store must hold its `lab`."""
        self.labs = [Lab.start(replace_setting(lab.experiment, seed=0), lab.data) for lab in race.labs]
        self._clear()
        reports = [
            RunReport(function, rate, result)
            for function, sweep in enumerate(race.sweeps)
            for rate, runs in sweep.by_rate.items()
            for result in runs.results
        ]
        self._adopt(RaceUpdate(1.0, reports))

    def warm_up(self) -> None:
        self._job.worker.warm_up()

    def _start(self, settings: _RaceSettings) -> None:
        arguments = settings.configs, settings.seeds, settings.epochs
        try:
            check_results_fit(settings.configs, settings.seeds * len(settings.rates), settings.epochs)
        except InputError as error:
            self.notice = str(error)
            return
        self._started = time.monotonic()
        if self.over_rates:
            self._job.submit(race_over_rates, *arguments, settings.rates, keep=settings.data)
        else:
            self._job.submit(race_live, *arguments, keep=settings.data)

    def open(self, index: int, result: Result | None) -> None:
        """Put a run on the Workbench with its rate, as one undo step. With no result, the start of seed 0."""
        changes = {"activation": self.labs[index].experiment.activation, "seed": result.seed if result else 0}
        changes |= {"learning_rate": self.statistics[index].rate} if result else {}
        progress = result.progress if result else self.labs[index].progress
        self._store.change(
            lambda lab: lab.changed_to(edited(lab.experiment, changes)).with_progress(progress), "open a run"
        )

    def _clear(self) -> None:
        self._job.cancel()
        self._results = RaceResults(len(self.labs), self.seeds, self.epochs)
        self.share_done, self.notice = 0.0, ""

    def _adopt(self, update: RaceUpdate) -> None:
        self.share_done = update.share_done
        self._results.add(update.runs)
        if update.runs or update.share_done == 1:
            self._sum_up()
        else:
            self.progressed.emit()

    def _sum_up(self) -> None:
        by_rate = [self._results.summed_up(index, lab, self.over_rates) for index, lab in enumerate(self.labs)]
        self.sweeps = [RateSweep(each) if each and self.over_rates else None for each in by_rate]
        self.statistics = []
        for lab, known, sweep in zip(self.labs, by_rate, self.sweeps, strict=True):
            rate = self.shown_rate or (sweep.best_rate(self.measure) if sweep else self.rates[0])
            self.statistics.append(known.get(rate) or seed_statistics(lab, [], rate))
        self.changed.emit()

    def _give_up(self, reason: str) -> None:
        self.notice = reason
        self.changed.emit()
