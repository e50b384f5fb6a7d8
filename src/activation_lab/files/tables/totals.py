"""Rows that are not data: totals, and the averages and remarks at a table's foot."""

import re
from dataclasses import replace

import numpy as np

from activation_lab.core.arrays import Flags, Floats

from .sheet import NO_WORD, Column, Sheet

MOST_FOOTER_ROWS = 20
_FEWEST_SUMMED = 3
_QUALIFIER = r"([\W\d]*|\W*\(.*\)\W*|\W+(all|for|of|per)\b.*)"
"""What may follow the word: "Total 2024" is a total, and "Total Recall" a film."""
_TOTAL = re.compile(rf"(.+ |sub-?)?totals?{_QUALIFIER}", re.IGNORECASE)
_FOOTER = re.compile(
    rf"(overall |grand )?(sum|mean|average|avg|median|st(d|andard)?\W*dev(iation)?){_QUALIFIER}|(source|note)s?\W*:.*",
    re.IGNORECASE,
)
_STATISTIC = re.compile(r"(min|max)(imum)?\W*|count|n|sd|std", re.IGNORECASE)
"""Max and Min are also people, so these count only beside another summary or by their numbers."""
_MENTIONS_SUMMARY = re.compile(r"\b(totals?|sum|mean|average)\b", re.IGNORECASE)


def without_totals(sheet: Sheet) -> Sheet:
    dropped = _labelled_totals(sheet.columns[0]) if sheet.columns else np.zeros(0, bool)
    foot = range(len(dropped) - 1, max(len(dropped) - 1 - MOST_FOOTER_ROWS, 0), -1)
    for row in foot:
        if dropped[row] or _is_footer(sheet.columns, row, dropped):
            dropped[row] = True
        elif all(column.text(row) for column in sheet.columns):
            break
    if not dropped.any() or dropped.all():
        return sheet
    return replace(
        sheet,
        columns=tuple(column.take(~dropped) for column in sheet.columns),
        row_numbers=sheet.row_numbers[~dropped],
        notes=(*sheet.notes, f"Left out as a total or a footer: {sheet.rows_text(dropped)}."),
    )


def _labelled_totals(labels: Column) -> Flags:
    """Anywhere in the table. A label that comes again is a class, unless it is "Subtotal"."""
    codes = [code for code, word in enumerate(labels.words) if "total" in word.lower() and _TOTAL.fullmatch(word)]
    if not codes:
        return np.zeros(len(labels.codes), bool)
    counts = np.bincount(labels.codes + 1)[1:]
    totals = [code for code in codes if counts[code] == 1 or labels.words[code].lower().startswith("sub")]
    return np.isin(labels.codes, totals)


def _is_footer(columns: tuple[Column, ...], row: int, dropped: Flags) -> bool:
    filled = [column for column in columns if column.text(row)]
    if not filled:
        return False
    first, label = filled[0], ""
    if first.codes[row] != NO_WORD:
        if np.count_nonzero(first.codes == first.codes[row]) > 1:
            return False
        label = first.text(row)
        if filled == [columns[0]] or _TOTAL.fullmatch(label) or _FOOTER.fullmatch(label):
            return True
        if _STATISTIC.fullmatch(label):
            return _is_extreme(filled, row) or _follows_summary(first, row)
    numbers = [(column.values[:row][~dropped[:row]], column.values[row]) for column in filled if column.numeric]
    numbers = [(above[~np.isnan(above)], value) for above, value in numbers if not np.isnan(value)]
    if not numbers or any(len(above) < _FEWEST_SUMMED for above, _ in numbers):
        return False
    sums = [_is_sum(above, value) for above, value in numbers]
    if _MENTIONS_SUMMARY.search(label):
        is_mean = any(np.isclose(value, above.mean(), rtol=0.005, atol=0) for above, value in numbers)
        return any(sums) or is_mean or all(abs(value) > 2 * np.abs(above).max() for above, value in numbers)
    is_summary = all(sums) or all(_is_mean(above, value) for above, value in numbers)
    return len(sums) > 1 and is_summary and bool(label or first is not columns[0])


def _follows_summary(labels: Column, row: int) -> bool:
    above = labels.text(row - 1)
    return bool(_TOTAL.fullmatch(above) or _FOOTER.fullmatch(above) or _STATISTIC.fullmatch(above))


def _is_extreme(columns: list[Column], row: int) -> bool:
    """Whether the row repeats the least of every column above it, or the greatest."""
    numeric = [column.values for column in columns[1:] if column.numeric]
    return any(all(values[row] == extreme.reduce(values[:row]) for values in numeric) for extreme in (np.fmin, np.fmax))


def _is_mean(above: Floats, value: float) -> bool:
    return bool(abs(value - above.mean()) < 0.02 * above.std())


def _is_sum(above: Floats, value: float) -> bool:
    return bool(abs(value) > np.abs(above).max() and np.isclose(value, above.sum(), rtol=0.002, atol=0))
