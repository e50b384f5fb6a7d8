"""Taking the logits from a point of the Workbench's network."""

from PySide6.QtWidgets import QWidget

from activation_lab.core.analysis.logits import gives_logits, network_logits
from activation_lab.core.text.numbers import percent
from activation_lab.core.text.softmax import describe_network_logits
from activation_lab.model.set_up_changes import describe_changes
from activation_lab.model.softmax_settings import LOGIT, MOST_LOGITS
from activation_lab.model.tasks import TASKS
from activation_lab.view.page import Controllers
from activation_lab.view.plots.decision_map import LIVE_MILLISECONDS, STILL_MILLISECONDS, DecisionMap
from activation_lab.view.plots.series import headed
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, column, explain, label, row
from activation_lab.view.widgets.messages import ErrorLine

_EPOCHS = 50
# Some overlap, or the network would be sure of every point.
_EXAMPLE = {**TASKS["several_classes"].example, "noise": 0.2}


class FromNetwork(QWidget):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__()
        self._store, self._trainer = store, trainer = controllers.store, controllers.trainer
        self._row = -1
        """The training row whose logits were taken last."""
        self.map = DecisionMap()
        self.map.for_picking = True
        self.words, self._state = label(wrap=True), label(kind="muted", wrap=True)
        self._error = ErrorLine()
        self._next = Button("Next point", "Take the logits of the next training point.", self._take_next, "primary")
        self._train = Button(f"Train {_EPOCHS} epochs", "Train the Workbench’s network further.", self._train_more)
        example = self._example = Button("Train a three-class network", "", self._train_example)
        for name, button in {"next-point": self._next, "train-more": self._train, "three-classes": example}.items():
            button.setObjectName(f"{name}-button")
            as_control(button, name.replace("-", "_"))
        buttons = column(row(self._next, self._train, STRETCH), row(example, STRETCH))
        beside = column(self._state, self.words, self._error, buttons, STRETCH, spacing=10, margins=(0, 28))
        layout = row(headed(self.map, "softmax_map"), beside, spacing=16)
        layout.setStretch(0, 45)
        layout.setStretch(1, 55)
        self.setLayout(layout)
        self.map.row_clicked.connect(self._take_clicked)
        subscribe(self, store, self._redraw, lambda: (store.lab, store.metrics), live=True)
        trainer.state_changed.connect(self._redraw)

    @property
    def _usable(self) -> bool:
        return gives_logits(self._store.lab.config.architecture, MOST_LOGITS)

    @property
    def _holds_point(self) -> bool:
        """Whether the sliders hold the logits that the network gives, as it is now, for the last row taken."""
        lab = self._store.lab
        in_data = self._usable and 0 <= self._row < lab.data.train_count
        return in_data and self._logits_of(self._row) == lab.experiment.softmax.logits

    def _logits_of(self, point: int) -> tuple[float, ...]:
        lab = self._store.lab
        return network_logits(lab.config.architecture, lab.progress.parameters, lab.data, point)

    def _redraw(self) -> None:
        if not self.isVisible():
            return
        lab, metrics = self._store.lab, self._store.metrics
        marked = self._holds_point
        detail = LIVE_MILLISECONDS if self._trainer.running or self._store.in_gesture else STILL_MILLISECONDS
        self.map.show_lab(lab, detail, picked_row=self._row if marked else None)
        state = f"The Workbench’s network: {lab.data.table.name}, epoch {lab.progress.epoch}"
        if metrics and metrics.accuracy is not None and (baseline := lab.data.baseline_accuracy) is not None:
            rows = "test" if lab.data.has_test else "train"
            state += f", {rows} accuracy {percent(metrics.accuracy)} (baseline {percent(baseline)})"
        self._state.setText(f"{state}.")
        self._next.setEnabled(self._usable)
        changes = describe_changes(lab.experiment, _EXAMPLE)
        explain(self._example, self._example.text(), f"Train one on the Workbench. {changes}".strip())
        self.words.setText(self._explanation(marked))

    def _explanation(self, marked: bool) -> str:
        lab = self._store.lab
        if not self._usable:
            return f"This view needs a network with softmax or sigmoid outputs for 2 to {MOST_LOGITS} classes."
        point_class = int(lab.data.targets[self._row]) if marked else None
        output, temperature = lab.config.architecture.output, lab.experiment.softmax.temperature
        return describe_network_logits(output, lab.data.classes, point_class, temperature)

    def begin(self) -> None:
        """Start from one of this network's points, and not from logits that have nothing to do with it."""
        if self._usable and not self._holds_point:
            self._take(min(max(self._row, 0), self._store.lab.data.train_count - 1))

    def _take_clicked(self, row: int) -> None:
        if self._usable:
            self._take(row)

    def _take_next(self) -> None:
        self._take((self._row + 1) % self._store.lab.data.train_count)

    def _take(self, point: int) -> None:
        lab = self._store.lab
        logits = self._logits_of(point)
        if not all(LOGIT.low <= each <= LOGIT.high for each in logits):
            self._error.say("This network’s logits for that point are undefined, or too large for the sliders.")
            return
        self._row = point
        changes = {
            "softmax.logits": logits,
            "softmax.temperature": 1,
            "softmax.true_class": lab.data.targets[point] + 1,
        }
        self._store.edit(changes, text="take a point’s logits")
        self._error.say("")
        self._redraw()

    def _train_more(self) -> None:
        self._trainer.play(self._store.lab.progress.epoch + _EPOCHS)

    def _train_example(self) -> None:
        self._store.edit(_EXAMPLE, text="set up three classes")
        self._train_more()
