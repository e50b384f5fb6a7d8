"""File work as a worker process runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.processes.child import JobContext

if TYPE_CHECKING:
    from activation_lab.files.sheet import Sheet

PREVIEW_ROWS = 50


def call(context: JobContext, function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


@dataclass(frozen=True, eq=False)
class Pasted:
    text: str
    name = "Pasted cells"


@dataclass(frozen=True)
class Preview:
    """All that the window needs of a sheet, which itself stays in the worker."""

    names: tuple[str, ...]
    unfit: dict[str, str]
    """Why a column is not an input by default."""
    numeric: frozenset[str]
    row_numbers: tuple[int, ...]
    cells: tuple[tuple[str, ...], ...]
    """The first few of each column."""
    target: str
    inputs: tuple[str, ...]
    task: str
    words: tuple[str, ...] = ()
    """What the table would hold, then its notes."""
    error: str = ""
    has_strays: bool = False


def load_readers(context: JobContext) -> None:
    """Done while the user is still choosing a file."""
    from activation_lab.files import table_choice  # noqa: F401


@lru_cache(maxsize=1)
def _sheet(origin: Path | Pasted) -> "Sheet":
    from activation_lab.files.sheet import parse_sheet, read_sheet

    return read_sheet(origin) if isinstance(origin, Path) else parse_sheet(origin.name, origin.text)


def chosen_table(context: JobContext, wanted: dict[str, Any]) -> Table:
    """`context.kept` is where the cells come from; `wanted` holds the fields of `Wanted`."""
    from activation_lab.files.table_choice import Selection, Wanted

    return Selection(_sheet(context.kept), Wanted(**wanted)).table()


def preview(context: JobContext, wanted: dict[str, Any]) -> Preview:
    from activation_lab.files.table_choice import Selection, StrayError, Wanted

    sheet = _sheet(context.kept)
    selection = Selection(sheet, Wanted(**wanted))
    outcome: dict[str, Any]
    try:
        table = selection.table()
        outcome = {"words": (table.description, *table.notes)}
    except InputError as error:
        outcome = {"error": str(error), "has_strays": isinstance(error, StrayError)}
    shown = range(min(len(sheet.row_numbers), PREVIEW_ROWS))
    return Preview(
        tuple(column.name for column in sheet.columns),
        {column.name: reason for column, reason in selection.reasons.items()},
        frozenset(column.name for column in sheet.columns if column.numeric),
        tuple(sheet.row_numbers[:PREVIEW_ROWS].tolist()),
        tuple(tuple(column.text(row)[:80] for row in shown) for column in sheet.columns),
        selection.target.name,
        tuple(column.name for column in selection.inputs),
        selection.task,
        **outcome,
    )
