"""Each step's title, lines and finding."""

import math

import numpy as np

from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.analysis.network.by_hand_steps import Phase, WorkingStep
from activation_lab.core.nn.losses import LOSSES
from activation_lab.core.text.numbers import show
from activation_lab.core.text.scaled_inputs import input_name, scaled

from .backward import backward_lines
from .forward import forward_lines, loss_lines
from .notation import Notation, Written, WrittenLine, function_symbol
from .update import update_lines

_LONGEST_NAME = 18
_NORMS = {
    "batch": "Batch norm uses its running mean and variance here; Train uses each batch’s own.",
    "layer": "Layer norm takes the mean and variance of this layer’s sums s.",
    "rms": "RMS norm takes the mean square of this layer’s sums s.",
}
_OPTIMIZERS = {
    "momentum": "Momentum adds 0.9 of m, the direction of the last step.",
    "adam": "Adam’s m and r are bias-corrected running means of the gradient and its square.",
}


@np.errstate(all="ignore")
def written(n: Notation, step: WorkingStep) -> Written:
    working, place = n.working, (step.column, step.unit)
    match step.stage:
        case Phase.GIVEN:
            advice = "Step forward to work out each neuron in turn." if n.plan.whole else "Link one to follow it."
            return Written("What is given", _given_lines(n), _given_finding(n), advice)
        case Phase.FORWARD:
            return Written(f"Forward: {n.neuron(*place)}", forward_lines(n, *place), _forward_finding(n, *place))
        case Phase.LOSS:
            finding = f"This point’s loss is {n.number(working.loss)}. The way back finds how each weight changes it."
            return Written(f"The loss: {LOSSES[working.architecture.output.loss]}", loss_lines(n), finding)
        case Phase.BACKWARD:
            return Written(f"Backward: {n.neuron(*place)}", backward_lines(n, *place), _backward_finding(n, *place))
        case Phase.UPDATE:
            return Written(f"Update: {n.neuron(*place)}", update_lines(n, *place), describe_update(working))
        case Phase.RESULT:
            lines = [n.line("L before", "", "", working.loss), n.line("L after", "", "", working.loss_after)]
            return Written("What the update would do", lines, *_result_and_advice(n))


def target_remark(working: Working) -> str:
    """What the targets stand for, if they are not the data's own numbers."""
    data = working.data
    if data.task.is_classification:
        return data.classes[int(data.targets[working.row])][:_LONGEST_NAME]
    if data.targets_are_scaled:
        return f"scaled from {', '.join(show(y, 6) for y in data.targets[working.row].flat[:4])}"
    return ""


def describe_update(working: Working) -> str:
    config, rows = working.config.optimizer_config, working.data.train_count
    batch = min(config.batch_size, rows)
    scope = "This is the update for this one point"
    if rows == 1:
        scope = "There is one training point, so this is the update of a whole epoch."
    elif batch == 1:
        scope += ", as Train makes for each in turn."
    else:
        scope += f"; Train averages the gradient over batches of {batch:,}."
    penalty = "The penalty’s gradient is added for weights, not biases." if config.l1 or config.l2 else ""
    return _joined(scope, _OPTIMIZERS.get(config.optimizer, "η is the learning rate."), penalty)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _given_lines(n: Notation) -> list[WrittenLine]:
    working, data, lines = n.working, n.working.data, []
    for unit in n.plan.shown[0]:
        symbol = n.signal(0, unit)
        name = "" if data.feature_labels[unit] == symbol else input_name(data, unit, _LONGEST_NAME)
        lines.append(n.line(symbol, name, "", working.inputs[unit]))
    return lines + [n.line(n.numbered("y", unit), "", "", working.targets[unit]) for unit in n.plan.shown[-1]]


def _given_finding(n: Notation) -> str:
    working, remark = n.working, target_remark(n.working)
    inputs = scaled(working.data, "inputs x")
    if remark:
        remark = f" (class {remark})" if working.data.task.is_classification else f" ({remark})"
    return _joined(
        f"Training point {working.row + 1:,} of {working.data.train_count:,}: the {inputs} and the target y{remark}.",
        "" if n.plan.whole else "The steps follow one neuron in each layer.",
    )


def _forward_finding(n: Notation, column: int, unit: int) -> str:
    layer, name = n.working.layers[column - 1], n.neuron(column, unit)
    z, value = n.number(layer.z[unit]), n.number(layer.value[unit])
    if layer.activation is None:
        return f"Softmax gives {name} the share {value}, which depends on every output’s z."
    label = layer.activation.label if function_symbol(layer) != "f" else "The formula f"
    return _joined(
        f"{label} turns the z of {name}, {z}, into {value}.",
        _NORMS[n.working.architecture.options.norm] if layer.norm else "",
        "The gate multiplies that by g." if layer.gate is not None else "",
        "The skip adds the layer’s input." if layer.skips else "",
    )


def _backward_finding(n: Notation, column: int, unit: int) -> str:
    working, name = n.working, n.neuron(column, unit)
    layer, slope = working.layers[column - 1], working.layers[column - 1].slope[unit]
    start, norm = f"δ is ∂L/∂z for {name}.", working.architecture.options.norm
    if layer is working.layers[-1] and working.architecture.output.loss == "cross_entropy":
        return f"{start} With cross-entropy the output’s slope cancels, and δ is just the error."
    if layer.activation is None:
        return f"{start} Under softmax this z moves every output, so the chain rule sums over them all."
    if not math.isfinite(layer.delta[unit]):
        return f"{start} Here it is not a finite number."
    effect = f"The slope there is {n.number(slope)}, and the gradient is multiplied by it on its way through."
    if slope == 0:
        effect = "The slope there is 0, so no gradient gets back through the function."
    elif slope == 1:
        effect = "The slope there is 1, so the gradient passes through the function unchanged."
    return _joined(
        start,
        effect,
        "The skip also carries ∂L/∂a round it." if layer.skips and column > 1 else "",
        "Batch norm’s running statistics count as constants." if layer.norm and norm == "batch" else "",
    )


def _result_and_advice(n: Notation) -> tuple[str, str]:
    before, after = n.working.loss, n.working.loss_after
    if not math.isfinite(before + after):
        return "The loss is not a finite number before the update, or after it.", ""
    if before == after:
        return "The update would leave this point’s loss as it is.", ""
    change = f"{'lower' if after < before else 'raise'} this point’s loss by {n.number(abs(after - before))}"
    return f"Updating every weight and bias at once would {change}.", "Press Apply to do so."
