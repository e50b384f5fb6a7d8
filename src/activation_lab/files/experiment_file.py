"""The .actlab format: one JSON object that holds a whole lab. docs/experiment-files.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from activation_lab.core.arrays import Floats, frozen
from activation_lab.core.data.table import LARGEST_VALUE, MOST_CLASSES, Table
from activation_lab.core.errors import InputError
from activation_lab.core.nn.memory import check_table_fits
from activation_lab.core.nn.progress import EPOCH, HISTORY_COLUMNS, LONGEST_HISTORY, Progress
from activation_lab.model.editing import validated
from activation_lab.model.experiment import MOST_INPUTS, MOST_ROWS, Experiment
from activation_lab.model.lab import MOST_MARKS, Lab
from activation_lab.model.preparation import is_slow_to_prepare

from . import migrations
from .disk import (
    JSON_ERRORS,
    MEGABYTE,
    PathName,
    as_path,
    check_writable,
    damaged,
    read_bytes,
    too_large,
    write_atomically,
)

SUFFIX, FORMAT, VERSION = ".actlab", "activation-lab", 2
MOST_MEGABYTES = 256
"""Room for the largest table that can be opened, with every digit of its numbers."""
_MOST_SETTINGS_MEGABYTES = 48
"""Room for the starting weights of the largest network."""
_MOST_PARTS = 1_000_000
"""A real file has a few thousand lists and names. Each takes twenty times its text's memory once it is read."""

_QUICK_BYTES, _LARGEST_COUNT = 1_000_000, 2**53

_Count = Annotated[int, Meta(ge=0, le=_LARGEST_COUNT)]
_NULL = Raw(b"null")


class _Label(Struct):
    format: str = ""
    version: Annotated[int, Meta(ge=1)] = VERSION


class _DataSettings(Struct):
    dataset: str
    samples: int


class _Outline(Struct):
    settings: _DataSettings


class _Table(Struct, forbid_unknown_fields=True):
    name: str
    input_names: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_INPUTS)]
    target_name: str
    # Each column is turned into Python's floats only in its turn, which keeps a large table's memory low.
    columns: Annotated[list[Raw], Meta(max_length=MOST_INPUTS)]
    targets: Raw
    classes: Annotated[tuple[str, ...], Meta(max_length=MOST_CLASSES)] = ()
    rows_skipped: _Count = 0
    notes: tuple[str, ...] = ()
    reach: Annotated[float, Meta(ge=1e-6, le=1e6)] | None = None
    ranks: Raw = _NULL
    target_names: Annotated[tuple[str, ...], Meta(max_length=MOST_CLASSES)] = ()
    multi_label: bool = False


class _Training(Struct, forbid_unknown_fields=True):
    epoch: _Count
    steps: _Count
    diverged: bool
    parameters: Raw
    memory: Annotated[list[Raw], Meta(max_length=8)]
    history: dict[str, Raw]
    marks: Annotated[tuple[tuple[_Count, str], ...], Meta(max_length=MOST_MARKS)] = ()


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    settings: Raw
    training: _Training | None = None
    table: _Table | None = None


def save_path(name: PathName) -> Path:
    """Where to save, checked. The suffix is insisted on, so that a slip cannot overwrite the user's table."""
    path = as_path(name)
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"Cannot save {path}: an experiment’s name must end in {SUFFIX}.")
    check_writable(path)
    return path


def save(path: Path, experiment: Experiment, progress: Progress) -> None:
    """A table that has been put away is left out: the file may go to people who should not have it."""
    table = experiment.table_in_use
    if table and _likely_length(table) > 1.05 * MOST_MEGABYTES * MEGABYTE:
        raise too_large(path.name, MOST_MEGABYTES)
    content = encode(experiment, progress, table)
    if len(content) > MOST_MEGABYTES * MEGABYTE:
        raise too_large(path.name, MOST_MEGABYTES)
    write_atomically(path, content)


def is_slow_to_load(path: Path) -> bool:
    """A small file can ask for much generated data. One that cannot be read is quick to refuse."""
    with suppress(OSError, *JSON_ERRORS):
        if path.stat().st_size > _QUICK_BYTES:
            return True
        if path.is_file():
            asked = msgspec.json.decode(path.read_bytes(), type=_Outline).settings
            return is_slow_to_prepare(Experiment(dataset=asked.dataset, samples=asked.samples))
    return False


def load(path: Path) -> Lab:
    return decode(path.name, read_bytes(path, MOST_MEGABYTES))


def encode(experiment: Experiment, progress: Progress, table: Table | None) -> bytes:
    """The table is given apart from its experiment, so that it can be left out and stored by `encode_table`."""
    settings = msgspec.to_builtins(replace(experiment, table=None))
    del settings["table"]
    training = _Training(
        progress.epoch,
        min(progress.steps, _LARGEST_COUNT),
        progress.diverged,
        _numbers(progress.parameters),
        [_numbers(row) for row in progress.memory],
        dict(zip(HISTORY_COLUMNS, map(_numbers, progress.history.T), strict=True)),
        progress.marks,
    )
    readable = Raw(b"\n" + msgspec.json.format(msgspec.json.encode(settings)))
    stored = _File(FORMAT, VERSION, readable, training, _stored(table) if table else None)
    # Adding the last newline afterwards would copy a large table's text once more.
    return msgspec.json.Encoder().encode_lines([stored])


