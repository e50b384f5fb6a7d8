"""An experiment together with its data and its network: all that is on screen, and all that is saved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import LEAKY, RELU
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.network.grids import Plane, plane_of
from activation_lab.core.analysis.network.inspection import Unit
from activation_lab.core.arrays import Floats, frozen
from activation_lab.core.data.pictures import square_side
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.errors import InputError
from activation_lab.core.nn.architecture import Architecture, LayerOptions
from activation_lab.core.nn.losses import choose_output
from activation_lab.core.nn.memory import check_fits
from activation_lab.core.nn.optimizers import OptimizerConfig
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.core.text.numbers import show

from .editing import edited
from .experiment import SETTINGS, Experiment, parameter_key, settings_in
from .preparation import prepare_data, same_data
from .settings import Group

MOST_MARKS = 200
_VISIBLE_LEAK = 0.1
_LIVE_SETTINGS = settings_in(Group.LEARNING)


@dataclass(frozen=True)
class Restart:
    """Settings that were given beside a saved file started its network again."""

    source: Path
    epochs_lost: int


@dataclass(frozen=True, eq=False)
class Lab:
    experiment: Experiment
    data: Data
    config: TrainingConfig
    progress: Progress
    restart: Restart | None = None

    @staticmethod
    def start(experiment: Experiment, data: Data | None = None, earlier: Iterable["Lab"] = ()) -> "Lab":
        """At epoch 0. Raises InputError if the settings do not suit the data.

        An `earlier` start lends its weights if they would be the same: drawing a large network's is slow.
        """
        data = data or prepare_data(experiment)
        config = training_config(experiment, data)
        lent = next((lab.progress for lab in earlier if lab.config.starts_like(config)), None)
        return Lab(experiment, data, config, lent or config.start())

    def changed_to(self, experiment: Experiment, prepared: Data | None = None) -> "Lab":
        """Carry the network over if the new settings can apply to it as it runs; otherwise start again."""
        keeps_data = same_data(experiment, self.experiment)
        if keeps_data and training_config(experiment, self.data) == self.config:
            return replace(self, experiment=experiment)
        fresh = Lab.start(experiment, self.data if keeps_data else prepared)
        if not fresh.shares_start_with(self):
            return fresh
        progress = self._marked(_live_changes(self.config, fresh.config))
        return replace(fresh, progress=_with_parameters_as_set(progress, self.config, fresh.config))

    def shares_start_with(self, other: "Lab") -> bool:
        """Whether the two differ only in what may change while a network runs."""
        return self.data is other.data and _start_key(self.config) == _start_key(other.config)

    def with_progress(self, progress: Progress) -> "Lab":
        return replace(self, progress=progress)

    def with_parameters(self, parameters: Floats) -> "Lab":
        """After an edit by hand."""
        return self.with_progress(replace(self._marked({"edit": ""}), parameters=frozen(parameters)))

    def linked_unit(self, last_direction: Floats | None = None) -> Unit | None:
        if not self.experiment.linked:
            return None
        layer, index = (number - 1 for number in self.experiment.linked)
        return Unit.of(self.config.architecture, self.progress.parameters, layer, index, last_direction)

    def function(self, key: str | None = None) -> Activation:
        """As `Experiment.function`, but with the parameter that the first layer to use it has learnt, if it learns."""
        usual, in_layers = (
            self.experiment.function(key),
            self.config.architecture.activations_at(self.progress.parameters),
        )
        return next((each for each in in_layers if each.definition is usual.definition), usual)

    @property
    def neuron(self) -> Neuron:
        """The one that is plotted: the linked unit, or else the free one."""
        experiment, unit = self.experiment, self.linked_unit()
        return unit.neuron if unit else Neuron(self.function(), experiment.weight, experiment.bias)

    @property
    def plane(self) -> Plane:
        """The one that the map shows."""
        return plane_of(self.data, self.experiment.map_inputs, self.experiment.map_output)

    @property
    def can_show_pictures(self) -> bool:
        return bool(self.data.classes and square_side(len(self.data.table.input_names)))

    @property
    def picture_side(self) -> int:
        """In pixels, or 0 if the data is not shown as pictures."""
        table, choice = self.data.table, self.experiment.pictures
        shown = table.holds_pictures if choice == "auto" else choice == "yes" and self.can_show_pictures
        return square_side(len(table.input_names)) if shown else 0

    @property
    def description(self) -> str:
        return f"{self.experiment.function().label} on {self.data.table.name}, epoch {self.progress.epoch}"

    @property
    def can_leak(self) -> bool:
        # A learnt α would be one more parameter, for which the weights that are kept have no place.
        return RELU.name in self.experiment.layer_keys and not self.experiment.learn_parameter

    def with_leak(self) -> "Lab":
        """The same network, weights and all, with its ReLUs turned into leaky ones."""
        experiment = self.experiment
        alpha = max(experiment.function(LEAKY.name).parameter, _VISIBLE_LEAK)
        chosen, *layers = (
            LEAKY.name if key == RELU.name else key for key in (experiment.activation, *experiment.layer_activations)
        )
        changes = {"activation": chosen, "layer_activations": layers, parameter_key(LEAKY.name): alpha}
        return self.changed_to(edited(experiment, changes)).with_progress(self._marked({"α": show(alpha)}))

    def _marked(self, changes: dict[str, str]) -> Progress:
        epoch, marks = self.progress.epoch, list(self.progress.marks)
        for subject, value in changes.items() if epoch else ():
            # A drag is many changes of one setting within moments; it leaves one mark.
            if marks and marks[-1][1].partition(" = ")[0] == subject and epoch - marks[-1][0] <= max(5, epoch / 50):
                marks.pop()
            marks.append((epoch, f"{subject} = {value}" if value else subject))
        return replace(self.progress, marks=tuple(marks[-MOST_MARKS:]), diverged=False)


def training_config(experiment: Experiment, data: Data) -> TrainingConfig:
    architecture = Architecture(
        len(data.feature_labels),
        experiment.hidden,
        tuple(map(experiment.function, experiment.layer_keys)),
        choose_output(data.task, data.table.target_count, experiment.output, experiment.loss),
        LayerOptions(experiment.norm, experiment.skip, experiment.gated, experiment.learn_parameter),
    )
    live = {key: experiment.value(key) for key in _LIVE_SETTINGS}
    if experiment.norm == "batch" and experiment.batch_size == 1 and experiment.hidden:
        raise InputError("Batch norm measures each batch’s spread, so it needs a batch size of 2 or more.")
    check_fits(architecture, len(data.rows), min(experiment.batch_size, data.train_count))
    optimizer = OptimizerConfig(experiment.optimizer, **live)
    bits = _bits(experiment.precision, architecture)
    spread = experiment.spread_bends and architecture.inputs == 1 and data.standardised
    return TrainingConfig(architecture, optimizer, experiment.init, experiment.seed, experiment.weights, bits, spread)


def _bits(precision: str, architecture: Architecture) -> int:
    if precision != "auto":
        return int(precision)
    large = architecture.inputs > 256 or max(architecture.hidden, default=0) > 64 or architecture.output.size > 20
    return 32 if large else 64


def _start_key(config: TrainingConfig) -> tuple[object, ...]:
    """The config, less all that can change while the network runs."""
    architecture = config.architecture
    functions = [activation.name for activation in architecture.activations]
    optimizer = OptimizerConfig(config.optimizer_config.optimizer)
    return functions, replace(config, architecture=replace(architecture, activations=()), optimizer_config=optimizer)


def _with_parameters_as_set(progress: Progress, before: TrainingConfig, after: TrainingConfig) -> Progress:
    """A function's parameter that the user sets takes the place of the one that was learnt."""
    architecture = after.architecture
    if not architecture.options.learn_parameter or before.architecture == architecture:
        return progress
    parameters = progress.parameters.copy()
    layers = zip(
        before.architecture.activations, architecture.activations, architecture.unpack(parameters), strict=False
    )
    for old, new, layer in layers:
        if old != new and layer.alpha is not None:
            layer.alpha[...] = new.parameter
    return replace(progress, parameters=frozen(parameters))


def _live_changes(before: TrainingConfig, after: TrainingConfig) -> dict[str, str]:
    changes = {}
    for key in _LIVE_SETTINGS:
        if (value := getattr(after.optimizer_config, key)) != getattr(before.optimizer_config, key):
            changes[SETTINGS[key].short] = ("on" if value else "off") if isinstance(value, bool) else show(value)
    for old, new in zip(before.architecture.activations, after.architecture.activations, strict=True):
        if old != new and new.definition.parameter:
            changes[new.definition.parameter.symbol] = show(new.parameter)
    return changes
