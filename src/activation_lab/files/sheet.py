"""From a CSV or TSV file, or pasted cells, to named columns."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from pathlib import Path

import chardet
import clevercsv
import numpy as np

from activation_lab.core.arrays import Indices
from activation_lab.core.errors import InputError
from activation_lab.model.experiment import MOST_INPUTS, MOST_ROWS

from .cells import Column, ColumnReader, decimal_marks, is_word, number_in, number_text
from .disk import MEGABYTE, WORKBOOK_SUFFIXES, read_bytes, too_large

MOST_MEGABYTES, MOST_COLUMNS = 50, 1024
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_ROWS_TO_JUDGE_BY = 60
_ROWS_AT_ONCE = 250
"""Few enough to be gone before the garbage collector looks at them, which halves the time."""
_END = "\0"
_TOTALS = re.compile(r"(grand |sub)?totals?|sum|mean|average", re.IGNORECASE)
_Row = tuple[int, list[str]]
"""Its number, as a spreadsheet would show it, and its cells."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: tuple[Column, ...]
    row_numbers: Indices
    notes: tuple[str, ...]


def read_sheet(path: Path) -> Sheet:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise InputError(f"{path.name} is a workbook. Save it as CSV, or copy its cells and paste them.")
    content = read_bytes(path, MOST_MEGABYTES)
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path.name} is not a text file. Save the table as CSV.")
    return parse_sheet(path.name, content.decode(encoding, "replace"))


def parse_sheet(name: str, text: str) -> Sheet:
    if len(text) > MOST_MEGABYTES * MEGABYTE:
        raise too_large(name, MOST_MEGABYTES)
    text = unicodedata.normalize("NFC", text).replace(_END, "").replace("\ufeff", "").rstrip("\x1a")
    delimiter, quote = _dialect(text)
    rows = _rows(name, text, delimiter, quote)
    first = list(islice(rows, _ROWS_TO_JUDGE_BY))
    if not first:
        raise InputError(f"{name} is empty.")
    width = Counter(len(cells) for _, cells in first[::-1]).most_common(1)[0][0]
    if width > MOST_COLUMNS:
        raise InputError(f"{name} has {width:,} columns. The limit is {MOST_COLUMNS:,}, and {MOST_INPUTS} inputs.")
    header, start = _find_header([cells for _, cells in first], width)
    notes = [f"The lines above row {first[start - 1][0]} were taken for a title."] if header and start > 1 else []
    if len(header) == width - 1 and all(cells[-1].strip() for _, cells in first[start:]):
        header = ["", *header]  # R gives its column of row names no heading.
    width = max(width, _length(header))
    if width < 2:
        raise InputError(f"{name} has one column. A table needs a target and an input, with , ; or a tab between.")
    body = _body(name, chain(first[start:], rows), header, width, notes)
    return _collect(name, body, header, width, delimiter, notes)


def _dialect(text: str) -> tuple[str, str]:
    # The last of the first lines lie clear of any title; a few are enough, and detection is slow on many.
    lines = [line[:400] for line in text[:200_000].splitlines()[:100] if any(map(str.isalnum, line))]
    sample = "\n".join(lines[max(len(lines) // 2, len(lines) - 30) if len(lines) > 5 else 0 :])
    for delimiters in (",;\t|", " "):
        found = clevercsv.Detector().detect(sample, delimiters=list(delimiters)) if sample else None
        if found and found.delimiter and found.delimiter in delimiters:
            return found.delimiter, found.quotechar if '"' not in text and found.quotechar else '"'
    return ",", '"'


def _rows(name: str, text: str, delimiter: str, quote: str) -> Iterator[_Row]:
    """Those that are not blank."""
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline=None)
    # A quotation mark that is never closed swallows the rest of the file, this last line included.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                number -= 1
                break
            if cells and (cells[0].strip() or any(map(str.strip, cells))):
                yield number, cells
    except csv.Error:
        pass
    raise InputError(f"{name}, row {number + 1}: a quotation mark is never closed, or a cell is far too long.")


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _length(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, start=1) if cell.strip()), default=0)


