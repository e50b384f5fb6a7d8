"""Race activations over many seeds, with the same data, random draws and batch order for each."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from activation_lab.api.compare import EPOCHS, SEEDS, USUAL_RANGE, Plan, plan, run_plan
from activation_lab.api.comparison import RacedRun, rate_sweep
from activation_lab.core.activations.activation import FREE_SYMBOL
from activation_lab.core.text.numbers import show
from activation_lab.core.text.race_report import Rows, race_report
from activation_lab.files.csv_export import check_csv_destination, write_csv
from activation_lab.files.disk import as_path, protect_inputs
from activation_lab.model.compare_settings import CompareSettings
from activation_lab.model.experiment import OWN_DATA

from .arguments import Parser, add_settings, settings_given
from .progress_line import progress_line

_USUAL = CompareSettings()
_OPTIONS = {
    "activations": f"The functions to race, separated by commas. Default: {','.join(_USUAL.activations)}.",
    "seeds": f"{SEEDS.help} Default: {_USUAL.seeds}.",
    "epochs": f"{EPOCHS.help} Default: {_USUAL.epochs}.",
    "learning_rates": f"Rates to try each function at, separated by commas, or {USUAL_RANGE} for ten that suit the "
    "optimiser. Default: only --learning-rate.",
    "shapes": "Hidden layers to repeat the race with, separated by slashes, such as none/4/8,8.",
    "datasets": "Data sets to repeat the race on, separated by commas.",
    "target_accuracy": f"The accuracy to race to, up to 1; kept above the baseline. Default: {_USUAL.target}.",
    "target_loss": f"In a regression, the loss to race to. Default: {_USUAL.target_loss}.",
}
_FAIRER = f"One rate can favour one function. To race each at its own best rate, add --learning-rates {USUAL_RANGE}."
_FIRST_HEADINGS = ("dataset", "hidden", "activation")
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
            rows = [_csv_row(each, bool(planned.rates)) for each in runs]
            write_csv(table, rows[0], [row.values() for row in rows])
    finally:
        # A full disk must not cost the results of a long race.
        if arguments.json:
            print(json.dumps([each.summary() for each in runs], allow_nan=False))
        else:
            print("\n\n".join([*runs[0].notes, *_option_note(runs), *(_in_words(race, planned) for race in races)]))
    return 0


def _destination(name: str, inputs: Sequence[str | None]) -> Path:
    """Checked before the race, rather than after it."""
    path = as_path(name)
    protect_inputs(path, inputs)
    check_csv_destination(path, _FIRST_HEADINGS)
    return path


def _csv_row(run: RacedRun, with_rate: bool) -> dict[str, object]:
    experiment = run.lab.experiment
    function = experiment.function()
    return {
        "dataset": run.lab.data.table.name if experiment.dataset == OWN_DATA else experiment.dataset,
        # A spreadsheet would read 8,8 as a decimal and 8-8 as a date.
        "hidden": "x".join(map(str, experiment.hidden)) or "none",
        "activation": run.activation,
        "parameter": function.parameter if function.definition.parameter else None,
        **({"learning_rate": run.learning_rate} if with_rate else {}),
        "seed": run.seed,
        **{name: getattr(run, name) for name in _RESULTS},
    }


def _in_words(race: Sequence[Sequence[RacedRun]], planned: Plan) -> str:
    sweeps = [rate_sweep(runs) for runs in race]
    report = race_report(race[0][0].lab.data.table.name, planned.epochs, sweeps, planned.usual_rate)
    if not report.by_rate:
        return "\n".join([report.heading, *_aligned(report.by_function), report.verdict, _FAIRER])
    return "\n".join([report.heading, *_aligned(report.by_rate), "", *_aligned(report.by_function), report.verdict])


def _option_note(runs: Sequence[RacedRun]) -> list[str]:
    """The parameter that --a sets is written k, since a is also a neuron's output."""
    functions = (each.lab.experiment.function() for each in runs)
    values = {
        show(each.parameter)
        for each in functions
        if (own := each.definition.parameter) and own.symbol == FREE_SYMBOL and each.parameter != own.default
    }
    return [f"The parameter a = {value} is written {FREE_SYMBOL} below." for value in sorted(values)]


def _aligned(rows: Rows) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
