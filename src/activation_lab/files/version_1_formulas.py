"""Formulas from version 1 experiment files, whose grammar took one reading of text that has two."""

import re

from activation_lab.core.activations.formula.parser import LONGEST_TEXT, parse
from activation_lab.core.activations.formula.tokens import FormulaError

# Version 1 read acosh as a·cosh. Before "=", it is only the formula's name.
_A_TIMES = re.compile(r"(?<![a-z_])(a)(?=cosh|sech)(?!\w*\s*(?:\(\s*\w\s*\))?\s*:?=(?!=))", re.IGNORECASE)
_SPARE_SPACE = re.compile(r"(?<=[*/+(),=])\s+(?![\d\s*=])|(?<![eE])\s+(?=[)/+])|(?<=\s)\s+")


def rewritten(text: str) -> str:
    """Text that is read today as the function that `text` was in version 1."""
    for _ in range(LONGEST_TEXT):
        text = _A_TIMES.sub(r"\1 ", text)
        if len(text) > LONGEST_TEXT:
            text = _SPARE_SPACE.sub("", text)
        try:
            parse(text)
        except FormulaError as error:
            if error.readings:
                # The first reading is always the one that version 1 took.
                text = text[: error.start] + error.readings[0] + text[error.end :]
                continue
        break
    return text
