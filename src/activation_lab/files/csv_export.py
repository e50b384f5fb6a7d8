"""Rows of numbers and words as CSV that a spreadsheet opens safely."""

import csv
import io
import math
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path

from .disk import write_atomically

# A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
_FORMULA_STARTS = ("=", "+", "-", "@")


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, Integral):
        return str(value)
    if isinstance(value, Real):
        return repr(float(value)) if math.isfinite(value) else ""
    text = str(value)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]], dialect: str = "excel") -> str:
    """Numbers read back exactly. A missing or non-finite one is an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text, dialect)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def write_csv(path: Path | str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    write_atomically(Path(path), csv_text(header, rows).encode())
