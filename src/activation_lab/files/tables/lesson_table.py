"""A lesson's own table. Its steps rely on its inputs and classes, so these follow a fixed rule and no guesses."""

from collections.abc import Sequence

import numpy as np

from activation_lab.core.data.table import FEWEST_ROWS, Table
from activation_lab.model.settings import canonical

from .names import find_columns
from .reading import parse_sheet
from .selection import ColumnOptions, Selection
from .sheet import Column, Sheet

_COUNTER_NAMES = ("id", "index", "row", "rowid", "row_id", "rownames", "no", "no.", "#")


def lesson_table(text: str, targets: Sequence[str] = (), task: str = "") -> Table:
    """The target is the last column, unless some are named.

    The other columns of numbers are inputs, but for a first that counts the rows.
    """
    sheet = parse_sheet("Lesson’s table", text)
    chosen = find_columns(sheet, targets) or [sheet.columns[-1]]
    inputs = [column for column in sheet.columns if column.numeric and column not in chosen]
    if inputs and inputs[0] is sheet.columns[0] and _counts_rows(inputs[0], sheet, alone=len(inputs) == 1):
        del inputs[0]
    options = ColumnOptions(
        [column.name for column in chosen],
        [column.name for column in inputs] or None,
        task or None,
        match_case=True,
        worked_example=len(sheet.row_numbers) < FEWEST_ROWS,
    )
    return Selection(sheet, options).table()


def _counts_rows(column: Column, sheet: Sheet, alone: bool) -> bool:
    values, name = column.values, canonical(column.name)
    if (values % 1).any() or len(np.unique(values)) < len(values):
        return False
    if name.startswith("unnamed:") or (not column.named and sheet.has_header):
        return True
    in_order = len(values) >= FEWEST_ROWS and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return not alone and (name in _COUNTER_NAMES or (in_order and not column.named))
