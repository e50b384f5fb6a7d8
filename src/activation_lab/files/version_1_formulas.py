"""Formulas from version 1 experiment files, whose grammar read a few things otherwise."""


def rewritten(text: str) -> str:
    """Text that is read today as the function that `text` was in version 1."""
    return text
