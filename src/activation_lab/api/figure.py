"""Drawing a figure to a file."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from activation_lab.core.errors import InputError
from activation_lab.files.disk import PathName, as_path, check_writable, protect_inputs
from activation_lab.files.sources import Source, is_named, open_lab
from activation_lab.model.options import with_options
from activation_lab.model.pages import PAGES
from activation_lab.model.settings import Choice, Several
from activation_lab.processes.command import SAFE_FOLDER, own_command

from .run import Run
from .train import EPOCHS, train_lab

SUFFIXES = (".svg", ".pdf", ".png", ".csv")
_PLOT_NAMES = ("function", "derivative", "map", "network", "loss", "gradients", "confusion")
PLOTS = Several(
    "Plots",
    "The Workbench’s plots to draw. Default: function,derivative, and for a trained network its whole page.",
    Choice("Plot", "", {name: name for name in _PLOT_NAMES}),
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
    plots: str | Sequence[str] | None = None,
    page: str | None = None,
    theme: str = "light",
    epochs: int = 0,
    **settings: Any,
) -> None:
    """Draw `plots`, or a whole `page`, to an .svg, .pdf or .png file, or write the values of one to a .csv file.

    `source` is a run, or what `train` takes; `epochs` trains it further first. It needs no display. The drawing is done
    in another process, so that this one never loads Qt.
    """
    words = ["figure", f"--file={destination(path).absolute()}", f"--theme={THEME.check(theme)}"]
    words += [] if plots is None else [f"--plots={','.join(PLOTS.check(plots))}"]
    words += [] if page is None else [f"--page={PAGE.check(page)}"]
    if isinstance(source, Run) and y is None:
        lab = source.lab.changed_to(with_options(source.lab.experiment, settings))
    else:
        lab = open_lab(source, settings | {"y": y})
        protect_inputs(as_path(path), filter(is_named, [source, settings.get("data")]))
    count = int(EPOCHS.check(epochs))
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "figure.actlab")
        (train_lab(lab, count) if count else Run(lab)).save(saved)
        done = subprocess.run(
            own_command(*words, str(saved)), cwd=SAFE_FOLDER, capture_output=True, text=True, errors="replace"
        )
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2].removeprefix("activation-lab: ")
        raise (InputError if done.returncode == _BAD_INPUT else RuntimeError)(reason)
