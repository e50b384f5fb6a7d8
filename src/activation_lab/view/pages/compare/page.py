"""Lays out the Compare page."""

import math
from pathlib import Path

from PySide6.QtGui import QShowEvent

from activation_lab.controller.compare.race import Race
from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.analysis.seed_statistics import SeedStatistics
from activation_lab.core.nn.optimizers import OPTIMIZERS
from activation_lab.core.text.numbers import show
from activation_lab.core.text.race import finding
from activation_lab.model.experiment import SAME
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.page import Controllers, Page
from activation_lab.view.plots.series import headed
from activation_lab.view.widgets.basics import Button, Card, as_control, boxed, column, frame, label, row
from activation_lab.view.widgets.bound import number_for, segments_for
from activation_lab.view.widgets.function_ticks import FunctionTicks
from activation_lab.view.widgets.messages import Banner, ErrorLine

from .curves import LearningCurves
from .maps import Maps
from .start_row import StartRow
from .table import StandingsTable


class ComparePage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        store = self.store
        self.race = race = Race(store, controllers.background, self)
        self.functions = FunctionTicks(store, "compare.activations")
        self.start, self.maps, self.curves, self.table = (
            StartRow(store, race),
            Maps(race),
            LearningCurves(),
            StandingsTable(race),
        )
        self._curve_choice = segments_for(store, "compare.curve")
        for key, button in self._curve_choice.buttons.items():
            button.setObjectName(f"compare-{key.replace('_', '-')}-button")
        self._targets = [boxed(column(number_for(store, f"compare.{key}"))) for key in ("target", "target_loss")]
        copy = Button("Copy", "Copy the table, to paste into a spreadsheet.", self.table.copy, "link")
        save = Button("Save CSV…", "Save the table as a CSV file.", self._ask_where_to_save, "link")
        for name, button in {"copy": copy, "save": save}.items():
            button.setObjectName(f"race-{name}-button")
            as_control(button, f"race_{name}")
        self._exports = boxed(row(copy, save, spacing=0))
        self.finding, self._notice, self._error = Banner("info"), Banner("warning"), ErrorLine()
        self.finding.setObjectName("race-finding")

        sliders = [number_for(store, f"compare.{key}") for key in ("seeds", "epochs")]
        controls = column(label("RACE", "section"), *sliders, *self._targets, margins=(4, 0))
        side, main = Card(width=248), Card()
        left = column(self.functions, frame("rule"), controls, margins=(8, 10))
        left.setStretch(0, 1)
        side.setLayout(left)
        pictures = row(self.maps, headed(self.curves, "race_curves", self._curve_choice), spacing=18)
        pictures.setStretch(0, 42)
        pictures.setStretch(1, 58)
        verdict = row(self.finding, self._exports)
        verdict.setStretch(0, 1)
        body = column(self.start, self._notice, pictures, verdict, self._error, self.table, margins=(14, 10))
        body.setStretch(2, 1)
        main.setLayout(body)
        self.setLayout(row(side, main, spacing=8))

        self.maps.opened.connect(self._open)
        self.table.opened.connect(self._open)
        race.changed.connect(self._redraw)
        race.changed.connect(self.readings_changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def work_out(self) -> None:
        self.race.toggle()

    def readings(self) -> dict[str, float]:
        found: dict[str, float | None] = {"race_finished": self.race.finished}
        for statistics in self.race.entrants if self.race.finished else ():
            found |= {f"{statistics.activation.name}_{name}": value for name, value in _headlines(statistics).items()}
        return {name: float(value) for name, value in found.items() if value is not None and math.isfinite(value)}

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        race, experiment = self.race, self.store.experiment
        classes = race.goal.by_accuracy
        self._targets[classes].hide()
        self._targets[not classes].show()
        self._curve_choice.buttons["test_accuracy"].setEnabled(classes)
        self._exports.setEnabled(bool(race.entrants))
        self._notice.say(race.notice)
        self.finding.say(self._verdict())
        self.start.redraw()
        self.maps.redraw()
        self.curves.show_race(race, experiment.compare)
        self.table.redraw()
        optimizer = OPTIMIZERS[experiment.optimizer].label
        rule = f"{optimizer}, rate {show(experiment.learning_rate)}, batch {experiment.batch_size}"
        self.say(f"Every run uses the Workbench’s settings ({rule}). Click a map to open its run there.")

    def _verdict(self) -> str:
        race, experiment = self.race, self.store.experiment
        if not race.labs:
            return "Tick the functions that you want to race."
        if not experiment.hidden:
            return "With no hidden layer the activation is never used, so every function gives the same runs."
        if race.finished:
            words = finding(race.entrants)
        elif race.running:
            words = "Racing: every function has the same data, the same random draws and the same batch order."
        elif race.entrants:
            words = "Stopped early, so no winner is named. Press Race to start again."
        else:
            words = f"Which function reaches {race.goal.label} first? Make a guess, then press Race."
        pinned = sum(key != SAME for key in experiment.layer_activations)
        caveat = f" Layers that keep a function of their own: {pinned} of {len(experiment.hidden)}."
        return words + caveat if pinned else words

    def _open(self, racer: int) -> None:
        self.controllers.trainer.pause()
        self.race.open(racer, self.maps.shown(racer))
        self.page_wanted.emit("workbench")

    def _ask_where_to_save(self) -> None:
        file_to_save(self, "Save table", usual_folder() / "race.csv", "CSV table (*.csv)", self._save)

    def _save(self, path: Path) -> None:
        self._error.attempt(lambda: self.table.save(path))


def _headlines(statistics: SeedStatistics) -> dict[str, float | None]:
    return {
        "accuracy": statistics.accuracy.median if statistics.accuracy else None,
        "loss": statistics.loss.median,
        "epochs_to_target": statistics.epochs_to_goal.median,
        "reached_share": statistics.reached / len(statistics.results),
        "dead_share": statistics.dead_share,
    }


build = ComparePage
