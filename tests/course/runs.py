"""A step done with no window, as a student would do it: training stops at the first epoch that meets the goal."""

from dataclasses import dataclass, replace

from msgspec.structs import replace as with_fields

from activation_lab.core.nn.progress import TEST_ACCURACY, TEST_LOSS, TRAIN_LOSS
from activation_lab.core.nn.training import Training
from activation_lab.files.lesson_file import after_setting, starting_lab
from activation_lab.files.lesson_replay import StepState
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lessons.lesson import Doing, Step, holds

_LOGGED = {"test_accuracy": TEST_ACCURACY, "test_loss": TEST_LOSS, "train_loss": TRAIN_LOSS}


@dataclass(frozen=True)
class Run:
    """`run[name]` is a reading or a setting as `done` quotes it, and `run.before(name)` as the text does."""

    step: Step
    start: StepState
    end: StepState

    def __getitem__(self, name):
        return self.end.value(name)

    def before(self, name):
        return self.start.value(name)

    def then(self, **doing):
        """The run that goes on from this one's end, with the keys of `show_me`."""
        return Run(self.step, self.end, self.end.after(Doing(**doing)))

    def instead(self, **doing):
        """The run that does something else from the same start."""
        return Run(self.step, self.start, self.start.after(Doing(**doing)))

    @property
    def met(self):
        return self.end.meets(self.step)


def runs_of(lesson, step, seeds=1):
    """The step's own run, then one for each of the next seeds."""
    lab, key = starting_lab(lesson, step), "depth.seed" if step.page == "depth" else "seed"
    first = lab.experiment.value(key)
    # A new seed would drop given weights. With them kept, it still orders the batches.
    given = {"weights": lab.experiment.weights or None}
    labs = [lab, *(after_setting(lab, {key: first + offset} | given) for offset in range(1, seeds))]
    starts = [StepState(step.page, each).after(Doing(press=step.press, probe=step.probe)) for each in labs]
    return done_from(_trained(starts, step.train), step, step.show_me)


def done_from(starts, step, doing):
    ends = [start.after(with_fields(doing, train=0)) for start in starts]
    if all(holds(wanted, ends[0].value(name)) for name, wanted in step.goal.items() if name in SETTINGS):
        ends = _trained(ends, doing.train, step if step.goal else None)
    return [Run(step, start, end) for start, end in zip(starts, ends, strict=True)]


def _trained(states, epoch, until=None):
    """Untrained networks go as one stack of seeds."""
    if not epoch:
        return states
    labs = [state.lab for state in states]
    if len(labs) > 1 and all(_untouched(lab) for lab in labs):
        seeds = [lab.config.seed for lab in labs]
        return _advanced(states, Training(labs[0].config, labs[0].data, seeds=seeds), epoch, until)
    return [
        _advanced([state], Training(lab.config, lab.data, lab.progress), epoch, until)[0]
        for state, lab in zip(states, labs, strict=True)
    ]


def _untouched(lab):
    return not lab.progress.epoch and (lab.progress.parameters == lab.config.start().parameters).all()


def _advanced(states, training, epoch, until):
    ends = [None] * len(states)
    earliest = getattr(until.goal.get("epoch"), "at_least", None) if until else epoch
    training.advance(max(int(min(earliest or 0, epoch)) - training.epoch - 1, 0))
    while None in ends:
        training.advance(min(1, max(epoch - training.epoch, 0)))
        last = training.epoch >= epoch or training.diverged
        for index, progress in enumerate(training.snapshots()):
            if ends[index] is None and (last or (until and _may_meet(until, progress))):
                state = replace(states[index], lab=states[index].lab.with_progress(progress))
                ends[index] = state if last or state.meets(until) else None
    return ends


def _may_meet(step, progress):
    """By the numbers that training logs anyway, which saves measuring the network after every epoch."""
    logged = {name: float(progress.history[-1, column]) for name, column in _LOGGED.items()} | {"epoch": progress.epoch}
    return all(holds(wanted, logged[name]) for name, wanted in step.goal.items() if name in logged)
