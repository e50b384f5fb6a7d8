"""Named columns of numbers and words, before any is chosen as target or input."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from activation_lab.core.arrays import Flags, Floats, Indices

from .cells import GAPS_AMONG_NUMBERS, number_text

NO_WORD = -1
_MOST_STRAYS = 0.2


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
    """How it was read, if that was a guess. It quotes no cell, since notes are saved."""

    @classmethod
    def of_numbers(cls, name: str, values: Floats, named: bool = True) -> "Column":
        return cls(name, named, values, np.broadcast_to(np.int32(NO_WORD), values.shape), ())

    @cached_property
    def strays(self) -> Flags:
        """The cells that are neither numbers nor, in a column of numbers, gaps."""
        counts = np.array([word.lower() not in GAPS_AMONG_NUMBERS for word in self.words] + [False])
        return counts[self.codes]

    @cached_property
    def numeric(self) -> bool:
        numbers, strays = np.count_nonzero(~np.isnan(self.values)), np.count_nonzero(self.strays)
        return bool(numbers > strays and strays <= max(2, _MOST_STRAYS * (numbers + strays)))

    @property
    def empty(self) -> bool:
        return not self.words and bool(np.isnan(self.values).all())

    @cached_property
    def boolean(self) -> bool:
        spelt = bool(self.words) and all(word.lower() in ("true", "false") for word in self.words)
        return spelt and bool(np.isnan(self.values).all())

    @cached_property
    def numbers(self) -> Floats:
        """`values`, with False and True as 0 and 1."""
        if not self.boolean:
            return self.values
        return np.array([*(word.lower() == "true" for word in self.words), math.nan])[self.codes]

    @property
    def quantitative(self) -> bool:
        return self.numeric or self.boolean

    @cached_property
    def gaps(self) -> Flags:
        return np.isnan(self.values) & (~self.strays if self.numeric else self.codes == NO_WORD)

    def take(self, rows: Flags) -> "Column":
        """These rows alone, with only the words that they hold."""
        codes = self.codes[rows]
        present = np.unique(codes[codes != NO_WORD])
        renumbered = np.full(len(self.words) + 1, NO_WORD, np.int32)
        renumbered[present] = np.arange(len(present))
        words = tuple(self.words[code] for code in present.tolist())
        return replace(self, values=self.values[rows], codes=renumbered[codes], words=words)

    def text(self, row: int) -> str:
        value, code = float(self.values[row]), self.codes[row]
        return self.words[code] if code != NO_WORD else "" if math.isnan(value) else number_text(value)


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: tuple[Column, ...]
    row_numbers: Indices
    """As a spreadsheet would show them."""
    notes: tuple[str, ...] = ()

    @property
    def has_header(self) -> bool:
        return any(column.named for column in self.columns)

    @property
    def listing(self) -> str:
        return f"Its columns are: {abridged((column.name for column in self.columns), 40)}."

    def rows_text(self, rows: Flags) -> str:
        """Such as "rows 4, 9"."""
        numbers = self.row_numbers[rows].tolist()
        return f"{'row' if len(numbers) == 1 else 'rows'} {abridged(map(str, numbers), 5)}"


def abridged(names: Iterable[str], most: int = 12) -> str:
    """Such as "a, b and 7 more"."""
    every = list(names)
    shown = ", ".join(name[:90] for name in every[:most])
    return f"{shown} and {len(every) - most:,} more" if len(every) > most else shown


def unused_name(given: str, place: int, taken: set[str]) -> str:
    """A column's name, told apart by its number from those in `taken`, which it joins."""
    name = given or f"column {place + 1}"
    while name in taken:
        name = f"{name} ({place + 1})"
    taken.add(name)
    return name
