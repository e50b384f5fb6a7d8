"""From a column's cells, as text, to its numbers and words."""

import math
import re
from array import array
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.data.table import LARGEST_VALUE

from .cells import CURRENCY, decimal_marks, is_gap, number_in
from .sheet import NO_WORD, Column

# These spare most columns a look at each cell. A mark that is placed as in 12,345 proves nothing.
_MARK = re.compile(r"[.,]\d")
_PLACED_OTHERWISE = {
    mark: re.compile(re.escape(mark) + r"(?!(?<!\D0.)(?<=\d.)(?<![\d ]\d\d\d.)\d\d\d(?![\d.,eE]))\d") for mark in ".,"
}


class ColumnReader:
    """Takes a column's cells some at a time, so that a large file is never held as millions of strings."""

    def __init__(self, mark: str) -> None:
        self.mark = mark
        self.proven_mark = self.doubtful_cell = ""
        """The decimal mark that the cells so far prove; until they do, one that could be read either way."""
        self._values, self._codes = array("d"), array("i")
        self._words: dict[str, int] = {}

    def add(self, cells: Sequence[str]) -> None:
        joined = "\0".join(cells)
        if not self.proven_mark and self._may_tell_more(joined):
            self.proven_mark, doubtful = decimal_marks(cells)
            self.doubtful_cell = self.doubtful_cell or doubtful
        values = self._plain_numbers(cells, joined)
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
        if not self._words:
            return replace(Column.of_numbers(name, values, named), note=note)
        return Column(name, named, values, np.frombuffer(self._codes, np.int32), tuple(self._words), note)

    def _may_tell_more(self, joined: str) -> bool:
        if not self.doubtful_cell:
            return bool(_MARK.search(joined))
        return any(mark in joined and pattern.search(f"\0{joined}") for mark, pattern in _PLACED_OTHERWISE.items())

    def _plain_numbers(self, cells: Sequence[str], joined: str) -> Floats | None:
        """The quick way, for the usual column. Its gaps come back as NaN."""
        # float() would take 2024_01 for a number.
        if "_" in joined or (self.mark == "," and "." in joined):
            return None
        bare = joined.replace("%", "e-2").replace(self.mark, ".")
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
        number = None if word[0].isalpha() and not CURRENCY.match(word) else number_in(word, self.mark)
        return (math.nan, self._words.setdefault(word, len(self._words))) if number is None else (number, NO_WORD)
