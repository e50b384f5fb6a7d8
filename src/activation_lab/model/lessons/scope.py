"""Which settings bear on a lesson's step, and which of them the step is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from activation_lab.core.activations.catalogue import LEAKY
from activation_lab.model.experiment import SETTINGS, Experiment, parameter_key, settings_in
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Group
from activation_lab.model.softmax_settings import CLASS_NUMBERS

from .lesson import HAND_EDITS, TRAINING, Lesson, Step, quoted, wording
from .readings import WORKBENCH_READINGS

LOGITS = "softmax.logits"
_EACH_LOGIT = tuple(f"logit{number}" for number in CLASS_NUMBERS)
_COSMETIC = (
    *("x_range", "y_range", "slope_range", "formulas", "hidden_controls", *settings_in(Group.MAP)),
    *("network.step", "network.digits", "network.stage", "network.turn", "network.tilt"),
)
_VIEWS = (
    *("log_derivative", "show_inputs", "derivative", "compare.curve", "depth.view", "softmax.view", "softmax.varied"),
    *("network.view", "network.working", "network.kink_layer"),
)
"""They change only what is on show, which matters if the step chose it."""
_NEURON = ("activation", "overlays", "linked", *settings_in(Group.NEURON))
_NETWORK = (*settings_in(Group.NETWORK, Group.DATA, Group.LEARNING), "map_inputs", "map_output")
_NEURON_PANELS = {"sliders", "equation", "function", "derivative"}
_NETWORK_PANELS = {"train", "map", "metrics", "network", "loss"}
_NEURON_READINGS = {
    *("w", "b", "alpha", "parameter", "midpoint", "steepest_slope", "overlay_gap"),
    *(name for name in WORKBENCH_READINGS if name.startswith("probe_")),
}
_NETWORK_READINGS = set(WORKBENCH_READINGS) - _NEURON_READINGS
_ALPHA = parameter_key(LEAKY.name)
_CHANGES: dict[str, tuple[str, ...]] = {
    "w": ("weight",),
    "b": ("bias",),
    "alpha": (_ALPHA,),
    "is_linked": ("linked",),
    "network": ("linked",),
    "leak": ("activation", "layer_activations", _ALPHA),
    **dict.fromkeys(("train", "step", "reset", "train_to", "epoch", "rewound_by"), (TRAINING,)),
    **dict.fromkeys(("working", "working_apply", "working_enter"), (HAND_EDITS, TRAINING)),
    **dict.fromkeys(("own_fit_loss", "pieces_z", "pieces_a", "pieces_shares", "pieces_sum"), (HAND_EDITS,)),
    "add_neuron": ("hidden", HAND_EDITS),
    **dict.fromkeys(("race_best", "race_rates"), ("compare.shown_rate",)),
    "race_more": ("compare.seeds",),
    **dict.fromkeys(("logits_raise", "logits_lower", "logits_reset"), (LOGITS,)),
    **dict.fromkeys(("example", "mistake"), (*_NETWORK, TRAINING)),
}
"""What a student changes by using a control, or by aiming at a reading, that is not named after a setting."""


@dataclass(frozen=True)
class Scope:
    bearing: frozenset[str]
    """Settings, with TRAINING and HAND_EDITS if the step shows the network."""
    about: frozenset[str]
    """What the step asks for or allows, under the same names; also parameters and single logits."""


def scope_of(lesson: Lesson, step: Step, start: Lab, shown: Lab) -> Scope:
    """`shown` is `start` with the settings of the step's `show_me`."""
    about = _about(step, start.experiment, shown.experiment)
    named = {*step.goal, *(name for _, words in wording(step) for name in quoted(words, lesson.markup))}
    chosen = {*lesson.set, *step.set, *named}
    bearing = {key for key in _on_show(step, start.experiment, named | about) if key not in _VIEWS or key in chosen}
    return Scope(frozenset(bearing - set(_COSMETIC) | named & set(SETTINGS) | set(step.keep or ())), frozenset(about))


def changed_settings(before: Experiment, after: Experiment) -> list[str]:
    parameters = map(parameter_key, before.parameters | after.parameters)
    return [key for key in (*SETTINGS, *parameters) if before.value(key) != after.value(key)]


def changed_logits(before: Experiment, after: Experiment) -> list[str]:
    """Each by its control's name; or all of them, if one was added or removed."""
    old, new = before.softmax.logits, after.softmax.logits
    if len(old) != len(new):
        return [LOGITS]
    return [name for name, first, second in zip(_EACH_LOGIT, old, new, strict=False) if first != second]


def _about(step: Step, start: Experiment, shown: Experiment) -> set[str]:
    doing = step.show_me
    asked = {*doing.set, *changed_settings(start, shown)} - {LOGITS} | {*changed_logits(start, shown)}
    asked |= _with_changes((*doing.press, *step.goal))
    if doing.train:
        asked.add(TRAINING)
    # One list both chooses the function and ticks the overlays.
    if not (step.highlight == "activation" and "overlays" in asked):
        asked |= _with_changes([step.highlight])
    asked |= _with_changes(step.free)
    if LOGITS in asked:
        asked.update(_EACH_LOGIT)
    if asked & {"weight", "bias"} and start.linked:
        asked.add(HAND_EDITS)
    return asked - set(step.keep or ())


def _with_changes(names: Iterable[str]) -> set[str]:
    return {each for name in names for each in (name, *_CHANGES.get(name, ()))}


def _on_show(step: Step, start: Experiment, named: set[str]) -> set[str]:
    shown = {key for key in SETTINGS if key.startswith(f"{step.page}.")}
    whole_network = {*_NETWORK, TRAINING, HAND_EDITS}
    match step.page:
        case "compare":
            return shown | set(_NETWORK) - {"activation"}
        case "softmax":
            return shown | whole_network if start.softmax.view == "network" else shown
        case "network":
            return shown | whole_network | ({"linked"} if start.linked else set())
        case "workbench":
            neuron, network = bool(named & {*_NEURON_READINGS, *_NEURON[1:]}), bool(named & _NETWORK_READINGS)
            network = network or TRAINING in named or bool(start.linked) or start.show_inputs
            if step.panels:
                neuron = neuron or bool(_NEURON_PANELS.intersection(step.panels))
                network = network or bool(_NETWORK_PANELS.intersection(step.panels))
            elif not (neuron or network):
                neuron = network = True
            return ({*_NEURON, *_VIEWS[:3]} if neuron else set()) | (whole_network if network else set())
    return shown
