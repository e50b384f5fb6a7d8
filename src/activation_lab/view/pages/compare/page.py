"""Lays out the Compare page."""

from pathlib import Path

from PySide6.QtGui import QShowEvent

from activation_lab.controller.compare.race import Race
from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.nn.optimizers import OPTIMIZERS
from activation_lab.core.text.numbers import show
from activation_lab.core.text.race import describe_race, describe_target, scored_rows, target_label
from activation_lab.model.experiment import SAME
from activation_lab.model.page_readings import compare_readings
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
from .table import ResultsTable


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
            ResultsTable(race),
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
        return compare_readings(self.race.statistics, self.race.finished)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        race, experiment = self.race, self.store.experiment
        classes = race.target.by_accuracy
        self._targets[classes].hide()
        self._targets[not classes].show()
        curves = self._curve_choice.buttons
        curves["test_accuracy"].setEnabled(classes)
        curves["test_accuracy"].setText(f"{scored_rows(race.target).capitalize()} accuracy")
        curves["test_loss"].setVisible(race.target.on_test)
        if not race.target.on_test and experiment.compare.curve == "test_loss":
            curves["train_loss"].setChecked(True)
        self._exports.setEnabled(race.has_results)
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
        own = sum(key != SAME for key in experiment.layer_activations[: len(experiment.hidden)])
        if own == len(experiment.hidden):
            return "Every hidden layer has a function of its own, so every ticked function gives the same runs."
        if race.finished:
            words = describe_race(race.statistics)
        elif race.running:
            words = "Racing: every function has the same data, the same random draws and the same batch order."
        elif race.has_results:
            words = "Stopped early, so no winner is named. Press Race to start again."
        else:
            question = f"Which function reaches {target_label(race.target)} first? Make a guess, then press Race."
            words = " ".join([question, *describe_target(race.target)])
        return f"{words} Layers that keep a function of their own: {own} of {len(experiment.hidden)}." if own else words

    def _open(self, index: int) -> None:
        self.controllers.trainer.pause()
        self.race.open(index, self.maps.shown(index))
        self.page_wanted.emit("workbench")

    def _ask_where_to_save(self) -> None:
        file_to_save(self, "Save table", usual_folder() / "race.csv", "CSV table (*.csv)", self._save)

    def _save(self, path: Path) -> None:
        self._error.attempt(lambda: self.table.save(path))


build = ComparePage
