"""The HTML that a notebook shows for each kind of result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from activation_lab.core.activations.activation import Activation
from activation_lab.core.nn.seed_batches import evenly
from activation_lab.core.text.depth import describe_flows
from activation_lab.core.text.functions import function_name
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import percent, show
from activation_lab.core.text.race_report import race_report
from activation_lab.files.sources import open_lab
from activation_lab.model.compare_settings import MOST_FUNCTIONS
from activation_lab.model.figures.settings import CURVES
from activation_lab.model.figures.subject import DepthFlows, FinishedRace, LabPlots

from .markup import block, heading, paragraphs, picture, table

if TYPE_CHECKING:
    from activation_lab.api.run import Run

MOST_RACES_DRAWN = 6
_ONE_RATE = 'One rate can favour one function. To race each at its own best rate, add learning_rates="auto".'


def activation_html(function: Activation) -> str:
    name, lab = function_name(function), open_lab(None, {"activation": function})
    curves = picture(LabPlots(lab, CURVES), f"The formula and the curve of {name}, and of its derivative")
    return block(heading(name), curves, paragraphs([function.advice]))


def run_html(run: "Run") -> str:
    lab = run.lab
    functions = ", ".join(dict.fromkeys(map(function_name, lab.config.architecture.activations)))
    sizes = "-".join(map(str, lab.config.architecture.sizes))
    title = f"{lab.data.table.name}, network {sizes}, {functions or 'no hidden layer'}"
    scores = (
        ("Train loss", run.train_loss, show),
        ("Test loss", run.test_loss, show),
        ("Train accuracy", run.train_accuracy, percent),
        ("Test accuracy", run.test_accuracy, percent),
        ("Baseline accuracy", run.baseline_accuracy, percent),
        ("Dead units", run.dead_units or None, str),
        ("Rows used", run.rows, str),
        ("Rows skipped", run.rows_skipped or None, str),
    )
    known = {name: written(value) for name, value, written in scores if value is not None}
    return block(
        heading(f"{title}: {run.status} after {counted(run.epochs, 'epoch')}"),
        table([list(known), list(known.values())]),
        picture(LabPlots(lab, ("map", "loss"), run.metrics), "The network’s predictions, and its loss by epoch"),
        paragraphs([run.trouble, *run.notes]),
    )


def races_html(races: Sequence[FinishedRace], notes: Sequence[str]) -> str:
    pieces, several_rates = [], len(races[0].sweeps[0].rates) > 1
    description = f"Each function’s result against the {'learning rate' if several_rates else 'epoch'}"
    for number, race in enumerate(races):
        report = race_report(race.labs[0].data.table.name, race.epochs, race.sweeps, race.usual_rate)
        plots = [picture(part, description) for part in _parts(race)] if number < MOST_RACES_DRAWN else []
        pieces += [heading(report.heading), table(report.by_function), *plots, paragraphs([report.verdict])]
    undrawn = f"Only the first {MOST_RACES_DRAWN} races are drawn." if len(races) > MOST_RACES_DRAWN else None
    return block(*pieces, paragraphs([undrawn, None if several_rates else _ONE_RATE, *notes]))


def _parts(race: FinishedRace) -> Iterator[FinishedRace]:
    """One plot has only so many colours to tell functions apart."""
    for places in evenly(range(len(race.labs)), MOST_FUNCTIONS):
        yield replace(race, labs=[race.labs[each] for each in places], sweeps=[race.sweeps[each] for each in places])


def depth_html(depth: DepthFlows) -> str:
    stack = depth.stack
    return block(
        heading(f"{counted(stack.layers, 'untrained layer')} of {counted(stack.width, 'unit')}"),
        picture(depth, "The size of the signal and of the gradient at each layer"),
        paragraphs([describe_flows(depth.flows, depth.plain)]),
    )
