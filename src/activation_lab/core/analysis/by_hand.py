"""One step of learning on one point, with every number that a student would write down."""

from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.network import Architecture, Pass
from activation_lab.core.nn.optimizers import Stepper
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.core.text.numbers import subscript


@dataclass(frozen=True, eq=False)
class Working:
    inputs: Floats
    wanted: Floats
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
    wanted = output.wanted(data.scaled_targets[row : row + 1])
    through = Pass(architecture, parameters, 1)
    stepper = Stepper(config.optimizer_config, architecture, parameters, progress.memory.copy(), progress.steps)
    with np.errstate(all="ignore"):
        gradient = through.backpropagate(inputs, wanted)
        hidden, logits = through.hidden, through.logits
        return Working(
            inputs=inputs[:-1, 0],
            wanted=wanted[:, 0],
            loss=float(output.losses(logits, wanted)[0]),
            z=np.vstack([*(layer.z for layer in hidden), logits])[:, 0],
            a=np.vstack([*(layer.a for layer in hidden), output.values(logits)])[:, 0],
            slope=np.vstack([np.empty((0, 1)), *(layer.slope for layer in hidden)])[:, 0],
            delta=np.vstack([*(layer.delta for layer in hidden), through.output_delta])[:, 0],
            gradient=gradient,
            update=-stepper.for_batches_of(1)(gradient.copy()),
        )


def neuron_name(architecture: Architecture, data: Data, column: int, index: int) -> str:
    """Column 0 holds the inputs. "h2.3" is the third unit of the second hidden layer."""
    if column == 0:
        return data.feature_labels[index]
    if column <= len(architecture.hidden):
        return f"h{column}.{index + 1}"
    return "out" if architecture.output.size == 1 else f"out{subscript(index + 1)}"


def parameter_position(architecture: Architecture, layer: int, unit: int, source: int) -> int:
    """Where in the flat parameters a weight lies. The source after the last is the bias."""
    sizes = architecture.sizes
    before = sum((sizes[each] + 1) * sizes[each + 1] for each in range(layer))
    return before + unit * (sizes[layer] + 1) + source


def parameter_name(architecture: Architecture, data: Data, position: int) -> str:
    starts = [parameter_position(architecture, layer, 0, 0) for layer in range(len(architecture.sizes) - 1)]
    layer = sum(start <= position for start in starts) - 1
    unit, source = divmod(position - starts[layer], architecture.sizes[layer] + 1)
    target = neuron_name(architecture, data, layer + 1, unit)
    if source == architecture.sizes[layer]:
        return f"bias of {target}"
    return f"{neuron_name(architecture, data, layer, source)} → {target}"
