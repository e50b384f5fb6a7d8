"""Progress on standard error, when that is a terminal and the work lasts long enough to need it.

tqdm would do, but importing it adds 24 ms, a tenth of a short command.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_UPDATES = 0.25


@contextmanager
def progress_line(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call, as often as is convenient, with the share done."""
    terminal, shown_at = sys.stderr.isatty(), time.monotonic()

    def show(share: float) -> None:
        nonlocal shown_at
        if terminal and time.monotonic() - shown_at > _SECONDS_BETWEEN_UPDATES:
            shown_at = time.monotonic()
            print(f"\r{doing} {share:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if terminal:
            print("\r" + " " * (len(doing) + 5), end="\r", file=sys.stderr, flush=True)
