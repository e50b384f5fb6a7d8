"""Matrices as people type them, or copy them from a book, a program or a spreadsheet."""

import re
from collections.abc import Iterable
from itertools import chain

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.errors import InputError
from activation_lab.core.text.numbers import read

_LONGEST = 2_000_000
# A pattern that starts with a repeat is tied to a word's start, or it would go over a long word once for each letter.
_DRESSING = re.compile(
    r"^[^=\n]{1,20}=|(?:\b\w++\.)?(?:array|tensor|matrix)(?=\()|,\s*(?:dtype|requires_grad)=[\w.]+"
    r"|\\(?:begin|end)\{\w+\}|\$"
)
_TRANSPOSED = re.compile(r"(?<=[])])\s*(?:\^?T|ᵀ|⊤|'|\.T)\s*$")
_BETWEEN_ROWS = re.compile(r"[])}]\s*+[,;]?\s*+[\[({]|\\\\")
_BRACKETS = re.compile(r"[][(){}|&]")
_BETWEEN_CELLS = re.compile(r",?\s+")
_ONE_COMMA = re.compile(r"[^,]*\d,\d[^,]*")


def decimal_mark(texts: Iterable[str]) -> str:
    """The one that these texts, typed together, show. Empty if they show none, or both."""
    shown = set(map(_own_mark, texts)) - {""}
    return shown.pop() if len(shown) == 1 else ""


def read_matrix(text: str, usual_mark: str = "") -> Floats:
    """Of two dimensions. `usual_mark` decides whether a lone 0,35 is one number or two. Raises InputError."""
    if len(text) > _LONGEST:
        raise InputError(f"That is more than the limit of {_LONGEST:,} characters.")
    mark = _own_mark(text) or usual_mark
    if not mark and (doubtful := re.search(r"(?<!\d)\d++,\d+", text)):
        raise InputError(
            f"{doubtful[0][:40]!r} could be one number or two. Use a decimal point, or put a space after the comma."
        )
    between = _BETWEEN_CELLS if mark == "," else re.compile(r"[,\s]+")
    lines = [[_cells(part, between) for part in line.split(";") if part.strip()] for line in _lines(text)]
    # A semicolon ends a row in MATLAB, and a cell where commas are decimal.
    ends_rows = any(len(part) > 1 for line in lines for part in line) or (len(lines) == 1 and "[" in text)
    rows = [part for line in lines for part in line] if ends_rows else [[*chain(*line)] for line in lines]
    if not (rows := [cells for cells in rows if cells]):
        raise InputError("There are no numbers.")
    for number, cells in enumerate(rows, start=1):
        if len(cells) != len(rows[0]):
            raise InputError(f"The rows differ in length: row 1 has {len(rows[0])}, and row {number} has {len(cells)}.")
    matrix = np.array([[read(cell) for cell in cells] for cells in rows])
    return matrix.T if _TRANSPOSED.search(text) else matrix


def _lines(text: str) -> list[str]:
    bare = _DRESSING.sub("", _TRANSPOSED.sub("", text.strip()))
    # NumPy wraps a long row, so between inner brackets a new line means nothing.
    bare = bare.replace("\n", " ") if re.search(r"\[\s*\[", bare) else bare
    return [line for line in _BRACKETS.sub(" ", _BETWEEN_ROWS.sub("\n", bare)).splitlines() if line.strip()]


def _cells(text: str, between: re.Pattern[str]) -> list[str]:
    return [cell for cell in between.split(text.strip(", \t\r")) if cell]


def _own_mark(text: str) -> str:
    parts = [_cells(part, _BETWEEN_CELLS) for line in _lines(text[:_LONGEST]) for part in line.split(";")]
    cells = [cell for part in parts for cell in part]
    if any("." in cell or ("," in cell and not _ONE_COMMA.fullmatch(cell)) for cell in cells):
        return "."
    if re.search(r"\[\s*\[|]\s*,\s*\[", text):
        return "." if "," in text else ""
    beside_another = any(len(part) > 1 and "," in "".join(part) for part in parts)
    # Nobody writes five as 05, nor puts both commas and semicolons between the cells of a row.
    in_spreadsheet = ";" in text and "[" not in text and len(_lines(text)) > 1 and "," in "".join(cells)
    return "," if beside_another or in_spreadsheet or any(re.search(r",0\d", cell) for cell in cells) else ""
