"""What a student might do in place of a step's Show me, without the player flagging it."""

from contextlib import suppress
from dataclasses import replace

from msgspec.structs import replace as with_fields

from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.errors import InputError
from activation_lab.files.lesson_file import after_setting
from activation_lab.model.editing import declaration, edited
from activation_lab.model.experiment import PARAMETER_PREFIX, SETTINGS
from activation_lab.model.lessons.departures import SetUp
from activation_lab.model.lessons.lesson import Bounds
from activation_lab.model.settings import AxisRange, Choice, Function, Number, Several, Switch

from .runs import done_from

_LISTS = {
    "hidden": [(2,), (6, 3)],
    "linked": [(1, 1), (1, 2), (1, 3)],
    "features": [("x1",)],
    "map_inputs": [(2, 1)],
    "compare.learning_rates": [(0.1, 1.0)],
}
_SLOW_WHEN_LARGE = {"samples", "compare.epochs", "compare.seeds", "depth.width"}


def unflagged_detours(lesson, run):
    """Each with what was changed. Every setting is moved, on show or not, since Show all controls unlocks them."""
    step, start, doing = run.step, run.start, run.step.show_me
    shown = after_setting(start.lab, doing.set)
    set_up = SetUp.of(lesson, step, start.lab, shown)
    parameters = [PARAMETER_PREFIX + key for key in shown.experiment.function_keys]
    parameters = [key for key in parameters if shown.function(key.removeprefix(PARAMETER_PREFIX)).definition.parameter]
    asked, unrelated = [], {}
    for key in (*SETTINGS, *parameters):
        values = _other_values(key, shown.experiment.value(key))
        if key in set_up.scope.about:
            asked += [{key: value} for value in values]
        elif (
            values and _passes(set_up, shown, {key: values[0]}) and _passes(set_up, shown, unrelated | {key: values[0]})
        ):
            unrelated[key] = values[0]
    asked += [{"softmax.logits": each} for each in _other_logits(shown.experiment.softmax.logits, set_up.scope.about)]

    for changes in (*asked, unrelated):
        with suppress(InputError):
            moved = _moved(start, doing, changes)
            if not set_up.departures(moved.lab):
                yield changes, _finished(run, moved, with_fields(doing, set={}))
    for x in _other_probes(step):
        yield {"probe": x}, _finished(run, start, with_fields(doing, probe=x))


def _finished(run, state, doing):
    return replace(done_from([state], run.step, doing)[0], start=run.start)


def _moved(start, doing, changes):
    lab = after_setting(start.lab, doing.set)
    parameters = {key: value for key, value in changes.items() if key not in SETTINGS}
    lab = after_setting(lab, {key: value for key, value in changes.items() if key in SETTINGS})
    return replace(start, lab=lab.changed_to(edited(lab.experiment, parameters)))


def _passes(set_up, shown, changes):
    """The rule reads the settings, so the data need not be made again to ask it."""
    try:
        return not set_up.departures(replace(shown, experiment=edited(shown.experiment, changes)))
    except InputError:
        return False


def _other_values(key, value):
    match setting := declaration(key):
        case Switch():
            values = [not value]
        case Choice():
            values = list(setting.options)
        case Function():
            values = list(BUILT_IN)
        case Number():
            low, high = setting.slider or (setting.low, setting.high)
            near = [value + 1, value - 1] if setting.whole else [value * 1.02, value * 0.98, value + 0.05, value / 2]
            ends = [low] if key in _SLOW_WHEN_LARGE else [low, high]
            values = [each for each in (*near, *ends) if setting.low <= each <= setting.high]
        case AxisRange():
            values = [(1.0, 2.0)]
        case Several(item=Function()):
            extra = next(name for name in ("softplus", "arctan", "tanh") if name not in value)
            values = [(*value, extra), (extra, *value), value[1:]]
        case _:
            values = _LISTS.get(key, [])
    return [each for each in dict.fromkeys(values) if each != value]


def _other_logits(logits, about):
    free = [index for index in range(len(logits)) if f"logit{index + 1}" in about]
    return [(*logits[:at], logits[at] + change, *logits[at + 1 :]) for at in free for change in (-2, 0.05, 2)]


def _other_probes(step):
    x, wanted = step.show_me.probe, step.goal.get("probe_x")
    reach = wanted.within if isinstance(wanted, Bounds) and wanted.near is not None else 0.05
    return [] if x is None else [x - reach, x + reach, x + 1, -x]
