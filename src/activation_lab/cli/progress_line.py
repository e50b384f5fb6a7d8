"""Progress on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from activation_lab.api.progress import ShowProgress, throttled
from activation_lab.core.callbacks import do_nothing


@contextmanager
def progress_line(doing: str) -> Iterator[ShowProgress]:
    if not sys.stderr.isatty():
        yield do_nothing
        return
    try:
        yield throttled(lambda share: print(f"\r{doing} {share:4.0%}", end="", file=sys.stderr, flush=True))
    finally:
        print("\r" + " " * (len(doing) + 5), end="\r", file=sys.stderr, flush=True)
