"""What a table's cell holds: a number as a spreadsheet might write it, a gap, or a word."""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from activation_lab.core.arrays import Flags, Floats
from activation_lab.core.data.table import LARGEST_VALUE

_GAPS = frozenset({"", "na", "nan", "?", "n/a", "#n/a", "<na>", "null"})
_GAPS_AMONG_NUMBERS = frozenset({"-", "--", "–", "—", ".", "none"})
"""Elsewhere these may be class names."""
_MOST_STRAYS = 0.2
_SIGNS = str.maketrans("．，－−–\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’", ".,---     ")
_DRESSED = re.compile(r"([-+]?)[$€£¥]? ?([-+]?)([\d.,][\d., ]*?)([eE][-+]?\d{1,4})? ?([%$€£¥]?)")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., ])(?:\d{2,3}\2)*\d{3})(?!\2)([.,]\d*)?")
_PLAIN = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
NO_WORD = -1


def _parts(cell: str) -> tuple[str, str, str, str] | None:
    """The sign, the digits with their marks, the exponent and the unit."""
    text = cell.translate(_SIGNS).strip()
    text = f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text
    match = _DRESSED.fullmatch(text) if len(text) < 400 else None
    return (match[1] + match[2], match[3], match[4] or "", match[5]) if match else None


def number_in(cell: str, mark: str = ".") -> float | None:
    """`mark` is the decimal mark. It matters only for a number such as 1,234, which could be read either way."""
    if not (parts := _parts(cell)) or len(parts[0]) > 1:
        return None
    sign, digits, exponent, unit = parts
    if not _PLAIN.fullmatch(digits) or (_EITHER_WAY.fullmatch(digits) and mark not in digits and not exponent):
        if not (grouped := _GROUPED.fullmatch(digits)):
            return None
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    value = float(f"{sign}{digits.replace(',', '.')}e{int(exponent[1:] or 0) - 2 * (unit == '%')}")
    return value if abs(value) <= LARGEST_VALUE else None


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in _GAPS


def is_word(cell: str) -> bool:
    return not is_gap(cell) and cell.strip().lower() not in _GAPS_AMONG_NUMBERS and number_in(cell) is None


def decimal_marks(cells: Iterable[str]) -> tuple[str, str]:
    """The decimal mark that these cells prove, and a cell that could be read either way. Each may be empty."""
    doubtful = ""
    for cell in cells:
        if ("," in cell or "." in cell) and (parts := _parts(cell)) and number_in(cell) is not None:
            digits = parts[1]
            if _EITHER_WAY.fullmatch(digits) and not parts[2]:
                doubtful = doubtful or cell.strip()
            else:
                last = digits[max(digits.rfind(","), digits.rfind("."))]
                return (last if digits.count(last) == 1 else ".,".replace(last, "")), ""
    return "", doubtful


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool
    """False if the file gave it no name, and its number stands in."""
    values: Floats
    """NaN where a cell is not a number."""
    codes: NDArray[np.int32]
    """For each cell its position in `words`, or NO_WORD."""
    words: tuple[str, ...]
    note: str = ""

    @cached_property
    def strays(self) -> Flags:
        """The cells that are neither numbers nor, in a column of numbers, gaps."""
        counts = np.array([word.lower() not in _GAPS_AMONG_NUMBERS for word in self.words] + [False])
        return counts[self.codes]

    @cached_property
    def numeric(self) -> bool:
        numbers, strays = np.count_nonzero(~np.isnan(self.values)), np.count_nonzero(self.strays)
        return bool(numbers > strays and strays <= max(2, _MOST_STRAYS * (numbers + strays)))

    @property
    def empty(self) -> bool:
        return not self.words and bool(np.isnan(self.values).all())

    def text(self, row: int) -> str:
        value, code = float(self.values[row]), self.codes[row]
        return self.words[code] if code != NO_WORD else "" if math.isnan(value) else number_text(value)


def number_text(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


class ColumnReader:
    """Takes a column's cells some at a time, so that a large file is never held as millions of strings."""

    def __init__(self, mark: str) -> None:
        self._mark = mark
        self._values, self._codes = array("d"), array("i")
        self._words: dict[str, int] = {}

    def add(self, cells: Sequence[str]) -> None:
        values = self._plain_numbers(cells)
        codes = np.full(len(cells), NO_WORD, dtype=np.int32)
        if values is None:
            meanings = {cell: self._meaning(cell) for cell in dict.fromkeys(cells)}
            values = np.array([meanings[cell][0] for cell in cells])
            codes[:] = [meanings[cell][1] for cell in cells]
        else:
            for row in np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE)).tolist():
                values[row], codes[row] = self._meaning(cells[row])
        if self._words:
            # A column has no codes until its first word, and most never meet one.
            self._codes.extend(array("i", [NO_WORD]) * (len(self._values) - len(self._codes)))
            self._codes.frombytes(codes.tobytes())
        self._values.frombytes(values.tobytes())

    def finish(self, name: str, named: bool, note: str) -> Column:
        values = np.frombuffer(self._values)
        codes = (
            np.frombuffer(self._codes, np.int32) if self._words else np.broadcast_to(np.int32(NO_WORD), values.shape)
        )
        return Column(name, named, values, codes, tuple(self._words), note)

    def _plain_numbers(self, cells: Sequence[str]) -> Floats | None:
        """The quick way, for the usual column. Its gaps come back as NaN."""
        joined = "\0".join(cells)
        # float() would take 2024_01 for a number.
        if "_" in joined or (self._mark == "," and "." in joined):
            return None
        bare = joined.replace("%", "e-2").replace(self._mark, ".")
        plain = cells if bare == joined else bare.split("\0")
        for attempt in (plain, ("nan" if cell in ("", "NA", "?") else cell for cell in plain)):
            try:
                return np.fromiter(map(float, attempt), np.float64, len(cells))
            except ValueError:
                continue
        return None

    def _meaning(self, cell: str) -> tuple[float, int]:
        word = " ".join(cell.split())
        if is_gap(word):
            return math.nan, NO_WORD
        number = None if word[0].isalpha() else number_in(word, self._mark)
        return (math.nan, self._words.setdefault(word, len(self._words))) if number is None else (number, NO_WORD)
