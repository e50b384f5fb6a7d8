"""Rows of numbers and words as CSV that a spreadsheet opens safely."""

import csv
import io
import math
from collections.abc import Iterable
from numbers import Integral, Real
from pathlib import Path

from activation_lab.core.errors import InputError

from .disk import WORKBOOK_SUFFIXES, check_writable, first_bytes, other_kind, write_atomically

# A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
_FORMULA_STARTS = ("=", "+", "-", "@")
_NOT_TABLES = (".actlab", ".toml", ".svg", ".pdf", ".png", ".gif", ".py", *WORKBOOK_SUFFIXES)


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


def check_csv_destination(path: Path, header: Iterable[str]) -> None:
    """Only an earlier table of the same kind may be replaced, and that is known by its first headings."""
    check_writable(path)
    if path.suffix.lower() in _NOT_TABLES:
        raise InputError(f"Cannot save a table as {path}. Give it a name that ends in .csv.")
    if first_line := first_bytes(path, 4096).partition(b"\n")[0].strip():
        found, ours = first_line.decode(errors="replace").split(",")[:3], list(header)[:3]
        # A curve's third heading names its function when there are overlays: "a (relu)".
        if len(found) < 2 or any(
            old.split(" (")[0] != new.split(" (")[0] for old, new in zip(found, ours, strict=False)
        ):
            raise other_kind(path)


def write_csv(path: Path | str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    headings = list(header)
    check_csv_destination(Path(path), headings)
    # Without the byte-order mark, Excel reads the file in the system's own code page.
    write_atomically(Path(path), csv_text(headings, rows).encode("utf-8-sig"))
