"""Lists and plurals in running text."""

from collections.abc import Sequence


def listed(words: Sequence[str]) -> str:
    """Such as "A, B and C"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 layer" and "2 layers"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
