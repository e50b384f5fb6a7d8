"""Train a network and print the result. The exit status is 1 if it diverged."""

import argparse
import json

from ..api.run import Run
from ..api.train import DEFAULT_EPOCHS, EPOCHS, train_lab
from ..files.sources import open_lab
from .arguments import Parser, add_settings, settings_given
from .progress_line import progress_line


def describe(parser: Parser) -> None:
    parser.add_argument("--epochs", default=DEFAULT_EPOCHS, metavar="N", help=f"{EPOCHS.help} Default: %(default)s.")
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    epochs = int(EPOCHS.check(arguments.epochs))
    lab = open_lab(arguments.source, settings_given(arguments))
    with progress_line("Training") as show_progress:
        result = train_lab(lab, epochs, show_progress)
    print(json.dumps(result.summary(), allow_nan=False) if arguments.json else _in_words(result))
    return int(result.status == "diverged")


def _in_words(result: Run) -> str:
    experiment, data = result.lab.experiment, result.lab.data
    sizes = "-".join(map(str, result.lab.recipe.architecture.sizes))
    lines = [
        f"{experiment.function().label} network {sizes} on {data.table.name}: {result.status} after "
        f"{result.epochs} epochs",
        f"rows      {result.rows} used, {result.rows_skipped} skipped",
        f"output    {result.lab.recipe.architecture.output.label}",
    ]
    if result.train_loss is not None and result.test_loss is not None:
        lines.append(f"loss      train {result.train_loss:.4g}, test {result.test_loss:.4g}")
    if result.classes:
        lines.append(f"accuracy  train {result.train_accuracy:.1%}, test {result.test_accuracy:.1%}")
    return "\n".join([*lines, *filter(None, [result.trouble])])
