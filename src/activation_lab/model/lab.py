"""An experiment together with its data and its network: all that is on screen, and all that is saved."""

from dataclasses import dataclass, replace

from activation_lab.core.activations.catalogue import LEAKY, RELU
from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.inspection import Unit
from activation_lab.core.arrays import Floats, frozen
from activation_lab.core.data.datasets import generate
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.losses import choose_output
from activation_lab.core.nn.network import Architecture
from activation_lab.core.nn.optimizers import OptimizerConfig
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.core.text.numbers import show

from .editing import edited
from .experiment import OWN_DATA, Experiment, parameter_key

MOST_MARKS = 200
_VISIBLE_LEAK = 0.1
_LIVE_RULE = {"learning_rate": "rate", "batch_size": "batch", "l1": "L1", "l2": "L2"}


@dataclass(frozen=True, eq=False)
class Lab:
    experiment: Experiment
    data: Data
    config: TrainingConfig
    progress: Progress

    @staticmethod
    def start(experiment: Experiment, data: Data | None = None) -> "Lab":
        """At epoch 0. Raises InputError if the settings do not suit the data."""
        data = data or _prepare_data(experiment)
        config = _training_config(experiment, data)
        return Lab(experiment, data, config, config.start())

    def changed_to(self, experiment: Experiment) -> "Lab":
        """Carry the network over if the new settings can apply to it as it runs; otherwise start again."""
        same_data = _data_key(experiment) == _data_key(self.experiment)
        if same_data and _training_config(experiment, self.data) == self.config:
            return replace(self, experiment=experiment)
        fresh = Lab.start(experiment, self.data if same_data else None)
        if not fresh.shares_start_with(self):
            return fresh
        return replace(fresh, progress=self._marked(_live_changes(self.config, fresh.config)))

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

    @property
    def neuron(self) -> Neuron:
        """The one that is plotted: the linked unit, or else the free one."""
        experiment, unit = self.experiment, self.linked_unit()
        return unit.neuron if unit else Neuron(experiment.function(), experiment.weight, experiment.bias)

    @property
    def description(self) -> str:
        return f"{self.experiment.function().label} on {self.data.table.name}, epoch {self.progress.epoch}"

    @property
    def can_leak(self) -> bool:
        return RELU.name in self.experiment.layer_keys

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


def _training_config(experiment: Experiment, data: Data) -> TrainingConfig:
    architecture = Architecture(
        len(data.feature_labels),
        experiment.hidden,
        tuple(map(experiment.function, experiment.layer_keys)),
        choose_output(len(data.classes), experiment.output, experiment.loss),
    )
    optimizer_config = OptimizerConfig(
        experiment.optimizer,
        experiment.learning_rate,
        experiment.batch_size,
        experiment.l1,
        experiment.l2,
    )
    return TrainingConfig(architecture, optimizer_config, experiment.init, experiment.seed)


def _data_key(experiment: Experiment) -> tuple[object, ...]:
    own = experiment.dataset == OWN_DATA
    source = experiment.table if own else (experiment.dataset, experiment.samples, experiment.noise)
    return source, experiment.train_share, experiment.data_seed, experiment.features, experiment.scaling


def _prepare_data(experiment: Experiment) -> Data:
    table = experiment.table
    if table is None or experiment.dataset != OWN_DATA:
        table = generate(experiment.dataset, experiment.samples, experiment.noise, experiment.data_seed)
    # Squared error on inputs as wide as ±6 diverges at the default rate, so regression is scaled too.
    automatic = table.reach is None or not table.classes
    standardise = automatic if experiment.scaling == "auto" else experiment.scaling == "standard"
    return Data(table, experiment.train_share, experiment.data_seed, experiment.features, standardise)


def _start_key(config: TrainingConfig) -> tuple[object, ...]:
    architecture = config.architecture
    functions = [activation.name for activation in architecture.activations]
    return (
        architecture.sizes,
        functions,
        architecture.output,
        config.optimizer_config.optimizer,
        config.init,
        config.seed,
    )


def _live_changes(before: TrainingConfig, after: TrainingConfig) -> dict[str, str]:
    changes = {
        label: show(getattr(after.optimizer_config, name))
        for name, label in _LIVE_RULE.items()
        if getattr(before.optimizer_config, name) != getattr(after.optimizer_config, name)
    }
    for old, new in zip(before.architecture.activations, after.architecture.activations, strict=True):
        if old != new and new.definition.parameter:
            changes[new.definition.parameter.symbol] = show(new.parameter)
    return changes
