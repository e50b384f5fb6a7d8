"""A column's values taken as categories: a target's classes, or a text input's one-hot columns."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from activation_lab.core.arrays import Flags, Indices

from .cells import number_text
from .sheet import NO_WORD, Column, abridged

MOST_TEXT_VALUES = 20
"""For a text column to be an input."""
_FEW_NUMBERS = 10
_MOST_COMPARED = 1000


@dataclass(frozen=True, eq=False)
class Categories:
    names: tuple[str, ...]
    """Numbers in order and then words in order, so that the order of the rows plays no part."""
    positions: Indices
    """Each row's place in `names`."""
    note: str


def categories(column: Column, rows: Flags, match_case: bool = False) -> Categories:
    """Of these rows alone. Words that differ only in letter case or a full stop take their commonest spelling."""
    column = column.take(rows)
    is_number = column.codes == NO_WORD
    numbers = np.unique(column.values[is_number])
    spelt = column.words if match_case else _usual_spellings(column)
    words = sorted(set(spelt), key=lambda word: (word.casefold(), word))
    places = {word: place for place, word in enumerate(words, start=len(numbers))}
    of_words = np.array([*(places[word] for word in spelt), 0])[column.codes]
    positions = np.where(is_number, np.searchsorted(numbers, column.values), of_words)
    merged = sorted(f"“{word}” as “{usual}”" for word, usual in zip(column.words, spelt, strict=True) if word != usual)
    note = f"In {column.name}, spellings were merged by reading {abridged(merged, 4)}." if merged else ""
    return Categories((*map(number_text, numbers.tolist()), *words), positions, note)


def _usual_spellings(column: Column) -> tuple[str, ...]:
    counts = np.bincount(column.codes + 1)[1:].tolist()
    usual = {plain_word(word): word for _, word in sorted(zip(counts, column.words, strict=True))}
    # Where case is all that tells the values apart, as in AA, Aa and aa, it is meant.
    return tuple(usual[plain_word(word)] for word in column.words) if len(usual) > 1 else column.words


def plain_word(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().removesuffix(".")


def value_count(column: Column) -> int:
    """How many different values it holds. Far beyond any limit, every spelling counts."""
    numbers = len(np.unique(column.values[~np.isnan(column.values)]))
    if column.numeric:
        return numbers
    words = len(set(map(plain_word, column.words))) if len(column.words) <= _MOST_COMPARED else len(column.words)
    return numbers + (words if words > 1 else len(column.words))


def has_few_whole_numbers(column: Column) -> bool:
    values = column.values[~np.isnan(column.values)]
    most = min(_FEW_NUMBERS, max(len(values) / 2, 2))
    # The first rows rule most columns out.
    return all(len(distinct := np.unique(part)) <= most and not (distinct % 1).any() for part in (values[:99], values))


def holds_classes(column: Column, most: int) -> bool:
    """Whether it holds a few values that come again: whole numbers, or up to `most` words."""
    if column.numeric:
        return has_few_whole_numbers(column) and value_count(column) > 1
    return 1 < value_count(column) <= min(most, max(np.count_nonzero(~column.gaps) * 2 / 3, 2))
