"""Draw a figure to SVG, PDF, PNG or an animated GIF, or write a plot's values to CSV. It needs no display."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from activation_lab.api.figure import PAGE, PLOTS, THEME, destination
from activation_lab.api.train import EPOCHS
from activation_lab.core.analysis.curves.axis_limits import HOME_REACH
from activation_lab.core.errors import InputError, unknown
from activation_lab.core.text.preparation import restart_note
from activation_lab.files.csv_export import write_csv
from activation_lab.files.disk import protect_inputs, write_atomically
from activation_lab.files.sources import open_lab
from activation_lab.files.values import curve_values, loss_history
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.figures.animation import Animation, sweep_animation, training_animation
from activation_lab.model.figures.choice import VIEWS, page_with_view, usual_selection
from activation_lab.model.figures.recorded_training import ShowProgress, trained, with_past_health
from activation_lab.model.figures.settings import (
    CURVES,
    GIF_SIZE,
    SECONDS,
    TITLE,
    USUAL_SECONDS,
    FigureContent,
    Style,
    read_size,
    read_title,
)
from activation_lab.model.figures.sweep import read_sweep
from activation_lab.model.lab import Lab
from activation_lab.processes.interrupts import interrupts_deferred, stop_if_interrupted

from .arguments import Parser, add_settings, help_for, settings_given
from .progress_line import progress_line
from .system_check import require_qt

_SUITED_OPTIONS = {
    "sweep": (".gif",),
    "seconds": (".gif",),
    "size": (".svg", ".pdf", ".png", ".gif"),
    "title": (".svg", ".pdf", ".png", ".gif"),
}
_TRAINING_SHARE = 0.3
"""Of the progress that the window is told about."""


def describe(parser: Parser) -> None:
    add, views = parser.add_argument, "; ".join(f"{page}: {', '.join(each.options)}" for page, each in VIEWS.items())
    add("-o", "--file", required=True, metavar="FILE", help="An .svg, .pdf, .png, .gif or .csv file.")
    add("--plots", metavar="NAMES", help=help_for(PLOTS))
    add("--page", metavar="NAME", help=help_for(PAGE))
    add("--view", metavar="NAME", help=f"Draw a page with this view. From {views}.")
    add("--theme", default="light", metavar="NAME", help=help_for(THEME))
    add("--size", metavar="WxH", help="In pixels, such as 1600x900, or a shape: 16:9, 4:3 or 1:1.")
    add("--title", metavar="TEXT", help=TITLE.help)
    add("--epochs", default=0, metavar="N", help="Train for this many epochs first. A GIF with no sweep shows them.")
    add("--sweep", metavar="NAME=FROM:TO", help="For a GIF, a number to move there and back, such as bias=-4:4.")
    add("--seconds", metavar="N", help=help_for(SECONDS, f"{USUAL_SECONDS:g}"))
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="Any setting, such as depth.norm=layer.")
    # The window makes its GIFs through these.
    add("--panels", default="", help=argparse.SUPPRESS)
    add("--picked", default="{}", type=json.loads, help=argparse.SUPPRESS)
    add("--probe", type=float, help=argparse.SUPPRESS)
    add("--report-progress", action="store_true", help=argparse.SUPPRESS)
    add_settings(parser, display=True)


def run(arguments: argparse.Namespace) -> int:
    path, epochs = destination(arguments.file), int(EPOCHS.check(arguments.epochs))
    protect_inputs(path, [arguments.source, arguments.data])
    suffix = path.suffix.lower()
    for name, suffixes in _SUITED_OPTIONS.items():
        if getattr(arguments, name) is not None and suffix not in suffixes:
            raise InputError(f"The {name} option is for a file that ends in {' or '.join(suffixes)}.")
    THEME.check(arguments.theme)
    selection = _selection(arguments)
    settings = settings_given(arguments) | dict(map(_setting, arguments.set))
    if arguments.view is not None:
        settings[f"{selection.page}.view"] = arguments.view
    has_values = not selection.page and (set(selection.plots) <= set(CURVES) or selection.plots == ("loss",))
    if suffix == ".csv" and not has_values:
        raise InputError("A CSV file holds either the curves (--plots function) or the history (--plots loss).")
    lab = open_lab(arguments.source, settings)
    if suffix == ".csv":
        _write_values(path, _trained(lab, epochs, arguments.report_progress), selection.plots)
    else:
        _draw(arguments, path, lab, selection, epochs)
    if lab.restart:
        print(f"activation-lab: {restart_note(lab.restart.source.name, lab.restart.epochs_lost)}", file=sys.stderr)
    return 0


def _selection(arguments: argparse.Namespace) -> FigureContent:
    plots = () if arguments.plots is None else PLOTS.check(arguments.plots)
    page = "" if arguments.page is None else PAGE.check(arguments.page)
    if arguments.view is not None:
        page = page_with_view(arguments.view, page)
    if plots and page:
        raise InputError("Give either plots or a page, not both.")
    return FigureContent(plots, page, tuple(arguments.panels.split()), arguments.picked, arguments.probe)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"A setting is written KEY=VALUE, such as depth.norm=layer, not {text[:40]!r}.")
    if (key := name.strip().replace("-", "_")) not in SETTINGS:
        raise unknown("setting", name, SETTINGS)
    return key, value


def _trained(lab: Lab, epochs: int, reported: bool) -> Lab:
    with _progress("Training", reported, 0, 1) as show_progress:
        return trained(lab, epochs, show_progress)


def _write_values(path: Path, lab: Lab, plots: tuple[str, ...]) -> None:
    if set(plots) & set(CURVES) or not (plots or lab.progress.epoch):
        x_range = lab.experiment.x_range or (-HOME_REACH, HOME_REACH)
        write_csv(path, *curve_values(lab, lab.neuron, *x_range))
    elif lab.progress.epoch:
        write_csv(path, *loss_history(lab))
    else:
        raise InputError("There is no loss history yet. Give --epochs, or a file that has been trained.")


def _draw(arguments: argparse.Namespace, path: Path, lab: Lab, selection: FigureContent, epochs: int) -> None:
    animated = path.suffix.lower() == ".gif"
    usual_size = GIF_SIZE if animated else None
    pixels = usual_size if arguments.size is None else read_size(arguments.size, animated)
    style = Style(THEME.check(arguments.theme), read_title(arguments.title or ""), pixels)
    sweep = None if arguments.sweep is None else read_sweep(arguments.sweep, lab.experiment)
    seconds = USUAL_SECONDS if arguments.seconds is None else SECONDS.check(arguments.seconds)
    if not (selection.plots or selection.page):
        selection = usual_selection(lab, epochs, animated, sweep)
    if animated and not (sweep or epochs):
        raise InputError("A GIF needs something that changes: a sweep such as bias=-4:4, or epochs to train for.")
    if animated and selection.page == "compare":
        raise InputError("The Compare page cannot be animated, since each frame would be a whole race.")
    require_qt(display=False)
    if "over_time" in selection.plots or (selection.page, lab.experiment.network.view) == ("network", "over_time"):
        with progress_line("Repeating the run") as show_progress:
            lab = with_past_health(lab, show_progress)
    if not animated:
        _save_still(path, _trained(lab, epochs, arguments.report_progress), selection, style)
        return
    reported, split = arguments.report_progress, _TRAINING_SHARE if epochs else 0.0
    with _progress("Training", reported, 0, split) as show_progress:
        if sweep:
            animation = sweep_animation(lab, sweep, epochs, seconds, show_progress)
        else:
            animation = training_animation(lab, epochs, seconds, show_progress)
    with _progress("Drawing", reported, split, 1) as show_progress:
        _save_gif(path, animation, selection, style, show_progress)


def _save_still(path: Path, lab: Lab, selection: FigureContent, style: Style) -> None:
    with _qt():
        from activation_lab.view.export import formats
        from activation_lab.view.export.headless import hidden_plots
        from activation_lab.view.theme import THEMES

        with hidden_plots(lab, selection, stop_if_interrupted) as plots:
            write = formats.draw(plots.figure().styled(style), THEMES[style.theme], path)
    write()


def _save_gif(
    path: Path, animation: Animation, selection: FigureContent, style: Style, show_progress: ShowProgress
) -> None:
    with _qt():
        from activation_lab.view.export.animated import animated_gif
        from activation_lab.view.export.headless import hidden_plots

        with hidden_plots(animation.start, selection, stop_if_interrupted) as plots:
            content = animated_gif(plots, animation, style, show_progress)
    write_atomically(path, content)


@contextmanager
def _qt() -> Iterator[None]:
    with interrupts_deferred(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # The same command gives the same figure, whatever the user's preferences.
        os.environ["ACTIVATION_LAB_HOME"] = home
        from activation_lab.app import application

        application()
        yield


@contextmanager
def _progress(doing: str, reported: bool, start: float, end: float) -> Iterator[ShowProgress]:
    """If it is `reported`, each new percentage of the whole is a line of output."""
    last = -1

    def report(share: float) -> None:
        nonlocal last
        stop_if_interrupted()
        if not reported:
            show_progress(share)
        elif (percent := int(100 * (start + (end - start) * share))) != last:
            last = percent
            print(percent, flush=True)

    with progress_line(doing) as show_progress:
        yield report
