"""Lists in running text."""

from collections.abc import Sequence


def listed(words: Sequence[str]) -> str:
    """Such as "A, B and C"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
