"""The Race button, how far the race has got, and the data and network that it runs on."""

from PySide6.QtWidgets import QProgressBar, QWidget

from activation_lab.controller.compare.race import Race
from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import choose_data
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import percent
from activation_lab.core.text.race_set_up import rough_duration
from activation_lab.model.experiment import SETTINGS
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, Combo, as_control, boxed, column, explain, label, row, unsized
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.messages import Banner, ErrorLine

_STEPS = 1000


class StartRow(QWidget):
    def __init__(self, store: Store, race: Race) -> None:
        super().__init__()
        self._store, self._race, self._error = store, race, ErrorLine()
        self.button = Button(
            "Race",
            "Train every ticked function from every seed at every rate, or stop.",
            race.toggle,
            "primary",
            "play",
        )
        self.button.setObjectName("race-button")
        self.button.setCheckable(True)
        self.button.setMinimumWidth(104)
        as_control(self.button, "race")
        self.status = label(kind="muted")
        self.status.setObjectName("race-status")
        unsized(self.status)
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        explain(self._bar, "Progress", "How much of the race is done.")
        self.dataset = Combo(SETTINGS["dataset"].label, SETTINGS["dataset"].help)
        self.dataset.setMinimumContentsLength(11)
        self.dataset.setObjectName("race-dataset-choice")
        self.dataset.currentIndexChanged.connect(self._choose_data)
        self.hidden = Field(SETTINGS["hidden"].label, SETTINGS["hidden"].help, self._set_hidden)
        self.hidden.setObjectName("race-hidden-field")
        self.hidden.setPlaceholderText("none")
        self.hidden.setMaximumWidth(80)
        data, network = (
            boxed(row(label("Data"), self.dataset)),
            boxed(row(label("Hidden"), self.hidden)),
        )
        as_control(data, "dataset")
        as_control(network, "hidden")
        top = row(self.button, column(self.status, self._bar, spacing=2, margins=(0, 2)), data, network, spacing=12)
        top.setStretch(1, 1)
        self._long = Banner("warning")
        self._long.setObjectName("race-duration")
        self._shorten = Button("", "A shorter race, at the same learning rates.", self._use_shorter, "link")
        self._shorten.setObjectName("race-shorten-button")
        self._shorten.hide()
        duration = row(self._long, self._shorten)
        duration.setStretch(0, 1)
        self.setLayout(column(top, duration, self._error, spacing=2))
        subscribe(
            self,
            store,
            self._show_set_up,
            lambda: (store.lab.data, store.experiment.table, store.experiment.hidden, store.experiment.hidden_controls),
        )

    def redraw(self) -> None:
        race, settings = self._race, self._store.experiment.compare
        self.button.setChecked(race.running)
        self.button.setText("Stop" if race.running else "Race")
        self.button.setAccessibleName(self.button.text())
        self.button.set_glyph("pause" if race.running else "play")
        self._bar.setValue(round(race.share_done * _STEPS))
        runs = len(race.labs) * len(race.rates) * settings.seeds
        size = f"{counted(runs, 'run')} of {counted(settings.epochs, 'epoch')}"
        self.status.setText(f"{self._state()} · {size}")
        self._show_duration()

    def _show_duration(self) -> None:
        race = self._race
        warns = race.is_long and not race.finished
        if race.running:
            words = f"Roughly {rough_duration(race.seconds_left)} to go."
        else:
            words = f"This race will take roughly {rough_duration(race.expected_seconds)}."
        self._long.say(words if warns else "")
        shorter = race.shorter if warns and not race.running else None
        if shorter:
            self._shorten.setText(f"Use {counted(shorter[0], 'seed')} and {counted(shorter[1], 'epoch')}")
            self._shorten.setAccessibleName(self._shorten.text())
        self._shorten.setVisible(shorter is not None)

    def _use_shorter(self) -> None:
        if shorter := self._race.shorter:
            self._store.edit({"compare.seeds": shorter[0], "compare.epochs": shorter[1]}, text="shorten the race")

    def _state(self) -> str:
        race, done = self._race, percent(self._race.share_done, 0)
        if race.finished:
            return "Finished"
        if race.running:
            return done
        return f"Stopped at {done}" if race.share_done else "Ready"

    def _choose_data(self) -> None:
        changes = {"dataset": self.dataset.currentData()}

        def use() -> None:
            self._error.attempt(lambda: choose_data(self._store, changes))
            self._show_set_up()

        self._store.once_ready(changes, use)

    def _set_hidden(self, text: str) -> None:
        self._error.attempt(lambda: self._store.edit({"hidden": text}))

    def _show_set_up(self) -> None:
        experiment = self._store.experiment
        self.dataset.offer(experiment.datasets_on_offer, experiment.dataset)
        self.hidden.show_text(", ".join(map(str, experiment.hidden)))
