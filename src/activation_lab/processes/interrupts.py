"""Ctrl-C, held until the program reaches a point where it can stop cleanly.

Raised wherever Python happens to be, KeyboardInterrupt can lose an epoch's work, be swallowed by Qt, or crash it.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_pressed = threading.Event()


@contextmanager
def interrupts_deferred() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether Ctrl-C was pressed. If it was, KeyboardInterrupt is raised on leaving."""
    usual = signal.signal(signal.SIGINT, lambda *_: _pressed.set())
    try:
        yield _pressed.is_set
        stop_if_interrupted()
    finally:
        signal.signal(signal.SIGINT, usual)
        _pressed.clear()


def stop_if_interrupted() -> None:
    if _pressed.is_set():
        raise KeyboardInterrupt
