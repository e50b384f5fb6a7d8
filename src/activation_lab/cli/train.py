"""Train a network and print the result. The exit status is 1 if it diverged."""

import argparse
import json
import sys

from activation_lab.api.run import Run, destination
from activation_lab.api.train import DEFAULT_EPOCHS, EPOCHS, train_lab
from activation_lab.core.text.table import baseline_rule, task_name
from activation_lab.files import playground
from activation_lab.files.sources import open_lab
from activation_lab.model.experiment import OWN_DATA
from activation_lab.processes.interrupts import interrupts_deferred

from .arguments import Parser, add_settings, settings_given
from .progress_line import progress_line


def describe(parser: Parser) -> None:
    parser.add_argument("--epochs", default=DEFAULT_EPOCHS, metavar="N", help=f"{EPOCHS.help} Default: %(default)s.")
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    parser.add_argument("--save", metavar="FILE.actlab", help="Save the experiment, to open or train further.")
    parser.add_argument("--overwrite", action="store_true", help="Let a run that started again replace its source.")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    epochs = int(EPOCHS.check(arguments.epochs))
    lab = open_lab(arguments.source, settings_given(arguments))
    path = None if arguments.save is None else destination(lab, arguments.save, arguments.overwrite)
    with interrupts_deferred() as interrupted:
        with progress_line("Training") as show_progress:
            result = train_lab(lab, epochs, show_progress, interrupted)
        if path:
            result.save(path, arguments.overwrite)
        if path and interrupted():
            print(f"activation-lab: saved {path} at epoch {result.epochs}", file=sys.stderr)
    if playground.is_link(arguments.source):
        result.notes.append(playground.NOTE)
    print(json.dumps(result.summary(), allow_nan=False) if arguments.json else _in_words(result))
    return int(result.status == "diverged")


def _in_words(result: Run) -> str:
    experiment, data = result.lab.experiment, result.lab.data
    sizes = "-".join(map(str, result.lab.config.architecture.sizes))
    lines = [
        f"{experiment.function().label} network {sizes} on {data.table.name}: {result.status} after "
        f"{result.epochs} epochs",
        f"rows      {result.rows} used, {result.rows_skipped} skipped",
        f"output    {result.lab.config.architecture.output.label}",
    ]
    if experiment.dataset == OWN_DATA:
        lines[1:1] = [f"target    {result.target} ({task_name(data.table)})", f"inputs    {', '.join(result.inputs)}"]
    for name, form, scores in (
        ("loss", ".4g", {"train": result.train_loss, "test": result.test_loss}),
        ("accuracy", ".1%", {"train": result.train_accuracy, "test": result.test_accuracy}),
    ):
        if known := [f"{rows} {value:{form}}" for rows, value in scores.items() if value is not None]:
            lines.append(f"{name:<10}{', '.join(known)}")
    if result.baseline_accuracy is not None:
        lines.append(f"baseline  {result.baseline_accuracy:.1%}, by always {baseline_rule(data.table.multi_label)}")
    return "\n".join([*lines, *result.notes, *filter(None, [result.trouble])])
