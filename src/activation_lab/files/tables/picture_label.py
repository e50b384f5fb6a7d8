"""The label of a table of pictures, such as MNIST as CSV, which may come first or last and have no name."""

from collections.abc import Sequence

import numpy as np

from activation_lab.core.data.pictures import look_like_pictures, rows_to_judge_by, square_side
from activation_lab.core.data.table import MOST_CLASSES

from .categories import holds_classes
from .sheet import Column

_MOST_ALIKE = 0.7
"""A corner pixel is blank in more of the rows than this, or else takes many values."""


def picture_label(columns: Sequence[Column]) -> Column | None:
    """The one end column that holds classes, if all the others are pixels."""
    if not square_side(len(columns) - 1):
        return None
    ends = [column for column in (columns[0], columns[-1]) if _could_be_label(column)]
    pixels = [column for column in columns if column not in ends]
    if len(ends) != 1 or not all(column.numeric for column in pixels):
        return None
    sample = np.column_stack([column.values[rows_to_judge_by(len(column.values))] for column in pixels])
    return ends[0] if look_like_pictures(sample[~np.isnan(sample).any(axis=1)]) else None


def _could_be_label(column: Column) -> bool:
    if not column.numeric:
        return holds_classes(column, MOST_CLASSES)
    values, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    few = len(values) <= min(MOST_CLASSES, counts.sum() / 2)
    return bool(few and not (values % 1).any() and counts.max() <= _MOST_ALIKE * counts.sum())
