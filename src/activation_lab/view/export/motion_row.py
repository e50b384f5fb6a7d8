"""The export dialog's row for a GIF: what changes, from where to where, and in how long."""

from dataclasses import dataclass

from PySide6.QtWidgets import QLineEdit, QWidget

from activation_lab.core.errors import InputError
from activation_lab.core.text.numbers import show
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.figures.settings import SECONDS, USUAL_SECONDS
from activation_lab.model.figures.sweep import NEURON_KEYS, parameters_in_use, read_sweep, swept_number
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Number
from activation_lab.view.widgets.basics import STRETCH, Combo, explain, label, row
from activation_lab.view.widgets.slider import Slider

TRAINING = "training"
Motions = dict[str, tuple[float, float]]
"""The keys of numbers, and TRAINING, each with the ends to suggest."""
_USUAL_EPOCHS = 200
_CURVE_IN_VIEW = (-4.0, 4.0)
_EPOCH = Number("The epoch", "", 0, 10**9, whole=True)


@dataclass(frozen=True)
class Motion:
    lab: Lab
    """To start from."""
    options: list[str]
    """For the figure command."""
    status: str
    """As a frame would give it."""


def motions_on(page: QWidget, key: str, lab: Lab) -> Motions:
    """What can change on this page."""
    experiment = lab.experiment
    if key == "compare":
        return {}

    def usual_ends(name: str) -> tuple[float, float]:
        number = swept_number(name, experiment)
        return number.slider or (number.low, number.high)

    own: Motions = {}
    for control in page.findChildren(QWidget):
        name = control.property("control")
        is_own = isinstance(SETTINGS.get(name), Number) and name.startswith(f"{key}.")
        if is_own and control.isVisible() and (slider := control.findChild(Slider)):
            own[name] = float(slider.stops[0]), float(slider.stops[-1])
    neuron = dict.fromkeys(NEURON_KEYS, _CURVE_IN_VIEW)
    parameters = {name: usual_ends(name) for name in parameters_in_use(experiment)}
    training = {TRAINING: (0.0, float(lab.progress.epoch or _USUAL_EPOCHS))}
    if key == "workbench":
        return neuron | parameters | training
    if key == "network":
        return own | training | (neuron if experiment.linked else {}) | parameters
    if key == "softmax" and experiment.softmax.view == "probabilities":
        logits = (f"softmax.logits.{index + 1}" for index in range(len(experiment.softmax.logits)))
        return own | {name: usual_ends(name) for name in logits}
    return own


class MotionRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lab: Lab | None = None
        self._ends: Motions = {}
        self.choice = Combo(
            "Animate", "A slider to sweep there and back, or a copy of the network to train with the present settings."
        )
        self.choice.setMinimumContentsLength(16)
        self.choice.setObjectName("export-motion-choice")
        self.start = _field("start", "From", "The first value, or the first epoch.")
        self.end = _field("end", "To", "The last value, or the last epoch.")
        self.seconds = _field("seconds", SECONDS.label, SECONDS.help)
        self.seconds.setText(show(USUAL_SECONDS))
        self.fields = self.start, self.end, self.seconds
        self._from = label("from", "muted")
        words = {text: label(text, "muted") for text in ("Animate", "to", "in", "seconds")}
        ends = self._from, self.start, words["to"], self.end
        self.setLayout(row(words["Animate"], self.choice, *ends, words["in"], self.seconds, words["seconds"], STRETCH))
        self.choice.currentIndexChanged.connect(self._suggest_ends)

    def offer(self, lab: Lab, keys: Motions) -> None:
        self._ends = keys
        self._lab, before = lab, self.choice.currentData()
        names = {key: "Training" if key == TRAINING else swept_number(key, lab.experiment).label for key in keys}
        self.choice.offer(names, before if before in keys else next(iter(keys), ""))
        if keys and (before not in keys or before == TRAINING):
            self._suggest_ends()

    def suit(self, trains: bool) -> None:
        """Move to training, or away from it, for plots that only training or only the sliders change."""
        if trains and self.choice.findData(TRAINING) >= 0 and self._lab and not self._lab.experiment.linked:
            if self.choice.currentData() in NEURON_KEYS:
                self.choice.setCurrentIndex(self.choice.findData(TRAINING))
        elif not trains and self.choice.currentData() == TRAINING:
            self.choice.setCurrentIndex(0)

    def motion(self) -> Motion:
        """Raises InputError."""
        lab, key = self._lab, self.choice.currentData()
        if lab is None or not key:
            raise InputError("Nothing on this page can be animated.")
        seconds = f"--seconds={SECONDS.check(self.seconds.text())}"
        if key != TRAINING:
            sweep = read_sweep((key, self.start.text(), self.end.text()), lab.experiment)
            return Motion(lab, [f"--sweep={sweep}", seconds], f"{self.choice.currentText()} = …")
        first, last = (int(_EPOCH.check(field.text())) for field in (self.start, self.end))
        if first not in (0, lab.progress.epoch):
            now = f", or from the present epoch, {lab.progress.epoch}" if lab.progress.epoch else ""
            raise InputError(f"Training is shown from epoch 0{now}.")
        if last <= first:
            raise InputError("The last epoch must come after the first.")
        start = lab if first == lab.progress.epoch else lab.with_progress(lab.config.start())
        return Motion(start, [f"--epochs={last - first}", seconds], "Epoch …")

    def _suggest_ends(self) -> None:
        key = self.choice.currentData()
        self._from.setText("from epoch" if key == TRAINING else "from")
        for field, value in zip((self.start, self.end), self._ends[key], strict=True):
            field.setText(show(value, 10))


def _field(name: str, title: str, tooltip: str) -> QLineEdit:
    field = QLineEdit()
    field.setObjectName(f"export-{name}-field")
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * 9))
    explain(field, title, tooltip)
    return field