def decode(name: str, content: bytes, table: Table | None = None) -> Lab:
    """Raises InputError that names the file. `table` stands in for one that was left out."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    looks_right = content.lstrip()[:1] == b"{"
    with _blaming(name):
        label = msgspec.json.decode(content, type=_Label) if looks_right else _Label()
    if label.format != FORMAT:
        raise InputError(f"{name} is not an Activation Lab experiment.")
    if label.version > VERSION:
        raise InputError(
            f"{name} needs a newer Activation Lab: its format is version {label.version}; this reads 1 to {VERSION}."
        )
    with _blaming(name):
        if sum(map(content.count, b'"[{')) > _MOST_PARTS:
            raise InputError("it has far too many lists and names")
        stored = msgspec.json.decode(content, type=_File)
        if len(stored.settings) > _MOST_SETTINGS_MEGABYTES * MEGABYTE:
            raise InputError("its settings are far too long")
        settings = msgspec.json.decode(stored.settings, type=dict[str, Any]) | {"table": None}
        if label.version == 1:
            settings = migrations.version_1_settings(settings)
        if stored.table:
            table = migrations.version_1_table(_table(stored.table)) if label.version == 1 else _table(stored.table)
        experiment = validated(replace(msgspec.convert(settings, Experiment), table=table))
        lab = migrations.version_1_lab(experiment) if label.version == 1 else Lab.start(experiment)
        return lab.with_progress(_progress(stored.training, lab.progress)) if stored.training else lab


def encode_table(table: Table) -> bytes:
    return msgspec.json.encode(_stored(table))


def decode_table(name: str, content: bytes) -> Table:
    with _blaming(name):
        return _table(msgspec.json.decode(content, type=_Table))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, *JSON_ERRORS) as error:
        raise damaged(name, error) from None


def _numbers(array: Floats) -> Raw:
    """The shortest digits that read back to the very same floats."""
    return Raw(msgspec.json.encode(array.tolist()))


def _array(raw: Raw, what: str, fewest: int, most: int) -> Floats:
    # Counted before it is read, since a float takes many times the memory of its text.
    values = msgspec.json.decode(raw, type=list[float]) if bytes(raw).count(b",") <= most else None
    if values is None or not fewest <= len(values) <= most:
        raise InputError(
            f"{what} should hold {most:,} numbers"
            if fewest == most
            else f"{what} should hold {fewest} to {most:,} numbers"
        )
    array = frozen(np.array(values))
    if not np.isfinite(array).all():
        raise InputError(f"{what} should be finite")
    return array


def _likely_length(table: Table) -> float:
    """In bytes, from a sample, so that a table that is far too long is refused before its text fills the memory."""
    sample = table.points[:: max(len(table.points) // 200, 1)]
    return len(_numbers(sample.ravel())) * len(table.points) / len(sample)


def _stored(table: Table) -> _Table:
    return _Table(
        table.name,
        table.input_names,
        table.target_name,
        [_numbers(column) for column in table.points.T],
        _numbers(table.targets.ravel()),
        table.classes,
        table.rows_skipped,
        table.notes,
        table.reach,
        _NULL if table.ranks is None else _numbers(table.ranks),
        table.target_names,
        table.multi_label,
    )


def _table(stored: _Table) -> Table:
    width = len(stored.target_names)
    targets = _array(stored.targets, "the table’s targets", 1, MOST_ROWS * max(width, 1))
    if width and (stored.classes or len(targets) % width or len(targets) > MOST_ROWS * width):
        raise InputError("the table should have a target for each row and each target name, and no classes")
    if stored.multi_label and not (width and np.isin(targets, (0, 1)).all()):
        raise InputError("the table’s labels should be named, and be 0 or 1")
    targets = targets.reshape(-1, width) if width else targets
    rows, classes = len(targets), stored.classes
    if len(stored.columns) != len(stored.input_names):
        raise InputError("the table should have a column for each input name")
    check_table_fits("the table", rows, len(stored.columns))
    points = np.empty((rows, len(stored.columns)))
    for place, column in enumerate(stored.columns):
        points[:, place] = _array(column, "each column of the table", rows, rows)
    if max(points.max(), -points.min(), np.abs(targets).max()) > LARGEST_VALUE:
        raise InputError(f"the table’s numbers should lie within ±{LARGEST_VALUE:g}")
    if classes and not (1 < len(classes) == len(set(classes)) and np.isin(targets, range(len(classes))).all()):
        raise InputError("the table’s targets should be positions among two or more distinct classes")
    ranks = None if stored.ranks == _NULL else _array(stored.ranks, "the table’s ranks", rows, rows)
    names = stored.input_names, stored.target_name
    return Table(
        stored.name,
        points,
        targets,
        *names,
        classes,
        stored.rows_skipped,
        stored.reach,
        stored.notes,
        ranks,
        stored.target_names,
        stored.multi_label,
    )


def _progress(stored: _Training, start: Progress) -> Progress:
    count = len(start.parameters)
    parameters = _array(stored.parameters, "the network’s parameters", count, count)
    if len(stored.memory) != len(start.memory):
        raise InputError(f"the optimiser’s memory should have {len(start.memory)} rows")
    memory = np.array([_array(row, "the optimiser’s memory", count, count) for row in stored.memory])
    if set(stored.history) != set(HISTORY_COLUMNS):
        raise InputError(f"the history should have the columns {', '.join(HISTORY_COLUMNS)}")
    rows = len(_array(stored.history["epoch"], "the history", 0, 2 * LONGEST_HISTORY))
    history = np.column_stack([_array(stored.history[name], "the history", rows, rows) for name in HISTORY_COLUMNS])
    epochs = history[:, EPOCH]
    if (history < 0).any() or (np.diff(epochs) <= 0).any() or (epochs > stored.epoch).any():
        raise InputError(f"the history should run in order up to epoch {stored.epoch}, with nothing negative")
    memory = frozen(memory.reshape(start.memory.shape))
    return Progress(parameters, memory, stored.steps, stored.epoch, stored.diverged, history, stored.marks)
