"""Which column is the target when the user names none: the last, unless another could be meant."""

import re
from collections.abc import Sequence

import numpy as np

from activation_lab.core.data.table import MOST_CLASSES
from activation_lab.core.errors import InputError
from activation_lab.model.settings import canonical

from .categories import holds_classes, value_count
from .picture_label import picture_label
from .sheet import NO_WORD, Column, Sheet, abridged

_TARGET_NAMES = ("target", "label", "class", "outcome")
_LAST_TARGET_NAMES = (*_TARGET_NAMES, "kind", "species", "result", "output", "y")


class UnclearTargetError(InputError):
    """More than one column could be meant."""

    def __init__(self, message: str, question: tuple[str, ...] = (), candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.question, self.candidates = question, candidates


def likely_target(sheet: Sheet, columns: Sequence[Column], task: str | None) -> Column:
    """One of `columns`. Raises UnclearTargetError unless only one is plausible."""
    last = columns[-1]
    named = [column for column in columns if canonical(column.name) == "target"]
    if len(columns) == 1 or named:
        return named[0] if named else last
    if _is_truth_table(columns):
        return last
    not_x = [column for column in columns if not re.fullmatch(r"x[ _]?\d*", column.name, re.IGNORECASE)]
    if len(not_x) == 1 and canonical(not_x[0].name) == "y":
        return not_x[0]
    if label := picture_label(columns):
        return label

    rivals = [column for column in _rivals(sheet, columns) if task != "regression" or column.numeric]
    if objection := _objection(last, task):
        usable = [column for column in columns if not _objection(column, task)]
        candidates = [column for column in usable if column in rivals or column is usable[-1] or not rivals]
        if not candidates:
            return last
        if len(candidates) == 1 and canonical(candidates[0].name) in _LAST_TARGET_NAMES:
            return candidates[0]
        raise _unclear(sheet, candidates, f"The last column, {last.name[:90]}, {objection}.")
    if not rivals:
        return last
    classes_expected = task == "classes" or canonical(rivals[0].name) in _TARGET_NAMES
    if classes_expected and len(rivals) == 1 and _splits_rows(rivals[0]) and not holds_classes(last, MOST_CLASSES):
        return rivals[0]
    raise _unclear(sheet, [*rivals, last])


def _rivals(sheet: Sheet, columns: Sequence[Column]) -> list[Column]:
    """The columns before the last that hold classes, or are named as targets are."""
    # Among unnamed columns, or before a last one named as a target, whole numbers in the middle are counts or flags.
    at_an_end = not sheet.has_header or canonical(columns[-1].name) in _LAST_TARGET_NAMES
    first = next((column for column in columns if not _objection(column, None)), None)
    return [
        column
        for column in columns[:-1]
        if (canonical(column.name) in _TARGET_NAMES and not _objection(column, None))
        or (not (at_an_end and column.numeric and column is not first) and _splits_rows(column))
    ]


def _splits_rows(column: Column) -> bool:
    """Whether it holds classes, and is not just one value with an odd one out."""
    if not holds_classes(column, MOST_CLASSES):
        return False
    if not column.numeric:
        return True
    counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)[1]
    return bool(np.count_nonzero(counts > 1) > 1 and counts.max() < 0.95 * counts.sum())


def _objection(column: Column, task: str | None) -> str:
    """Why it would not do as a target, if so."""
    if column.empty:
        return "is empty"
    if 2 * np.count_nonzero(np.isnan(column.values) & (column.codes == NO_WORD)) > len(column.values):
        return "is mostly empty"
    if column.numeric:
        return "" if np.nanmin(column.values) < np.nanmax(column.values) else "has only one class or value"
    if task == "regression" and not column.boolean:
        return "holds text"
    if holds_classes(column, MOST_CLASSES):
        return ""
    if (count := value_count(column)) == 1:
        return "has only one class or value"
    if holds_classes(column, count):
        return f"would make {count:,} classes, over the limit of {MOST_CLASSES}"
    return "holds text that seldom repeats"


def _is_truth_table(columns: Sequence[Column]) -> bool:
    """Whether the columns before the last list every combination of their two values once."""
    rows, inputs = len(columns[0].values), columns[:-1]
    if rows != 2 ** len(inputs) or any(value_count(column) != 2 for column in inputs):
        return False
    return len({tuple(column.text(row) for column in inputs) for row in range(rows)}) == rows


def _unclear(sheet: Sheet, candidates: Sequence[Column], reason: str = "") -> UnclearTargetError:
    names = tuple(column.name for column in candidates)
    several = f"{', '.join(name[:90] for name in names[:-1])} or {names[-1][:90]}"
    offered = names[0] if len(names) == 1 else several if len(names) <= 12 else abridged((names[-1], *names[:-1]))
    question = ("Which column is the target?", f"{reason} It could be {offered}.".strip())
    message = f"{sheet.name}: {' '.join(question)} Name it with --target, or target= in Python."
    return UnclearTargetError(message, question, names)
