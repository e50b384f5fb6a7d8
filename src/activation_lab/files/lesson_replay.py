"""Doing a lesson's step with no window: its settings, presses, probe and training, and then its readings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.nn.training import Training
from activation_lab.model.by_hand import with_update_applied
from activation_lab.model.editing import edited
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lab import Lab
from activation_lab.model.lessons.lesson import Doing, Lesson, Step, holds
from activation_lab.model.lessons.names import VIEW_TABS
from activation_lab.model.lessons.page_readings import softmax_readings
from activation_lab.model.lessons.page_runs import measured_depth, raced
from activation_lab.model.lessons.readings import Readings
from activation_lab.model.softmax_settings import LEAP, SoftmaxSettings
from activation_lab.model.tasks import TASKS

from .lesson_file import after_setting, starting_lab


@dataclass(frozen=True, eq=False)
class StepState:
    """All that a step's readings depend on."""

    page: str
    lab: Lab
    probe: float | None = None
    raced: bool = False
    timed: bool = False

    @staticmethod
    def at_start(lesson: Lesson, step: Step) -> "StepState":
        """As the student finds it."""
        set_up = Doing(press=step.press, probe=step.probe, train=step.train)
        return StepState(step.page, starting_lab(lesson, step)).after(set_up)

    def after(self, doing: Doing) -> "StepState":
        """Raises InputError."""
        state = replace(self, lab=after_setting(self.lab, doing.set), raced=False) if doing.set else self
        for button in doing.press:
            lab = _PRESSES[button](state.lab) if button in _PRESSES else state.lab
            racing, timing = button == "race", button == "measure_cost"
            state = replace(state, lab=lab, raced=state.raced or racing, timed=state.timed or timing)
        if doing.probe is not None:
            state = replace(state, probe=doing.probe)
        return replace(state, lab=_trained_to(state.lab, doing.train)) if doing.train else state

    @cached_property
    def readings(self) -> Mapping[str, float]:
        lab = self.lab
        if self.page == "softmax":
            return softmax_readings(lab.experiment.softmax)
        if self.page == "depth":
            return measured_depth(lab.experiment, self.timed)
        if self.page == "compare":
            return raced(lab) if self.raced else {"race_finished": 0.0}
        metrics = measure(lab.config.architecture, lab.progress.parameters, lab.data)
        return Readings(lab, metrics, lab.neuron, self.probe if self.page == "workbench" else None)

    def value(self, name: str) -> Any:
        """A setting or a reading. None for a reading that is not there."""
        return self.lab.experiment.value(name) if name in SETTINGS else self.readings.get(name)

    def meets(self, step: Step) -> bool:
        return all(holds(wanted, self.value(name)) for name, wanted in step.goal.items())


def untrained_start(lesson: Lesson, step: Step) -> Lab:
    """The step's settings as the student finds them, without the cost of its training."""
    return StepState(step.page, starting_lab(lesson, step)).after(Doing(press=step.press)).lab


def _trained_to(lab: Lab, epoch: int) -> Lab:
    """As in the window, a run that has diverged starts over."""
    progress = lab.config.start() if lab.progress.diverged else lab.progress
    training = Training(lab.config, lab.data, progress)
    training.advance(max(epoch - progress.epoch, 0))
    return lab.with_progress(training.snapshot())


def _edited(changes: Mapping[str, Any], lab: Lab) -> Lab:
    return lab.changed_to(edited(lab.experiment, changes))


def _logits_shifted(amount: float, lab: Lab) -> Lab:
    return _edited({"softmax.logits": lab.experiment.softmax.shifted(amount)}, lab)


def _with_example(mistaken: bool, lab: Lab) -> Lab:
    task = TASKS[lab.experiment.softmax.task]
    return _edited({**task.example, **((task.mistaken or {}) if mistaken else {})}, lab)


def _working_moved(steps: int, lab: Lab) -> Lab:
    return _edited({"network.step": max(lab.experiment.network.step + steps, 0)}, lab)


# The other buttons only arrange the window. Train runs until it is paused, which `train = EPOCH` stands for.
_PRESSES: dict[str, Callable[[Lab], Lab]] = {
    "step": lambda lab: _trained_to(lab, lab.progress.epoch + 1),
    "reset": lambda lab: lab.with_progress(lab.config.start()),
    "leak": lambda lab: lab.with_leak() if lab.can_leak else lab,
    "race_best": partial(_edited, {"compare.shown_rate": 0}),
    "working_back": partial(_working_moved, -1),
    "working_next": partial(_working_moved, 1),
    "working_apply": with_update_applied,
    "logits_raise": partial(_logits_shifted, LEAP),
    "logits_lower": partial(_logits_shifted, -LEAP),
    "logits_reset": partial(
        _edited, {"softmax.logits": SoftmaxSettings().logits, "softmax.temperature": SoftmaxSettings().temperature}
    ),
    "example": partial(_with_example, False),
    "mistake": partial(_with_example, True),
    **{tab: partial(_edited, {"network.view": view}) for tab, view in VIEW_TABS.items()},
}
