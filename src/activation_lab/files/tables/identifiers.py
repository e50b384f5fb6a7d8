"""Columns that number or identify the rows. A network could learn the answers from one, and nothing else."""

import re

import numpy as np

from activation_lab.core.data.table import FEWEST_ROWS

from .categories import has_few_whole_numbers
from .sheet import Column, Sheet

_FEWEST_COUNTED = 20
"""In a shorter table, 1, 2, 3… may well be hours or doses."""
_ID = re.compile(
    r"(.* )?(id|uid|identifier)( no| number)?|id .*|unnamed \d+( \d+)?"
    r"|(row|user|student|customer|patient|subject|sample|passenger|person|employee|record|order|item|product)id"
    r"|(emp|cust|stu|stud|case|member|account|client|participant)id|ssn"
)
_SERIAL = re.compile(
    r"(.* )?(no|nr|num|number|#)|(row )?(index|idx)|row|row ?names?|key|obs|serial|level 0|s ?no?"
    r"|participant|subject|student|patient|roll|(tele)?phone|\w*nummer|n[uú]m[eé]ro( .*)?|\w*(号|번호)"
)
_FROM_R = re.compile(r"X(\.\d+)?|\.\.\.\d+")


def identifies_rows(column: Column, sheet: Sheet) -> bool:
    if len(column.values) < FEWEST_ROWS or not column.numeric or has_few_whole_numbers(column):
        return False
    values = column.values[~np.isnan(column.values)]
    if (values[:99] % 1).any() or (values % 1).any():
        return False
    words = " ".join(re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name))).lower()
    if _ID.fullmatch(words):
        return True
    if words == "x" and any(each.name == "Y" for each in sheet.columns[:-1]):
        return False  # A coordinate.
    steps = np.diff(values)
    counts_rows = values[0] in (0, 1) and (steps == 1).all() and (len(values) >= _FEWEST_COUNTED or not column.named)
    # In the last column, 1, 2, 3… is as likely a target, such as a rank.
    if counts_rows and column is not sheet.columns[-1]:
        return True
    nameless = not column.named and sheet.has_header
    if not (nameless or _SERIAL.fullmatch(words) or _FROM_R.fullmatch(column.name)):
        return False
    distinct = len(np.unique(values))
    if column.name == "X":
        # It may be a measurement, unless it is in order or has no number missing.
        return distinct == len(values) and bool((steps > 0).all() or np.ptp(values) == distinct - 1)
    return distinct >= 0.9 * len(values)
