"""Race activations over many seeds, with the same data, random draws and batch order for each."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from activation_lab.api.compare import EPOCHS, SEEDS, RacedRun, plan, run_plan, statistics
from activation_lab.core.text.race import columns, describe_race
from activation_lab.files.csv_export import write_csv
from activation_lab.files.disk import as_path, check_writable, protect_inputs
from activation_lab.model.compare_settings import CompareSettings
from activation_lab.model.experiment import OWN_DATA

from .arguments import Parser, add_settings, settings_given
from .progress_line import progress_line

_USUAL = CompareSettings()
_OPTIONS = {
    "activations": f"The functions to race, separated by commas. Default: {','.join(_USUAL.activations)}.",
    "seeds": f"{SEEDS.help} Default: {_USUAL.seeds}.",
    "epochs": f"{EPOCHS.help} Default: {_USUAL.epochs}.",
    "shapes": "Hidden layers to repeat the race with, separated by slashes, such as none/4/8,8.",
    "datasets": "Data sets to repeat the race on, separated by commas.",
    "target_accuracy": f"The accuracy to race to, up to 1; kept above the baseline. Default: {_USUAL.target}.",
    "target_loss": f"In a regression, the loss to race to. Default: {_USUAL.target_loss}.",
}
_RESULTS = (
    *("status", "epochs", "train_loss", "test_loss", "train_accuracy", "test_accuracy", "epochs_to_target"),
    *("dead_units", "saturated_share", "resolved_init", "race_target", "baseline_accuracy"),
)


def describe(parser: Parser) -> None:
    for name, text in _OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar="VALUE", help=text)
    parser.add_argument("--json", action="store_true", help="Print a JSON list with one object for each run.")
    parser.add_argument("--csv", metavar="FILE", help="Also write a table with one row for each run.")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> int:
    planned = plan(arguments.source, settings_given(arguments) | {name: getattr(arguments, name) for name in _OPTIONS})
    table = None if arguments.csv is None else _destination(arguments.csv, [arguments.source, arguments.data])
    with progress_line("Racing") as show_progress:
        races = run_plan(planned, show_progress)
    runs = [each for race in races for function_runs in race for each in function_runs]
    try:
        if table:
            rows = [_csv_row(each) for each in runs]
            write_csv(table, rows[0], [row.values() for row in rows])
    finally:
        # A full disk must not cost the results of a long race.
        if arguments.json:
            print(json.dumps([each.summary() for each in runs], allow_nan=False))
        else:
            print("\n\n".join([*runs[0].notes, *(_in_words(race, planned.epochs) for race in races)]))
    return 0


def _destination(name: str, inputs: Sequence[str | None]) -> Path:
    """Checked before the race, rather than after it."""
    path = as_path(name)
    check_writable(path)
    protect_inputs(path, inputs)
    return path


def _csv_row(run: RacedRun) -> dict[str, object]:
    experiment = run.lab.experiment
    function = experiment.function()
    return {
        "dataset": run.lab.data.table.name if experiment.dataset == OWN_DATA else experiment.dataset,
        # A spreadsheet would read 8,8 as a decimal and 8-8 as a date.
        "hidden": "x".join(map(str, experiment.hidden)) or "none",
        "activation": run.activation,
        "parameter": function.parameter if function.definition.parameter else None,
        "seed": run.seed,
        **{name: getattr(run, name) for name in _RESULTS},
    }


def _in_words(race: Sequence[Sequence[RacedRun]], epochs: int) -> str:
    lab, summaries = race[0][0].lab, [statistics(runs) for runs in race]
    cells = [[column.title, *map(column.text, summaries)] for column in columns(summaries[0].target)]
    padded = [[text.ljust(max(map(len, texts))) for text in texts] for texts in cells]
    sizes = "-".join(map(str, lab.config.architecture.sizes))
    heading = f"{lab.data.table.name}, network {sizes}, epochs {epochs}, seeds {len(race[0])}: median (middle half)"
    return "\n".join(
        [heading, *("  ".join(line).rstrip() for line in zip(*padded, strict=True)), describe_race(summaries)]
    )