def _find_header(rows: list[list[str]], width: int) -> tuple[list[str], int]:
    """The column names, empty if there are none, and how many rows come before the data."""
    later = rows[len(rows) // 2 :]
    numeric = [
        place
        for place, cells in enumerate(zip_longest(*later, fillvalue=""))
        if sum(number_in(cell) is not None for cell in cells) > sum(map(is_word, cells))
    ]
    if not numeric:
        start = next(index for index, cells in enumerate(rows) if len(cells) == width)
        return rows[start], start + 1

    header: list[str] = []
    start = 0
    for index, cells in enumerate(rows):
        judged = [cells[place] for place in numeric if place < len(cells)]
        numbers, words = sum(number_in(cell) is not None for cell in judged), sum(map(is_word, judged))
        whole = 2 * _filled(cells) > max(map(_filled, later))
        if whole and not header and _names_are_numbers(cells, judged, rows[index + 1 :]):
            return cells, index + 1
        if (whole or header) and (numbers > words or _resembles(cells, rows[index + 1 :])):
            break
        # Below a full heading comes a row of units or of data; but a title can fill two columns.
        if whole and (words or numbers) and (_filled(cells) > _filled(header) or (width == 2 and not numbers)):
            header, start = cells, index + 1
        elif not header and words + numbers + (len(cells) < width) + (_filled(cells) == 1):
            start = index + 1
    return ([header[0].lstrip("# "), *header[1:]] if header and header[0].startswith("# ") else header), start


def _resembles(cells: list[str], below: list[list[str]]) -> bool:
    """Whether this is a row of data despite a stray word: it holds a fraction, or a class that comes again."""
    others = [row for row in below if row != cells and len(row) == len(cells) and any(map(number_in, row))]
    comes_again = any(is_word(cell) and row[place] == cell for row in others for place, cell in enumerate(cells))
    return comes_again or (bool(others) and any((number_in(cell) or 0) % 1 for cell in cells))


def _names_are_numbers(cells: list[str], judged: list[str], below: list[list[str]]) -> bool:
    """Headings such as 0, 1, 2 from pandas, or a run of years, unlike anything beneath them."""
    counts = [int(cell) for cell in judged if re.fullmatch(r"[0-9]{1,4} *", cell)]
    if len(counts) < 2 or any(after != before + 1 for before, after in pairwise(counts)):
        return False
    beneath = {cell.strip() for row in below for cell in row}
    if any(is_word(cell) and cell.strip() in beneath for cell in cells) or 1 < counts[0] < 1900:
        return False
    fractions = any((number_in(cell) or 0) % 1 for cell in beneath)
    return not cells[0].strip() or counts[0] > 1 or len(counts) > 3 or (fractions and len(cells) > 2)


def _body(name: str, rows: Iterator[_Row], header: list[str], width: int, notes: list[str]) -> Iterator[_Row]:
    """The rows of data, each with `width` cells."""
    last: _Row | None = None
    first_cells: set[str] = set()
    count = 0
    for number, cells in rows:
        if len(cells) != width:
            if cells[0].startswith("#"):
                continue
            if _length(cells) > width:
                raise InputError(
                    f"{name}, row {number}: {_length(cells)} cells, but the table has {width} columns. "
                    "Put quotation marks round any cell that holds the separator."
                )
            cells = (cells + [""] * width)[:width]
        if cells == header:
            continue
        if last:
            first_cells.add(last[1][0])
            count += 1
            yield last
        if count > MOST_ROWS:
            break
        last = number, cells
    if last and count and _is_footer(last[1], first_cells):
        notes.append(f"Row {last[0]} was taken for a footer.")
    elif last:
        count += 1
        yield last
    if count > MOST_ROWS:
        raise InputError(f"{name} has more than the limit of {MOST_ROWS:,} rows.")


def _is_footer(cells: list[str], first_cells_above: set[str]) -> bool:
    remark = _filled(cells) == 1 and is_word(cells[0])
    return cells[0] not in first_cells_above and (remark or bool(_TOTALS.fullmatch(cells[0].strip(" :"))))


def _collect(name: str, rows: Iterator[_Row], header: list[str], width: int, delimiter: str, notes: list[str]) -> Sheet:
    readers: list[ColumnReader] = []
    doubts: list[str] = []
    numbers: list[int] = []
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        numbers += [number for number, _ in some]
        columns = list(zip(*(cells for _, cells in some), strict=True))
        if not readers:
            marks, doubts = _decimal_marks(columns, delimiter)
            readers = [ColumnReader(mark) for mark in marks]
        for reader, cells in zip(readers, columns, strict=True):
            reader.add(cells)
    if not readers:
        raise InputError(f"{name} has too few rows: there is no data below its first row.")

    finished, taken = [], set[str]()
    for place, (reader, doubt) in enumerate(zip(readers, doubts, strict=True)):
        given = " ".join(header[place].split()) if place < len(header) else ""
        label = given or f"column {place + 1}"
        while label in taken:
            label = f"{label} ({place + 1})"
        taken.add(label)
        column = reader.finish(label, bool(given), doubt)
        if given or not column.empty:
            finished.append(column)
    return Sheet(name, tuple(finished), np.array(numbers), tuple(notes))


def _decimal_marks(columns: list[tuple[str, ...]], delimiter: str) -> tuple[list[str], list[str]]:
    """Each column's mark: its own if it shows one, or else its neighbours'. A guess comes with words that own up."""
    found = [decimal_marks(cells) for cells in columns]
    proven = Counter(mark for mark, _ in found if mark)
    usual = proven.most_common(1)[0][0] if proven else "," if delimiter == ";" else "."
    doubts = [
        f"“{cell}” was read as {number_text(number_in(cell, usual) or 0)}"
        if cell and not proven and not (delimiter == "," and "." in cell)
        else ""
        for _, cell in found
    ]
    return [mark or usual for mark, _ in found], doubts
