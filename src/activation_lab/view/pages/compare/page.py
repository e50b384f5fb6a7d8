"""Lays out the Compare page."""

import math
from pathlib import Path

from PySide6.QtGui import QShowEvent

from ....controller.document import usual_folder
from ....controller.race import Race
from ....core.numerals import show
from ....core.optimizers import OPTIMIZERS
from ....core.race_words import finding
from ....core.standings import Standing
from ....model.experiment import SAME
from ...documents.questions import file_to_save
from ...page import Controllers, Page
from ...plots.series import headed
from ...widgets.basics import Button, Card, as_control, boxed, column, frame, label, row
from ...widgets.bound import number_for, segments_for
from ...widgets.function_ticks import FunctionTicks
from ...widgets.messages import Banner, ErrorLine
from .curves import Curves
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
            Curves(),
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
        for standing in self.race.standings if self.race.finished else ():
            found |= {f"{standing.activation.name}_{name}": value for name, value in _headlines(standing).items()}
        return {name: float(value) for name, value in found.items() if value is not None and math.isfinite(value)}

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        race, experiment = self.race, self.store.experiment
        classes = race.goal.by_accuracy
        self._targets[classes].hide()
        self._targets[not classes].show()
        self._curve_choice.buttons["test_accuracy"].setEnabled(classes)
        self._exports.setEnabled(bool(race.standings))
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
            words = finding(race.standings)
        elif race.running:
            words = "Racing: every function has the same data, the same random draws and the same batch order."
        elif race.standings:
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


def _headlines(standing: Standing) -> dict[str, float | None]:
    return {
        "accuracy": standing.accuracy.median if standing.accuracy else None,
        "loss": standing.loss.median,
        "epochs_to_target": standing.epochs_to_goal.median,
        "reached_share": standing.reached / len(standing.results),
        "dead_share": standing.dead_share,
    }


build = ComparePage
