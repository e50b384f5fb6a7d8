"""Lays out the Compare page."""

from pathlib import Path

from PySide6.QtGui import QShowEvent

from activation_lab.controller.compare.race import Race
from activation_lab.controller.documents.document import usual_folder
from activation_lab.core.text.race import describe_race, describe_target, scored_rows, target_label
from activation_lab.core.text.race_set_up import describe_set_up
from activation_lab.core.text.rates import describe_rate_race
from activation_lab.model.experiment import SAME
from activation_lab.model.lessons.page_readings import compare_readings
from activation_lab.view.documents.questions import file_to_save
from activation_lab.view.page import Controllers, Page
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.series import headed
from activation_lab.view.widgets.basics import Button, as_control, boxed, column, row
from activation_lab.view.widgets.bound import object_name, segments_for
from activation_lab.view.widgets.function_ticks import FunctionTicks
from activation_lab.view.widgets.messages import Banner, ErrorLine

from .arrangement import arrange
from .curves import LearningCurves
from .maps import Maps
from .race_settings import RaceSettings
from .rate_plot import RatePlot
from .start_row import StartRow
from .table import ResultsTable


class ComparePage(Page):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers, "compare")
        store = self.store
        self.race = race = Race(store, controllers.background, self)
        self.functions, self.settings = FunctionTicks(store, "compare.activations"), RaceSettings(store)
        self.start, self.maps, self.table = StartRow(store, race), Maps(store, race), ResultsTable(race)
        self.rates, self.curves = RatePlot(race), LearningCurves()
        self._curve_choice, self._measure = segments_for(store, "compare.curve"), segments_for(store, "compare.measure")
        for key, button in (self._curve_choice.buttons | self._measure.buttons).items():
            button.setObjectName(f"compare-{object_name(key)}-button")
        self._best = Button("Best rates", "Show each function at its own best rate.", lambda: self._pick(0), "link")
        copy = Button("Copy", "Copy the table, to paste into a spreadsheet.", self.table.copy, "link")
        save = Button("Save CSV…", "Save the table as a CSV file.", self._ask_where_to_save, "link")
        for name, button in {"copy": copy, "save": save, "best": self._best}.items():
            button.setObjectName(f"race-{name}-button")
            as_control(button, f"race_{name}")
        self._exports = boxed(column(copy, save, spacing=0))
        self.finding, self._notice, self._error = Banner("info"), Banner("warning"), ErrorLine()
        self.finding.setObjectName("race-finding")
        verdict = row(self.finding, self._exports)
        verdict.setStretch(0, 1)
        self._over_rates = race.over_rates
        panels = {
            "functions": Panel(column(self.functions)),
            "race_settings": self.settings,
            "start": Panel(column(self.start, self._notice)),
            "rates": headed(self.rates, "race_rates", self._best, self._measure, fills=True),
            "curves": headed(self.curves, "race_curves", self._curve_choice, fills=True),
            "maps": self.maps,
            "verdict": Panel(column(verdict, self._error)),
            "table": Panel(column(self.table)),
        }
        self.set_panels(panels, lambda room: arrange(room, race.over_rates))

        self.maps.opened.connect(self._open)
        self.table.opened.connect(self._open)
        self.rates.picked.connect(self._pick)
        race.progressed.connect(self.start.redraw)
        race.changed.connect(self._redraw)
        race.changed.connect(self.readings_changed)
        self.choice.changed.connect(self._describe)

    def showEvent(self, event: QShowEvent) -> None:
        self.race.warm_up()
        self._redraw()

    def tidy(self) -> None:
        self.settings.unfold(False)

    def work_out(self) -> None:
        self.race.toggle()

    def readings(self) -> dict[str, float]:
        return compare_readings(self.race.statistics, self.race.sweeps, self.race.finished)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        race, experiment = self.race, self.store.experiment
        if race.over_rates != self._over_rates:
            self._over_rates = race.over_rates
            self.board.arrange()
        self._offer_choices()
        self._notice.say(race.notice)
        self.finding.say(self._verdict())
        self.start.redraw()
        self.maps.redraw()
        self.rates.redraw()
        self.curves.show_race(race, experiment.compare)
        self.table.redraw()
        self._describe()

    def _describe(self) -> None:
        lab = self.store.lab
        panel, target = ("table", "a row of the table") if lab.picture_side else ("maps", "a map")
        hint = f" Click {target} to open its run there." if panel in self.choice.shown else ""
        self.say(f"Every run trains the Workbench’s network ({describe_set_up(lab.config, self.race.rates)}).{hint}")

    def _offer_choices(self) -> None:
        race, curves = self.race, self._curve_choice.buttons
        curves["test_accuracy"].setEnabled(race.target.by_accuracy)
        curves["test_accuracy"].setText(f"{scored_rows(race.target).capitalize()} accuracy")
        curves["test_loss"].setVisible(race.target.on_test)
        if not race.target.on_test and self.store.experiment.compare.curve == "test_loss":
            curves["train_loss"].setChecked(True)
        self._measure.buttons["final"].setText("Accuracy" if race.target.by_accuracy else "Loss")
        self._measure.buttons["epochs"].setEnabled(not race.none_arrives)
        self._measure.set_value(race.measure)
        self._best.setVisible(bool(race.shown_rate))
        self._exports.setEnabled(self.table.has_rows)

    def _pick(self, rate: float) -> None:
        self.store.edit({"compare.shown_rate": rate})

    def _finding(self) -> str:
        race = self.race
        if race.over_rates and not race.shown_rate:
            return describe_rate_race(race.whole_sweeps, race.workbench_rate, race.measure)
        return describe_race(race.statistics)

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
            words = self._finding()
        elif race.running:
            words = "Racing: every function has the same data, the same random draws and the same batch order."
        elif race.share_done:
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
