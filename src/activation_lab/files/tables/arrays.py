"""From arrays, lists and data frames to a sheet. Frames are known by their methods, so neither library is imported."""

import numbers
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from activation_lab.core.arrays import Floats
from activation_lab.core.data.table import LARGEST_VALUE, Table
from activation_lab.core.errors import InputError
from activation_lab.core.nn.memory import check_table_fits
from activation_lab.model.experiment import MOST_INPUTS, MOST_ROWS

from .categories import plain_word
from .column_reader import ColumnReader
from .selection import ColumnOptions, Selection
from .sheet import NO_WORD, Column, Sheet, abridged, unused_name

NAME = "Your data"


def is_frame(value: Any) -> bool:
    return isinstance(value, Mapping) or hasattr(type(value), "columns")


def array_table(x: Any, y: Any, options: ColumnOptions) -> Table:
    """With `y`, every column of `x` is an input unless `options` choose. Without, `x` is a table like any other."""
    named = _named_arrays(x, "X", "x")
    if y is None and options.target is None and not is_frame(x):
        raise InputError("Give the targets after the inputs, as in train(X, y).")
    if y is not None and options.target is not None:
        raise InputError("Give either y or the name of a target column, not both.")
    inputs = len(named)
    named += [] if y is None else _named_arrays(y, "y", "y")
    if y is not None and len(named) == inputs:
        raise InputError("y has no columns.")
    sheet = _sheet(named, inputs)
    if y is not None:
        names = [column.name for column in sheet.columns]
        options = replace(
            options, target=names[inputs:], inputs=names[:inputs] if options.inputs is None else options.inputs
        )
    selection = Selection(sheet, options)
    first, *others = (named[sheet.columns.index(column)][1] for column in selection.targets)
    if options.task is None and not others and str(getattr(first, "dtype", "")).lower().startswith("categor"):
        selection = Selection(sheet, replace(options, task="classes"))
    return selection.table()


def given_points(points: Any, input_names: Sequence[str]) -> Floats:
    """A frame's columns are found by name, with text encoded as in training. If it has none of the names, by order."""
    named = _named_arrays(points, "points", "x") if is_frame(points) else []
    columns = {column.name: column for column in _sheet(named, len(named)).columns} if named else {}
    if not any(name in columns or name.partition(" = ")[0] in columns for name in input_names):
        with suppress(TypeError, ValueError, OverflowError):
            if not np.iscomplexobj(points):
                return _floats(points)
        raise InputError(f"The points must be rows of numbers, for {abridged(input_names)}.")
    return np.column_stack([_input(columns, name, input_names) for name in input_names])


def _floats(values: Any) -> Floats:
    """A number too large for 64 bits becomes infinite, for the caller to refuse."""
    with np.errstate(over="ignore"):
        return np.asarray(values, np.float64, order="C")


def _as_text(value: object) -> str:
    """Half of a character could never be saved, so its code is written out."""
    encoded = value if isinstance(value, bytes) else str(value).encode(errors="backslashreplace")
    return encoded.decode(errors="backslashreplace")


def _input(columns: Mapping[str, Column], name: str, input_names: Sequence[str]) -> Floats:
    if name in columns:
        return columns[name].numbers
    column = next((each for each in columns.values() if name.startswith(f"{each.name} = ")), None)
    if column is None:
        raise InputError(f"The points have no column {name[:60]!r}. Their columns are: {abridged(columns, 40)}.")
    prefix = f"{column.name} = "
    known = [each.removeprefix(prefix) for each in input_names if each.startswith(prefix)]
    spellings = {plain_word(value): value for value in known}
    cells = [column.text(row) for row in range(len(column.values))]
    values = [cell if cell in known else spellings.get(plain_word(cell)) for cell in cells]
    if None in values:
        raise InputError(f"{column.name} was never {cells[values.index(None)][:40]!r} in the training data.")
    return np.array([prefix + str(value) == name for value in values], np.float64)


def _named_arrays(value: Any, role: str, letter: str) -> list[tuple[str, Any]]:
    """Each column, with its name."""
    if hasattr(type(value), "collect"):
        raise InputError(f"{role} is a lazy frame. Call its collect() first.")
    if is_frame(value):
        pairs = value.items() if hasattr(value, "items") else ((name, value[name]) for name in value.columns)
        return [(str(name), cells) for name, cells in pairs]
    array = _array(value, role)
    if array.ndim not in (1, 2):
        found = f"has the shape {array.shape}" if array.ndim else f"is of the type {type(value).__name__}"
        raise InputError(f"{role} must be a list, array or data frame with a row for each point, but it {found}.")
    if array.ndim == 1:
        name = getattr(value, "name", None)
        return [(letter if name in (None, "") else str(name), value if hasattr(value, "dtype") else array)]
    if array.shape[1] > MOST_INPUTS + 1:
        raise InputError(f"{role} has {array.shape[1]:,} columns, over the limit of {MOST_INPUTS:,} inputs.")
    return [(f"{letter}{place}" if len(array.T) > 1 else letter, cells) for place, cells in enumerate(array.T, start=1)]


def _array(value: Any, role: str) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(value), np.array(None), value.data)
    try:
        return np.asarray(value)
    except ValueError:
        raise InputError(f"The rows of {role} are not all the same length.") from None


def _sheet(named: Sequence[tuple[str, Any]], inputs: int) -> Sheet:
    arrays = [_array(cells, name) for name, cells in named]
    for (name, _), array in zip(named, arrays, strict=True):
        if array.ndim > 1:
            raise InputError(f"The column {name[:60]!r} needs one value in each cell. Split it up, or leave it out.")
    if not inputs or not all(array.ndim == 1 and len(array) for array in arrays):
        raise InputError(f"{NAME} must have at least one column and one row, with one value in each cell.")
    rows = len(arrays[0])
    for place, array in enumerate(arrays):
        if len(array) != rows:
            first, other = ("X", "y") if place >= inputs else (named[0][0], named[place][0])
            raise InputError(f"{first} and {other} must have as many rows, but they have {rows:,} and {len(array):,}.")
    if rows > MOST_ROWS:
        raise InputError(f"{NAME} has more than the limit of {MOST_ROWS:,} rows.")
    check_table_fits(NAME, rows, len(arrays))
    taken = set[str]()
    columns = [
        _column(unused_name(" ".join(_as_text(name).split()), place, taken), array)
        for place, ((name, _), array) in enumerate(zip(named, arrays, strict=True))
    ]
    return Sheet(NAME, tuple(columns), np.arange(1, rows + 1))


def _column(name: str, cells: NDArray[Any]) -> Column:
    if cells.dtype.kind == "O" and _are_numbers(cells):
        with suppress(OverflowError):  # Such a whole number is refused below, as in a file.
            cells = np.array([np.nan if cell is None else cell for cell in cells], np.float64)
    if cells.dtype.kind in "iuf":
        values = _floats(cells)
        if not (np.abs(values) > LARGEST_VALUE).any():
            return Column.of_numbers(name, values)
    if cells.dtype.kind == "b":
        codes = cells.astype(np.int32)
        return Column(name, True, np.full(len(cells), np.nan), codes, ("False", "True")).take(codes != NO_WORD)
    reader = ColumnReader(".")
    texts = map(_as_text, cells)
    reader.add(["" if cell is None or text == "NaT" else text for cell, text in zip(cells, texts, strict=True)])
    return reader.finish(name, True, "")


def _are_numbers(cells: Iterable[Any]) -> bool:
    return all(kind is not bool and issubclass(kind, numbers.Real | None) for kind in set(map(type, cells)))
