"""A network's live numbers, with their names and definitions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.architecture import PLAIN, LayerOptions

from .grammar import counted
from .numbers import percent, show

METRIC_KEYS = ("accuracy", "rmse", "loss", "saturated", "active", "dead")
_IMBALANCED = 0.1
"""How far above an even share the commonest class must be for accuracy alone to mislead."""
_AWAITING = "Batch norm has no running averages until training starts, so this is measured without its effect."


@dataclass(frozen=True)
class Readout:
    name: str
    value: str
    help: str
    remark: str = ""


def _loss(value: float | None) -> str:
    return "undefined" if value is None else show(value)


def readouts(
    metrics: Metrics, data: Data, output: int = 0, options: LayerOptions = PLAIN, awaits_statistics: bool = False
) -> dict[str, Readout]:
    """Those of METRIC_KEYS that apply. Of several targets, the RMSE is that of number `output`, from 0."""
    name, points = ("Test", "test points, which the network never trains on")
    if not data.has_test:
        name, points = "Train", "training points. There are no test points"
    found = {
        "loss": Readout(f"{name} loss", _loss(metrics.loss), f"The mean loss, without penalties, on the {points}.")
    }
    baseline = data.baseline_accuracy
    if metrics.accuracy is not None and baseline is not None and data.table.multi_label:
        found["accuracy"] = Readout(
            f"{name} accuracy",
            percent(metrics.accuracy),
            f"The share of labels right on the {points}. Always giving each label’s commoner answer gets "
            f"{percent(baseline)}.",
            f"commoner answers {percent(baseline, 0)}" if baseline > 0.5 + _IMBALANCED else "",
        )
    elif metrics.accuracy is not None and baseline is not None:
        found["accuracy"] = Readout(
            f"{name} accuracy",
            percent(metrics.accuracy),
            f"The accuracy on the {points}. Always naming their commonest class gets {percent(baseline)}.",
            f"commonest class {percent(baseline, 0)}" if baseline > 1 / (len(data.classes) or 2) + _IMBALANCED else "",
        )
    elif metrics.rmse:
        target = (data.table.target_names or [data.table.target_name])[output]
        about = f"The root mean square error, in the units of {target}, on the {points}."
        several = len(metrics.rmse) > 1
        found["rmse"] = Readout(
            f"{name} RMSE", _loss(metrics.rmse[output]), about, f"of {target[:16]}" if several else ""
        )
    if metrics.rmse and data.has_test:
        found["loss"] = replace(found["loss"], remark=f"train {_loss(metrics.train_loss)}")
    for key, readout in _health(metrics, options).items():
        remark = "" if key == "dead" else "before batch norm"
        waiting = replace(readout, help=f"{readout.help} {_AWAITING}", remark=remark)
        found[key] = waiting if awaits_statistics else readout
    return found


def _health(metrics: Metrics, options: LayerOptions) -> dict[str, Readout]:
    found, skip = {}, " Where a layer has a skip, the signal and the gradient also go round it." if options.skip else ""
    if metrics.saturated_share is not None:
        gate = " The gate can still change the unit’s output." if options.gated else ""
        about = f"How often a hidden unit’s function is saturated on a training point.{gate}{skip}"
        found["saturated"] = Readout("Saturated", percent(metrics.saturated_share, 0), about)
    elif metrics.active_share is not None:
        about = "How often a hidden unit’s z is above 0 on a training point."
        found["active"] = Readout("Active", percent(metrics.active_share, 0), about)
    if metrics.unit_count:
        about = (
            f"A unit is dead when its function’s slope is zero on every training point, {_dead_means(options)}{skip}"
        )
        found["dead"] = Readout("Dead units", f"{metrics.dead_count} of {metrics.unit_count}", about)
    return found


def _dead_means(options: LayerOptions) -> str:
    if options == replace(PLAIN, skip=options.skip):
        return "so no gradient reaches its weights."
    # A gate, a learnt α or the statistics of a norm can each carry a gradient that the slope does not.
    return "so no gradient passes back through that function."


def describe_confusion(classes: Sequence[str], metrics: Metrics) -> str:
    counts, points = metrics.confusion, "test" if metrics.has_test else "training"
    mistakes = counts - np.diag(counts.diagonal())
    tally = f"{counts.trace():,} of {counted(int(counts.sum()), f'{points} point')} right."
    if not mistakes.any():
        return tally
    true, chosen = divmod(int(mistakes.argmax()), len(classes))
    most, mistake = int(mistakes.max()), f"to take {classes[true]} for {classes[chosen]}"
    if most == mistakes.sum():
        return f"{tally} {'The one mistake' if most == 1 else 'Every mistake'} is {mistake}."
    if most == 1:
        return f"{tally} No mistake is made twice."
    commonest = "The commonest mistake" if (mistakes == most).sum() == 1 else "One of the commonest mistakes"
    return f"{tally} {commonest}, made {most:,} times, is {mistake}."


def describe_gradients(metrics: Metrics) -> str:
    first, last = metrics.gradient_sizes[0], metrics.gradient_sizes[-1]
    if first is None or last is None:
        return "The gradient is not finite."
    if len(metrics.gradient_sizes) == 1:
        return f"With no hidden layer there is only the output’s gradient, of size {show(last, 2)}."
    if not first:
        return "No gradient reaches the first layer, so its weights cannot learn."
    return f"The gradient has size {show(last, 2)} at the output layer and {show(first, 2)} at the first layer."
