"""Draw a figure to SVG, PDF or PNG, or write a plot's values to CSV. It needs no display."""

import argparse
import os
import tempfile
from pathlib import Path

from activation_lab.api.figure import PAGE, PLOTS, THEME, destination
from activation_lab.api.train import EPOCHS, train_lab
from activation_lab.core.analysis.axis_limits import HOME_REACH
from activation_lab.core.errors import InputError
from activation_lab.files.csv_export import write_csv
from activation_lab.files.disk import protect_inputs
from activation_lab.files.sources import open_lab
from activation_lab.files.values import curve_values, loss_history
from activation_lab.model.lab import Lab

from .arguments import Parser, add_settings, help_for, settings_given
from .progress_line import progress_line
from .system_check import require_qt

_CURVES = ("function", "derivative")


def describe(parser: Parser) -> None:
    parser.add_argument("-o", "--file", required=True, metavar="FILE", help="An .svg, .pdf, .png or .csv file.")
    parser.add_argument("--plots", metavar="NAMES", help=help_for(PLOTS))
    parser.add_argument("--page", metavar="NAME", help=help_for(PAGE))
    parser.add_argument("--theme", default="light", metavar="NAME", help=help_for(THEME))
    parser.add_argument("--epochs", default=0, metavar="N", help="Train for this many epochs first.")
    add_settings(parser, display=True)


def run(arguments: argparse.Namespace) -> int:
    path, theme, epochs = destination(arguments.file), THEME.check(arguments.theme), EPOCHS.check(arguments.epochs)
    protect_inputs(path, [arguments.source, arguments.data])
    plots = () if arguments.plots is None else PLOTS.check(arguments.plots)
    page = "" if arguments.page is None else PAGE.check(arguments.page)
    if plots and page:
        raise InputError("Give either plots or a page, not both.")
    as_values = path.suffix.lower() == ".csv"
    if as_values and (page or not (set(plots) <= set(_CURVES) or plots == ("loss",))):
        raise InputError("A CSV file holds either the curves (--plots function) or the history (--plots loss).")
    if not as_values:
        require_qt(display=False)
    lab = open_lab(arguments.source, settings_given(arguments))
    if epochs:
        with progress_line("Training") as show_progress:
            lab = train_lab(lab, int(epochs), show_progress).lab
    if not (plots or page):
        plots, page = (_CURVES, "") if not lab.progress.epoch else (("loss",), "") if as_values else ((), "workbench")
    _write_values(path, lab, plots) if as_values else _draw(path, lab, plots, page, theme)
    return 0


def _write_values(path: Path, lab: Lab, plots: tuple[str, ...]) -> None:
    if plots != ("loss",):
        write_csv(path, *curve_values(lab.experiment, lab.neuron, -HOME_REACH, HOME_REACH))
    elif lab.progress.epoch:
        write_csv(path, *loss_history(lab))
    else:
        raise InputError("There is no loss history yet. Give --epochs, or a file that has been trained.")


def _draw(path: Path, lab: Lab, plots: tuple[str, ...], page: str, theme: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # The same command gives the same figure, whatever the user's preferences.
        os.environ["ACTIVATION_LAB_HOME"] = home
        from activation_lab.app import application
        from activation_lab.view.export import formats, headless
        from activation_lab.view.theme import THEMES

        application()
        figure = headless.page_figure(lab, page) if page else headless.workbench_figure(lab, plots)
        write = formats.draw(figure, THEMES[theme], path)
        write()
