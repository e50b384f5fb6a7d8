"""From what the user names on the command line or in the API to a lab that is ready to train."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, Literal

import numpy as np

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.model.experiment import OWN_DATA, Experiment
from activation_lab.model.lab import Lab, Restart
from activation_lab.model.options import with_options
from activation_lab.model.settings import Switch

from . import experiment_file
from .disk import WORKBOOK_SUFFIXES, PathName, as_path
from .playground import is_link, read_link

Source = PathName | Any
"""A file, a link, or the data itself: an array, a list of rows or a data frame."""
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
TABLE_OPTIONS = ("target", "inputs", "task", "header")
FITTED_SETTINGS = ("features", "scaling", "output", "loss", "map_inputs", "pictures")
"""Those that suit one set of data and not another."""
_HEADER = Switch("Header", "Whether a table’s first row holds the names of its columns.")


def is_named(source: object) -> bool:
    """Whether it names a file or a link, rather than holding the data itself."""
    return isinstance(source, str | bytes | PathLike)


def kind_of(source: PathName) -> Literal["link", "table", "lesson", "experiment"]:
    if is_link(source):
        return "link"
    suffix = as_path(source).suffix.lower()
    if suffix in (*TABLE_SUFFIXES, *WORKBOOK_SUFFIXES, ".arff"):
        return "table"
    return "lesson" if suffix == ".toml" else "experiment"


def switch_to(table: Table) -> dict[str, Any]:
    """The changes that bring in a new table. Choices made for other data, as a link's are, could silently spoil it."""
    usual = Experiment()
    return {"table": table, "dataset": OWN_DATA} | {key: usual.value(key) for key in FITTED_SETTINGS}


def open_lab(source: Source | None, options: Mapping[str, Any]) -> Lab:
    """The lab that `source` describes, or the default one, with `options` applied on top.

    The source, or the option `data`, may also be an array or a data frame, and the option `y` its targets.
    """
    given = {key: value for key, value in options.items() if value is not None}
    kind = None if source is None else kind_of(source) if is_named(source) else "table"
    if kind == "lesson":
        raise InputError(f"{source} is a lesson, which opens in the window only: give it with no command.")
    if kind == "table":
        if "data" in given:
            raise InputError("Give one table: either as the source or as data.")
        given["data"] = source
    saved = experiment_file.load(as_path(source)) if kind == "experiment" else None
    experiment = saved.experiment if saved else read_link(str(source)) if kind == "link" else Experiment()

    columns, y = take_table_options(given), given.pop("y", None)
    if y is not None and ("data" not in given or is_named(given["data"])):
        raise InputError("y goes with an array or a data frame of inputs. For a file, name its target column.")
    if "data" in given:
        if given.get("dataset", OWN_DATA) != OWN_DATA:
            raise InputError("Give either a built-in data set or a table of your own, not both.")
        columns["worked_example"] = "weights" in given
        given = switch_to(_read_table(given.pop("data"), y, columns)) | given
    elif columns:
        raise InputError(f"The {next(iter(columns))} option is for a table. Name its file too, with the data option.")
    experiment = with_options(experiment, given)
    if saved is None:
        return Lab.start(experiment)
    lab = saved.changed_to(experiment)
    if lab.shares_start_with(saved) or np.array_equal(saved.progress.parameters, saved.config.start().parameters):
        return lab
    return replace(lab, restart=Restart(as_path(source).absolute(), saved.progress.epoch))


def take_table_options(options: dict[str, Any]) -> dict[str, Any]:
    """Removes from `options` those that say how to read a table, and returns them."""
    taken = {key: options.pop(key) for key in TABLE_OPTIONS if key in options}
    if "header" in taken:
        taken["header"] = _HEADER.check(taken["header"])
    return taken


def _read_table(source: Source, y: Any, options: dict[str, Any]) -> Table:
    # These take a fifth of a second to import, which most runs can be spared.
    from activation_lab.files.tables.arrays import array_table
    from activation_lab.files.tables.reading import read_sheet
    from activation_lab.files.tables.selection import ColumnOptions, Selection

    header = options.pop("header", None)
    if not is_named(source):
        if header is not None:
            raise InputError("The header option is for a file. An array has no header, and a data frame has its own.")
        return array_table(source, y, ColumnOptions(**options))
    if is_link(source):
        raise InputError("Nothing is ever downloaded. Save the table first, and name its file.")
    sheet = read_sheet(as_path(source), header)
    return Selection(sheet, ColumnOptions(**options)).table()
