"""The one exception that means "the user can fix this"."""

from collections.abc import Iterable
from difflib import get_close_matches

OUT_OF_MEMORY = "There is not enough memory for this. Use fewer rows, fewer inputs or a smaller network."


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


def unknown(kind: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the likeliest correction."""
    names = list(known)
    close = get_close_matches(str(word)[:60].lower(), names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return InputError(f"Unknown {kind} {str(word)[:60]!r}. {hint}")
