"""A window's work as it is kept between launches: a folder with a small file, and the table in one of its own.

The small file is rewritten as the work changes. The table is written once, and before the file that names it.
"""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.core.nn.progress import Progress
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

from . import experiment_file
from .disk import JSON_ERRORS, damaged, read_bytes, write_atomically

_STATE = "session.json"
_NAME = "The kept work"
_ABOUT_BYTES = 100_000


class About(Struct, frozen=True):
    time: Annotated[float, Meta(ge=0, le=1e11)]
    description: str
    page: str
    path: str | None
    stamp: tuple[int, int]
    modified: bool
    at_risk: bool
    """It has data, training or formulas that no file holds."""
    backup_of: str = ""
    """In a backup, the kind of thing that it was made for. Empty in a window's own folder."""
    size: int = 0
    """In a backup, the rows or epochs of that thing."""


class _State(Struct):
    about: About
    table: Annotated[str, Meta(pattern=r"^table-\w+\.json$")] | None
    experiment: Raw


def write_table(folder: Path, table: Table, durable: bool) -> str:
    name = f"table-{secrets.token_hex(4)}.json"
    write_atomically(folder / name, experiment_file.encode_table(table), durable)
    return name


def write_state(
    folder: Path, about: About, experiment: Experiment, progress: Progress, table_name: str | None, durable: bool
) -> None:
    """Raises InputError."""
    try:
        _write_state(folder, about, experiment_file.encode(experiment, progress, None), table_name, durable)
    except OSError:
        raise InputError(f"Cannot write to {folder}.") from None


def write_backup(parent: Path, about: About, experiment: Experiment, progress: Progress) -> None:
    """The folder is named after its content, so the same work is never kept twice. Raises InputError."""
    content = experiment_file.encode(experiment, progress, None)
    table = experiment_file.encode_table(experiment.table) if experiment.table else b""
    folder = parent / hashlib.sha256(content + table).hexdigest()[:16]
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if table:
            write_atomically(folder / "table-0.json", table, durable=False)
        _write_state(folder, about, content, "table-0.json" if table else None, durable=False)
    except OSError:
        raise InputError(f"Cannot write to {parent}.") from None


def _write_state(folder: Path, about: About, experiment: bytes, table_name: str | None, durable: bool) -> None:
    write_atomically(folder / _STATE, msgspec.json.encode(_State(about, table_name, Raw(experiment))), durable)
    for path in folder.glob("table-*.json"):
        if path.name != table_name:
            path.unlink(missing_ok=True)


def read_about(folder: Path) -> About:
    """From the file's start alone if it can be: a large network's weights take tens of megabytes."""
    with suppress(OSError, *JSON_ERRORS), (folder / _STATE).open("rb") as file:
        start = file.read(_ABOUT_BYTES).removeprefix(b'{"about":')
        if file.read(1):
            return msgspec.json.decode(start.partition(b',"table":')[0], type=About)
    return _read_state(folder).about


Session = tuple[About, Lab, str | None]
"""The last is the name of the table's file."""


def read_session(folder: Path) -> Session:
    """Raises InputError."""
    state, table = _read_state(folder), None
    if state.table:
        table = experiment_file.decode_table(_NAME, read_bytes(folder / state.table, experiment_file.MOST_MEGABYTES))
    return state.about, experiment_file.decode(_NAME, bytes(state.experiment), table), state.table


def _read_state(folder: Path) -> _State:
    try:
        return msgspec.json.decode(read_bytes(folder / _STATE, experiment_file.MOST_MEGABYTES), type=_State)
    except JSON_ERRORS as error:
        raise damaged(_NAME, error) from None
