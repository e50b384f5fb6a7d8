"""File work as a worker process runs it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.core.text.table import table_summary
from activation_lab.processes.child import JobContext

if TYPE_CHECKING:
    from activation_lab.files.tables.sheet import Sheet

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
    numeric: frozenset[str]
    row_numbers: tuple[int, ...]
    cells: tuple[tuple[str, ...], ...]
    """The first few of each column."""
    has_header: bool
    candidates: tuple[str, ...] = ()
    """The columns that could be the target, while the user has yet to choose."""
    targets: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    task: str = ""
    usable: frozenset[str] = frozenset()
    """The columns that can be inputs."""
    unfit: dict[str, str] = field(default_factory=dict)
    """Why a column is not an input by default."""
    words: tuple[str, ...] = ()
    """What the table would hold, then its notes; or the question."""
    error: str = ""
    has_strays: bool = False


def load_readers(context: JobContext) -> None:
    """Done while the user is still choosing a file."""
    from activation_lab.files.tables import reading, selection  # noqa: F401


@lru_cache(maxsize=1)
def _sheet(origin: Path | Pasted, header: bool | None) -> "Sheet":
    from activation_lab.files.tables.reading import parse_sheet, read_sheet

    return read_sheet(origin, header) if isinstance(origin, Path) else parse_sheet(origin.name, origin.text, header)


def chosen_table(context: JobContext, header: bool | None, options: dict[str, Any]) -> Table:
    """`context.kept` is where the cells come from; `options` holds the fields of `ColumnOptions`."""
    from activation_lab.files.tables.selection import ColumnOptions, Selection

    return Selection(_sheet(context.kept, header), ColumnOptions(**options)).table()


def preview(context: JobContext, header: bool | None, options: dict[str, Any]) -> Preview:
    from activation_lab.files.tables.selection import ColumnOptions, Selection, StrayError, can_be_input
    from activation_lab.files.tables.target import UnclearTargetError

    sheet = _sheet(context.kept, header)
    shown = _first_rows(sheet)
    try:
        selection = Selection(sheet, ColumnOptions(**options))
        shown = replace(
            shown,
            targets=tuple(column.name for column in selection.targets),
            inputs=tuple(column.name for column in selection.inputs),
            task=selection.task,
            usable=frozenset(
                each.name for each in sheet.columns if each not in selection.targets and can_be_input(each)
            ),
            unfit={column.name: reason for column, reason in selection.reasons.items()},
        )
        table = selection.table()
    except UnclearTargetError as unclear:
        return replace(shown, candidates=unclear.candidates, words=unclear.question)
    except InputError as error:
        return replace(shown, error=str(error), has_strays=isinstance(error, StrayError))
    return replace(shown, words=(table_summary(table), *table.notes))


def _first_rows(sheet: "Sheet") -> Preview:
    shown = range(min(len(sheet.row_numbers), PREVIEW_ROWS))
    return Preview(
        tuple(column.name for column in sheet.columns),
        frozenset(column.name for column in sheet.columns if column.numeric),
        tuple(sheet.row_numbers[:PREVIEW_ROWS].tolist()),
        tuple(tuple(column.text(row)[:80] for row in shown) for column in sheet.columns),
        sheet.has_header,
    )
