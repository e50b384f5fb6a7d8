"""One step of learning on one point, with every number that a student would write down."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.arrays import Floats, frozen
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import LayerParameters
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.losses import Output
from activation_lab.core.nn.network import Network
from activation_lab.core.nn.optimizers import Optimizer
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig


@dataclass(frozen=True, eq=False)
class NormWorking:
    """Each has an entry for each unit."""

    mean: Floats
    variance: Floats
    normalised: Floats
    through_mean: float
    """The mean over the units of δ × scale. This and the next are 0 where the statistic does not depend on the sums."""
    through_variance: float
    """The mean over the units of δ × scale × normalised."""


@dataclass(frozen=True, eq=False)
class LayerWorking:
    """Apart from `inputs`, each array has an entry for each unit."""

    own: LayerParameters
    gradient: LayerParameters
    """With one point, a bias's gradient is also that of the sum that it is added to."""
    activation: Activation | None
    """None for a softmax."""
    inputs: Floats
    z: Floats
    value: Floats
    """f(z)."""
    a: Floats
    """What the layer passes on, after any gate and skip."""
    slope: Floats
    """f′(z). For a softmax, each output's slope in its own z."""
    arriving: Floats
    """∂loss/∂a."""
    delta: Floats
    """∂loss/∂z."""
    sums: Floats
    """Wx + b, which is z unless there is a norm."""
    norm: NormWorking | None = None
    gate: Floats | None = None
    skips: bool = False
    slope_in_alpha: Floats | None = None


class Working:
    """In 64 bits, with batch norm's running statistics, as for any prediction."""

    @np.errstate(all="ignore")
    def __init__(self, config: TrainingConfig, data: Data, progress: Progress, row: int) -> None:
        """A row past the last training row stands for the last."""
        self.config, self.data, self.progress = config, data, progress
        self.architecture, self.row = config.architecture, min(row, data.train_count - 1)
        output = self.architecture.output
        self._parameters = np.asarray(progress.parameters, np.float64)
        self._point = data.rows[self.row : self.row + 1].T
        self._targets = output.encode(data.scaled_targets[self.row : self.row + 1])
        self.inputs, self.targets = self._point[:-1, 0], self._targets[:, 0]
        self._network = Network(self.architecture, self._parameters, 1, Mode.INSPECT)
        self.gradient = self._network.backpropagate(self._point, self._targets)
        """Of this point's loss, without penalties. This and `update` are laid out like the parameters."""
        self.loss = float(output.losses(self._network.logits, self._targets)[0])
        self.layers = self._layers()
        """The hidden layers, then the output."""
        self.z, self.a, self.slope, self.delta = (
            np.concatenate([getattr(layer, name) for layer in self.layers]) for name in ("z", "a", "slope", "delta")
        )

    @property
    def update(self) -> Floats:
        """What the optimiser would add, penalties included, if this point were the whole batch."""
        return self._stepped[0]

    @property
    def after(self) -> Progress:
        """With the update applied. Unlike any other progress, it may hold numbers that are not finite."""
        return self._stepped[1]

    @cached_property
    def loss_after(self) -> float:
        with np.errstate(all="ignore"):
            logits = Network(self.architecture, self.after.parameters, 1, Mode.PREDICT).forward(self._point)
            return float(self.architecture.output.losses(logits, self._targets)[0])

    @cached_property
    def _stepped(self) -> tuple[Floats, Progress]:
        parameters, memory = self._parameters.copy(), self.progress.memory.astype(np.float64)
        optimizer = Optimizer(self.config.optimizer_config, self.architecture, parameters, memory, self.progress.steps)
        with np.errstate(all="ignore"):
            update = -optimizer.for_batches_of(1)(self.gradient.copy())
        after = replace(self.progress, parameters=frozen(parameters), memory=frozen(memory), steps=optimizer.steps)
        return update, after

    def _layers(self) -> list[LayerWorking]:
        architecture, network, output = self.architecture, self._network, self.architecture.output
        parts = list(zip(architecture.unpack(self._parameters), architecture.unpack(self.gradient), strict=True))
        inputs = [self.inputs, *(layer.output[:, 0] for layer in network.hidden)]
        z, a = network.logits[:, 0], output.values(network.logits)[:, 0]
        function = Activation(BUILT_IN[output.function], 1.0) if output.function != "softmax" else None
        slope = function.derivative(z) if function else a * (1 - a)
        arriving, delta = _loss_slope(output, a, self.targets), network.output_delta[:, 0]
        layers = [LayerWorking(*parts[-1], function, inputs[-1], z, a, a, slope, arriving, delta, z)]
        for index, activation in reversed(list(enumerate(architecture.activations_at(self._parameters)))):
            hidden, (own, gradient), x = network.hidden[index], parts[index], inputs[index]
            f, sums, learnable = hidden.function, own.weights @ x + own.bias, activation.definition.learnable
            z, delta = f.z[:, 0], f.delta[:, 0]
            layer = LayerWorking(
                *(own, gradient, activation, x, z, f.a[:, 0], inputs[index + 1], f.slope[:, 0]),
                *(_passed_back(layers[0]), delta, sums),
                norm=_norm_working(architecture.options.norm, own, sums, hidden.norm.normalised[:, 0], delta)
                if hidden.norm
                else None,
                gate=hidden.gated.gate[:, 0] if hidden.gated else None,
                skips=architecture.options.skips(len(x), len(z)),
                slope_in_alpha=learnable(f.z, own.alpha)[2][:, 0] if learnable and own.alpha is not None else None,
            )
            layers.insert(0, layer)
        return layers


def _passed_back(layer: LayerWorking) -> Floats:
    """∂loss/∂(the layer's inputs)."""
    total = layer.own.weights.T @ layer.gradient.bias
    if layer.own.gate is not None and layer.gradient.gate is not None:
        total += layer.own.gate[:, :-1].T @ layer.gradient.gate[:, -1]
    return total + layer.arriving if layer.skips else total


def _loss_slope(output: Output, a: Floats, targets: Floats) -> Floats:
    """∂loss/∂a at the outputs, which the network itself never needs: it goes straight to δ."""
    if output.loss == "squared":
        return a - targets
    if output.function == "tanh":
        return -targets / (1 + targets * a)
    return np.where(targets == 1, -1 / a, 0.0 if output.function == "softmax" else 1 / (1 - a))


def _norm_working(kind: str, own: LayerParameters, sums: Floats, normalised: Floats, delta: Floats) -> NormWorking:
    assert own.norm
    if own.norm.running_mean is not None and own.norm.running_variance is not None:
        return NormWorking(own.norm.running_mean[:, 0], own.norm.running_variance[:, 0], normalised, 0.0, 0.0)
    centres, scaled = kind == "layer", delta * own.norm.scale[:, 0]
    mean = np.full(len(sums), sums.mean() if centres else 0.0)
    variance = np.full(len(sums), np.mean((sums - mean) ** 2))
    through_mean = float(scaled.mean()) if centres else 0.0
    return NormWorking(mean, variance, normalised, through_mean, float(np.mean(scaled * normalised)))
