"""How the student has left a step's set-up, so that its words may no longer hold."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from activation_lab.core.activations import lookup
from activation_lab.core.nn.progress import Progress
from activation_lab.core.text.grammar import listed
from activation_lab.model.editing import declaration
from activation_lab.model.experiment import PARAMETER_PREFIX, Experiment, parameter_key, settings_in
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Group

from .lesson import HAND_EDITS, TRAINING, Lesson, Step
from .scope import LOGITS, Scope, changed_logits, changed_settings, scope_of

RESTART, CUT_SHORT = "restart", "cut_short"
_LISTS = ("overlays", "depth.activations", "compare.activations")
_RESTARTING = {*settings_in(Group.NETWORK, Group.DATA)}
_MOST_NAMED = 3
_EVENTS = {
    TRAINING: "The network has been trained",
    HAND_EDITS: "The network’s weights were edited",
    RESTART: "The network’s training was undone",
    CUT_SHORT: "The step’s own training was cut short",
}


@dataclass(frozen=True)
class SetUp:
    """A step as it began, after its own `press` and `train`."""

    lesson: Lesson
    step: Step
    start: Lab
    shown: Lab
    scope: Scope

    @staticmethod
    def of(lesson: Lesson, step: Step, start: Lab, shown: Lab) -> "SetUp":
        """`shown` is `start` with the settings of the step's `show_me`."""
        return SetUp(lesson, step, start, shown, scope_of(lesson, step, start, shown))

    def departures(self, now: Lab) -> tuple[str, ...]:
        """The changes that the step's words do not allow for: settings' keys, or those of `_EVENTS`."""
        step = self.step
        if self.lesson.handout or not (self.lesson.markup or step.goal or step.question):
            return ()
        if self.start.progress.epoch < step.train and not self.start.progress.diverged:
            return (CUT_SHORT,)
        found = [key for key in self.changes(self.start, now) if not self._allows(key, now)]
        settings = [key for key in found if key not in _EVENTS]
        # A new data set restarts the network too, which needs no word of its own.
        return tuple(settings or found or self._changed_for_a_while(now))

    def changes(self, before: Lab, now: Lab) -> list[str]:
        """All that bears on the step and differs, whether or not the step asks for it."""
        old, new, bearing = before.experiment, now.experiment, self.scope.bearing
        in_use = set(map(parameter_key, _functions(new, bearing)))
        keys = [key for key in changed_settings(old, new) if key in bearing or key in in_use]
        if "dataset" in bearing and "dataset" not in keys and old.table_in_use is not new.table_in_use:
            keys.append("dataset")
        if LOGITS in keys:
            keys = [key for key in keys if key != LOGITS] + changed_logits(old, new)
        return keys + (list(_events(before, now)) if TRAINING in bearing else [])

    def _allows(self, key: str, now: Lab) -> bool:
        about = self.scope.about
        if key == RESTART:
            rewinding = now.progress.rewound_from is not None and TRAINING in about
            return rewinding or "reset" in about or ("leak" not in about and not _same_start(self.start, now))
        if key not in _LISTS:
            return key in about
        first, shown, present = (lab.experiment.value(key) for lab in (self.start, self.shown, now))
        if key in about:
            return key in self.step.free or set(first) & set(shown) <= set(present)
        # A further overlay takes nothing away from the curves that the step speaks of.
        return key == "overlays" and present[: len(first)] == first

    def _changed_for_a_while(self, now: Lab) -> list[str]:
        """A setting that was put back has still left its trace on the epochs that ran with it."""
        if TRAINING not in self.scope.bearing:
            return []
        first = self.start.progress.epoch if _carried_on(self.start, now) else 0
        configs = {id(each.config): each.config for each in now.progress.checkpoints if each.epoch > first}
        keys = []
        for config in configs.values():
            then, present = config.optimizer_config, now.config.optimizer_config
            keys += [key for key in settings_in(Group.LEARNING) if getattr(then, key) != getattr(present, key)]
            pairs = zip(config.architecture.activations, now.config.architecture.activations, strict=False)
            keys += [parameter_key(new.name) for old, new in pairs if old.name == new.name and old != new]
        return [key for key in dict.fromkeys(keys) if key not in self.scope.about]


def describe(departures: tuple[str, ...]) -> str:
    """As a sentence’s opening: "You changed Noise and Seed"."""
    if departures[0] in _EVENTS:
        return _EVENTS[departures[0]]
    labels = [_label(key) for key in departures]
    return f"You changed {listed(labels if len(labels) <= _MOST_NAMED else [*labels[: _MOST_NAMED - 1], 'more'])}"


def _label(key: str) -> str:
    if key.startswith("logit"):
        return f"logit {key.removeprefix('logit')}"
    if key.startswith(PARAMETER_PREFIX):
        definition = lookup.definition(key.removeprefix(PARAMETER_PREFIX))
        assert definition.parameter is not None
        return definition.parameter.symbol
    return declaration(key).label


def _functions(experiment: Experiment, bearing: frozenset[str]) -> Iterator[str]:
    if "activation" in bearing:
        yield experiment.activation
    if "layer_activations" in bearing:
        yield from experiment.layer_keys
    for key in bearing.intersection(_LISTS):
        yield from experiment.value(key)


def _same_start(before: Lab, now: Lab) -> bool:
    return _RESTARTING.isdisjoint(changed_settings(before.experiment, now.experiment))


def _carried_on(before: Lab, now: Lab) -> bool:
    """Whether `now` is the same run, then or later."""
    old, new = before.progress, now.progress
    if old.epoch == 0:
        return _same_start(before, now)
    rows = min(len(old.history), len(new.history))
    return new.epoch >= old.epoch and np.array_equal(old.history[:rows], new.history[:rows])


def _events(before: Lab, now: Lab) -> Iterator[str]:
    old, new, carried_on = before.progress, now.progress, _carried_on(before, now)
    if old.epoch and not carried_on:
        yield RESTART
    if new.epoch > (old.epoch if carried_on else 0):
        yield TRAINING
    if _edited(before, now, carried_on):
        yield HAND_EDITS


def _edited(before: Lab, now: Lab, carried_on: bool) -> bool:
    old, new = before.progress, now.progress
    if any(words == "edit" for _, words in new.marks[len(old.marks) if carried_on else 0 :]):
        return True
    if carried_on and old.epoch:
        return new.epoch == old.epoch and not np.array_equal(old.parameters, new.parameters)
    # An edit before the first epoch leaves no mark, but the first checkpoint has it.
    first = next((each for each in new.checkpoints if each.epoch == 0), None) if new.epoch else now
    if first is None:
        return False
    return not any(np.array_equal(first.progress.parameters, each.parameters) for each in _starts(before, now))


def _starts(before: Lab, now: Lab) -> Iterator[Progress]:
    """Moving α keeps the weights, though a fresh start with the new α might have drawn them otherwise."""
    if before.progress.epoch == 0:
        yield before.progress
    yield now.config.start()
    yield Lab.start(replace(now.experiment, parameters=before.experiment.parameters), now.data).progress
