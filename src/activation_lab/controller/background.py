"""The window's one extra thread, for work that is mostly spent outside Python: large arrays, and writing files."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
_THREAD = ThreadPoolExecutor(1)
"""Python waits for it on exit, so closing the window loses no figure."""
_POLL_MILLISECONDS = 10


def in_background(work: Callable[[], T]) -> Future[T]:
    """Garbage waits meanwhile. Any thread may set off a collection, and Qt's objects must end on the window's."""

    def without_collecting() -> T:
        gc.disable()
        try:
            return work()
        finally:
            gc.enable()

    return _THREAD.submit(without_collecting)


def when_done(work: Future[T], owner: QObject, then: Callable[[Future[T]], object]) -> None:
    """Call `then` on the window's thread."""
    if work.done():
        then(work)
    else:
        QTimer.singleShot(_POLL_MILLISECONDS, owner, partial(when_done, work, owner, then))
