"""Finding the columns that the user names: by name, by number from 1, or by a range such as 2-10."""

import re
from collections.abc import Iterable, Sequence

from activation_lab.core.errors import InputError
from activation_lab.model.settings import canonical

from .sheet import Column, Sheet

Name = str | int
_RANGE = re.compile(r"\s*(\d+)\s*[-–]\s*(\d+)\s*")


def find_column(sheet: Sheet, name: Name) -> Column:
    matches = _matches(sheet, name)
    if len(matches) != 1:
        amount = "several columns like" if matches else "no column"
        raise InputError(f"{sheet.name} has {amount} {str(name)[:60]!r}. {sheet.listing}")
    return matches[0]


def find_columns(sheet: Sheet, names: Name | Sequence[Name]) -> list[Column]:
    """In the order given, each once. In a string, commas part the names."""
    each = _split(sheet, names) if isinstance(names, str) else names if isinstance(names, Iterable) else [names]
    return list(dict.fromkeys(column for name in each for column in _column_or_range(sheet, name)))


def find_targets(sheet: Sheet, names: Name | Sequence[Name]) -> list[Column]:
    """At least one."""
    if isinstance(names, str) and _matches(sheet, names):
        return [find_column(sheet, names)]
    return find_columns(sheet, names) or [find_column(sheet, "")]


def _column_or_range(sheet: Sheet, name: Name) -> Sequence[Column]:
    if _matches(sheet, name) or not (ends := _RANGE.fullmatch(str(name))):
        return [find_column(sheet, name)]
    columns = [find_column(sheet, end) for end in ends.groups()]
    first, last = map(sheet.columns.index, columns)
    if first > last:
        raise InputError(f"The range of columns {str(name)[:60]!r} runs backwards. {sheet.listing}")
    return sheet.columns[first : last + 1]


def _matches(sheet: Sheet, name: Name) -> list[Column]:
    columns, text = sheet.columns, " ".join(str(name).split())
    return (
        [column for column in columns if column.name == text]
        or [column for column in columns if canonical(column.name).casefold() == canonical(text).casefold()]
        or [column for column in columns if not column.named and column.name == f"column {text}"]
        or [column for place, column in enumerate(columns, start=1) if str(place) == text]
    )


def _split(sheet: Sheet, text: str) -> list[Name]:
    # A name may hold commas too: the longest that fits is taken.
    pieces, names = text.split(","), list[Name]()
    while pieces:
        size = next((size for size in (4, 3, 2) if _matches(sheet, ",".join(pieces[:size]))), 1)
        names.append(",".join(pieces[:size]).strip())
        del pieces[:size]
    return [name for name in names if name]
