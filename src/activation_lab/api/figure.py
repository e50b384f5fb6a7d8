"""Drawing a figure to a file."""

import os
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from activation_lab.core.errors import InputError
from activation_lab.core.text.preparation import restart_note
from activation_lab.files.disk import PathName, as_path, check_writable, protect_inputs
from activation_lab.files.sources import Source
from activation_lab.model.figures.choice import VIEWS, page_with_view
from activation_lab.model.figures.settings import SECONDS, WORKBENCH_PLOTS, read_size, read_title
from activation_lab.model.figures.sweep import read_sweep
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.model.pages import PAGES
from activation_lab.model.settings import Choice, Several
from activation_lab.processes.command import SAFE_FOLDER, last_message, own_command

from .keywords import Page, Plot, Theme, TrainKeywords, View
from .progress import notebook_progress
from .run import Run
from .train import EPOCHS, lab_from

SUFFIXES = (".svg", ".pdf", ".png", ".gif", ".csv")
_PLOT_NAMES = {name: name for name in (*WORKBENCH_PLOTS, *NETWORK_VIEWS)}
PLOTS = Several(
    "Plots",
    "The Workbench’s plots and the Network page’s views to draw. "
    "Default: function,derivative, and for a trained network the whole Workbench.",
    Choice("Plot", "", _PLOT_NAMES),
    len(_PLOT_NAMES),
    1,
    distinct=True,
)
PAGE = Choice("Page", "Draw all the plots of this page.", {key: key for key in PAGES})
THEME = Choice("Theme", "The figure’s colours. Default: light, on white.", {"light": "Light", "dark": "Dark"})
_BAD_INPUT = 2


def destination(name: PathName) -> Path:
    path = as_path(name)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot save {path}: a figure’s name must end in one of {', '.join(SUFFIXES)}.")
    check_writable(path)
    return path


def figure(
    path: PathName,
    source: Run | Source | None = None,
    y: Any = None,
    *,
    plots: Plot | Sequence[Plot] | None = None,
    page: Page | None = None,
    view: View | None = None,
    theme: Theme = "light",
    size: str | tuple[int, int] | None = None,
    title: str = "",
    sweep: str | tuple[str, float, float] | None = None,
    seconds: float | None = None,
    epochs: int = 0,
    **settings: Unpack[TrainKeywords],
) -> None:
    """Draw `plots`, or a `page`, to an .svg, .pdf, .png or .gif file, or write the values of one to a .csv file.

    `source` is a run, or what `train` takes; `epochs` trains it further first. `size` is in pixels. A GIF lasts for
    `seconds`, and shows a `sweep` such as ("bias", -4, 4), or else the `epochs` of training. It needs no display. The
    drawing is done in another process, so that this one never loads Qt.
    """
    target = destination(path).absolute()
    options = {
        "file": target,
        "theme": THEME.check(theme),
        "epochs": EPOCHS.check(epochs),
        "plots": None if plots is None else ",".join(PLOTS.check(plots)),
        "page": None if page is None else PAGE.check(page),
        "view": None if view is None else VIEWS[page_with_view(str(view))].check(view),
        "size": None if size is None else "{}x{}".format(*read_size(size, target.suffix.lower() == ".gif")),
        "title": read_title(title or "") or None,
        "seconds": None if seconds is None else SECONDS.check(seconds),
    }
    lab = lab_from(source, y, settings)
    protect_inputs(target, [source, settings.get("data")])
    if lab.restart and not isinstance(source, Run):
        warnings.warn(restart_note(lab.restart.source.name, lab.restart.epochs_lost), stacklevel=2)
    options["sweep"] = None if sweep is None else read_sweep(sweep, lab.experiment)
    words = [f"--{name}={value}" for name, value in options.items() if value is not None]
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "figure.actlab")
        Run(lab).save(saved)
        _run_reporting(own_command("figure", "--report-progress", *words, str(saved)), folder)


def _run_reporting(command: list[str], folder: str) -> None:
    """The child's own temporary files go in `folder`, so that none is left if it has to be killed."""
    environment = os.environ | {"TMPDIR": folder}
    with (
        Path(folder, "errors.txt").open("w+", encoding="utf-8", errors="replace") as errors,
        notebook_progress("Drawing") as show_progress,
        subprocess.Popen(command, cwd=SAFE_FOLDER, env=environment, stdout=subprocess.PIPE, stderr=errors) as child,
    ):
        try:
            for line in child.stdout or ():
                if line.strip().isdigit():
                    show_progress(int(line) / 100)
            child.wait()
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            errors.seek(0)
            raise (InputError if child.returncode == _BAD_INPUT else RuntimeError)(last_message(errors.read()))
