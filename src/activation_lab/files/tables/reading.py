"""From a CSV or TSV file, or pasted cells, to named columns."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import chardet
import numpy as np

from activation_lab.core.errors import InputError
from activation_lab.core.nn.memory import MOST_VALUES
from activation_lab.files.disk import MEGABYTE, WORKBOOK_SUFFIXES, read_bytes, too_large
from activation_lab.model.experiment import MOST_INPUTS, MOST_ROWS

from .cells import decimal_marks, number_in, number_text
from .column_reader import ColumnReader
from .dialect import find_dialect, with_spaced_numbers_parted
from .header import find_header
from .sheet import Column, Sheet, unused_name
from .totals import MOST_FOOTER_ROWS, without_totals

MOST_MEGABYTES, MOST_COLUMNS = 50, 1100
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_ROWS_TO_JUDGE_BY = 60
_ROWS_AT_ONCE = 250
"""Few enough to be gone before the garbage collector looks at them, which halves the time."""
_LONG_LINE = 1_000_000
_END = "\0"
_ARFF = re.compile(r"^[ \t]*@(relation|attribute)[ \t]", re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ |:]*--[-|: ]*(?=\r?$)", re.MULTILINE)
_Row = tuple[int, list[str]]
"""Its number, as a spreadsheet would show it, and its cells."""


def read_sheet(path: Path, header: bool | None = None) -> Sheet:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise InputError(f"{path.name} is a workbook. Save it as CSV, or copy its cells and paste them.")
    content = read_bytes(path, MOST_MEGABYTES)
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path.name} is not a text file. Save the table as CSV.")
    return parse_sheet(path.name, content.decode(encoding, "replace"), header)


def parse_sheet(name: str, text: str, header: bool | None = None) -> Sheet:
    """`header` says whether the first row below any title holds the column names. None leaves that to its cells."""
    if len(text) > MOST_MEGABYTES * MEGABYTE:
        raise too_large(name, MOST_MEGABYTES)
    text = unicodedata.normalize("NFC", text).replace(_END, "").replace("\ufeff", "").rstrip("\x1a")
    if _ARFF.search(text[:200_000]):
        raise InputError(
            f"{name} is in Weka’s ARFF format. Save it as CSV from Weka, or keep only the lines below @data."
        )
    _check_line_lengths(name, text)
    delimiter, quote = find_dialect(text)
    if delimiter == " ":
        text = text.replace("\t", " ")
    elif delimiter == "\t":
        text = with_spaced_numbers_parted(text)
    elif delimiter == "|":
        text = _MARKDOWN_RULE.sub("", text, count=1)
    first = list(islice(_rows(name, text, delimiter, quote), _ROWS_TO_JUDGE_BY))
    if not first:
        raise InputError(f"{name} is empty.")
    width = Counter(len(cells) for _, cells in first[::-1]).most_common(1)[0][0]
    if width > MOST_COLUMNS:
        raise InputError(f"{name} has {width:,} columns. The limit is {MOST_COLUMNS:,}, and {MOST_INPUTS:,} inputs.")
    names, start = find_header([cells for _, cells in first], width, header)
    notes = _header_notes(first, names, start, guessed=header is None)
    if len(names) == width - 1 and all(cells[-1].strip() for _, cells in first[start:]):
        names = ["", *names]  # R gives its column of row names no heading.
    width = max(width, _length(names))
    if width < 2:
        raise InputError(f"{name} has one column. A table needs a target and an input, with , ; or a tab between.")

    def read(marks: list[str] | None) -> tuple[list[ColumnReader], list[int]]:
        rows = _body(name, islice(_rows(name, text, delimiter, quote), start, None), names, width)
        return _read_columns(name, rows, marks, delimiter)

    readers, numbers = read(None)
    marks = _settle_marks([reader.proven_mark for reader in readers], delimiter)
    if any(reader.doubtful_cell and reader.mark != mark for reader, mark in zip(readers, marks, strict=True)):
        # A cell far down showed that the first ones were read by the wrong decimal mark.
        readers, numbers = read(marks)
    sheet = without_totals(Sheet(name, _named_columns(readers, names, delimiter), np.array(numbers), notes))
    if len(sheet.row_numbers) > MOST_ROWS:
        raise _too_many_rows(name)
    return sheet


def _check_line_lengths(name: str, text: str) -> None:
    """A line is split whole before its cells can be counted, which takes many times its length in memory."""
    for start in range(0, len(text) - _LONG_LINE, _LONG_LINE):
        if all(text.find(ending, start, start + _LONG_LINE) < 0 for ending in "\n\r"):
            raise InputError(
                f"{name} has a line of {_LONG_LINE:,} characters or more. A row holds at most {MOST_COLUMNS:,} cells."
            )


def _too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {MOST_ROWS:,} rows.")


def _header_notes(rows: list[_Row], names: list[str], start: int, guessed: bool) -> tuple[str, ...]:
    top = start - 1 if names else start
    notes = [f"The lines above row {rows[top][0]} were taken for a title."] if 0 < top < len(rows) else []
    if guessed and sum(number_in(name) is not None for name in names) > 1:
        notes.append(f"Row {rows[top][0]} was taken for the header, though it holds numbers.")
    return tuple(notes)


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


def _length(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, start=1) if cell.strip()), default=0)


def _body(name: str, rows: Iterator[_Row], header: list[str], width: int) -> Iterator[_Row]:
    """The rows of data, each with `width` cells."""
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
        if cells != header:
            yield number, cells


def _read_columns(
    name: str, rows: Iterator[_Row], marks: list[str] | None, delimiter: str
) -> tuple[list[ColumnReader], list[int]]:
    """Also returns the rows' numbers. With no `marks`, the first rows choose the decimal marks."""
    readers: list[ColumnReader] = []
    numbers: list[int] = []
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        numbers += [number for number, _ in some]
        if len(numbers) > MOST_ROWS + MOST_FOOTER_ROWS:
            raise _too_many_rows(name)
        if len(numbers) * len(some[0][1]) > MOST_VALUES:
            raise InputError(f"{name} has more than the limit of {MOST_VALUES:,} cells, counting the empty ones.")
        columns = list(zip(*(cells for _, cells in some), strict=True))
        if not readers:
            marks = marks or _settle_marks([decimal_marks(cells)[0] for cells in columns], delimiter)
            readers = [ColumnReader(mark) for mark in marks]
        for reader, cells in zip(readers, columns, strict=True):
            reader.add(cells)
    if not readers:
        raise InputError(f"{name} has too few rows: there is no data below its first row.")
    return readers, numbers


def _settle_marks(proven: list[str], delimiter: str) -> list[str]:
    """Each column's decimal mark: its own if it shows one, or else its neighbours'."""
    shown = Counter(filter(None, proven))
    usual = shown.most_common(1)[0][0] if shown else "," if delimiter == ";" else "."
    return [mark or usual for mark in proven]


def _named_columns(readers: list[ColumnReader], names: list[str], delimiter: str) -> tuple[Column, ...]:
    settled = len({reader.proven_mark for reader in readers} - {""}) == 1
    columns, taken = [], set[str]()
    for place, reader in enumerate(readers):
        given = " ".join(names[place].split()) if place < len(names) else ""
        label = unused_name(given, place, taken)
        column = reader.finish(label, bool(given), "" if settled else _mark_note(reader, delimiter))
        if given or not column.empty:
            columns.append(column)
    return tuple(columns)


def _mark_note(reader: ColumnReader, delimiter: str) -> str:
    example = "1,234" if "," in reader.doubtful_cell else "1.234"
    if reader.proven_mark or not reader.doubtful_cell or (delimiter, example, reader.mark) == (",", "1.234", "."):
        return ""
    return f"a number written like “{example}” was read as {number_text(number_in(example, reader.mark) or 0)}"
