"""Progress of work that lasts long enough to need it.

tqdm would do, but importing it adds 24 ms, a tenth of a short command.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from activation_lab.core.callbacks import do_nothing

ShowProgress = Callable[[float], None]
"""Call it, as often as is convenient, with the share done."""
SECONDS_BETWEEN_UPDATES, QUIET_SECONDS_IN_A_NOTEBOOK = 0.25, 1.0


def throttled(show: ShowProgress, quiet_seconds: float = SECONDS_BETWEEN_UPDATES) -> ShowProgress:
    due = time.monotonic() + quiet_seconds

    def show_if_due(share: float) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + SECONDS_BETWEEN_UPDATES
            show(share)

    return show_if_due


@contextmanager
def notebook_progress(doing: str) -> Iterator[ShowProgress]:
    """A bar under the cell, which goes when the work ends. Outside a notebook there is nothing."""
    ipython: Any = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        yield do_nothing
        return
    bar = None

    def show(share: float) -> None:
        nonlocal bar
        words = f"{doing} {share:.0%}"
        content = {"text/plain": words, "text/html": f'<progress value="{share:.3f}"></progress> {words}'}
        if bar:
            bar.update(content, raw=True)
        else:
            bar = ipython.display.display(content, raw=True, display_id=True)

    try:
        yield throttled(show, QUIET_SECONDS_IN_A_NOTEBOOK)
    finally:
        if bar:
            bar.update({"text/plain": "", "text/html": ""}, raw=True)
