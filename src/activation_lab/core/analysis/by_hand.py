"""One step of learning on one point, with every number that a student would write down."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.network import Network
from activation_lab.core.nn.optimizers import Optimizer
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig


@dataclass(frozen=True, eq=False)
class Working:
    inputs: Floats
    targets: Floats
    loss: float
    z: Floats
    """This and the next three have an entry per neuron, layer after layer, the outputs last."""
    a: Floats
    slope: Floats
    """f′(z). It has no entries for the outputs, whose δ comes straight from the loss."""
    delta: Floats
    gradient: Floats
    """Of this point's loss, without penalties. This and `update` are laid out like the parameters."""
    update: Floats
    """What the optimiser would add, penalties included, if this point were the whole batch."""


def work_by_hand(config: TrainingConfig, data: Data, progress: Progress, row: int) -> Working:
    architecture, output = config.architecture, config.architecture.output
    parameters, inputs = progress.parameters.copy(), data.rows[row : row + 1].T
    targets = output.encode(data.scaled_targets[row : row + 1])
    network = Network(architecture, parameters, 1, Mode.INSPECT)
    optimizer = Optimizer(config.optimizer_config, architecture, parameters, progress.memory.copy(), progress.steps)
    with np.errstate(all="ignore"):
        gradient = network.backpropagate(inputs, targets)
        hidden, logits = [layer.function for layer in network.hidden], network.logits
        return Working(
            inputs=inputs[:-1, 0],
            targets=targets[:, 0],
            loss=float(output.losses(logits, targets)[0]),
            z=np.vstack([*(layer.z for layer in hidden), logits])[:, 0],
            a=np.vstack([*(layer.a for layer in hidden), output.values(logits)])[:, 0],
            slope=np.vstack([np.empty((0, 1)), *(layer.slope for layer in hidden)])[:, 0],
            delta=np.vstack([*(layer.delta for layer in hidden), network.output_delta])[:, 0],
            gradient=gradient,
            update=-optimizer.for_batches_of(1)(gradient.copy()),
        )
