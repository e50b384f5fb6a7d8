"""Training heats on every core: in this process, and in extra ones when there is enough work to repay their start.

The extra processes run this package's own command line, not a copy of the caller's script as `multiprocessing`
would. So a script needs no `__main__` guard, and notebooks and the frozen executable work alike.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import NoReturn

from threadpoolctl import threadpool_limits

from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.seed_batches import SeedBatch

from .command import SAFE_FOLDER, own_command

SERVE_OPTION = "--serve"
SECONDS_PER_PROCESS = 0.6
"""Starting a process takes about half of this, so less work than this does not repay it."""
_REPORT_SECONDS = 0.1


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Board:
    """What is waiting, how far each heat has got, and the results."""

    def __init__(self, seed_batches: Sequence[SeedBatch]) -> None:
        self.seconds = {seed_batch: seed_batch.seconds for seed_batch in seed_batches}
        self.shares = dict.fromkeys(seed_batches, 0.0)
        self.results: dict[SeedBatch, list[Progress]] = {}
        self.waiting: queue.SimpleQueue[SeedBatch | None] = queue.SimpleQueue()
        """None only wakes whoever waits."""
        for seed_batch in sorted(seed_batches, key=self.seconds.__getitem__, reverse=True):
            self.waiting.put(seed_batch)

    @property
    def share_done(self) -> float:
        return sum(self.seconds[seed_batch] * share for seed_batch, share in self.shares.items()) / sum(
            self.seconds.values()
        )


def train_seed_batches(
    seed_batches: Sequence[SeedBatch], processes: int, show_progress: Callable[[float], None]
) -> list[list[Progress]]:
    """Each heat's runs. However it ends, no extra process is left."""
    board, shown_at = _Board(seed_batches), time.monotonic()

    def report(seed_batch: SeedBatch | None = None, share: float = 0.0) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > _REPORT_SECONDS:
            shown_at = time.monotonic()
            if seed_batch:
                board.shares[seed_batch] = share
            show_progress(board.share_done)

    with ExitStack() as cleanup, threadpool_limits(1):
        for _ in range(min(processes, len(seed_batches)) - 1):
            _start_process(board, cleanup)
        while len(board.results) < len(seed_batches):
            with suppress(queue.Empty):
                if seed_batch := board.waiting.get(timeout=_REPORT_SECONDS):
                    board.results[seed_batch], board.shares[seed_batch] = (
                        seed_batch.train(partial(report, seed_batch)),
                        1.0,
                    )
            report()
    return [board.results[seed_batch] for seed_batch in seed_batches]


def _start_process(board: _Board, cleanup: ExitStack) -> None:
    process = subprocess.Popen(
        own_command("compare", SERVE_OPTION),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=SAFE_FOLDER,
    )
    feeder = threading.Thread(target=_feed, args=(process, board), daemon=True)
    cleanup.callback(feeder.join)
    cleanup.callback(process.wait)
    cleanup.callback(process.kill)
    feeder.start()


def _feed(process: "subprocess.Popen[bytes]", board: _Board) -> None:
    """Hand heats to one process. If it goes, its heat is put back, so that a fault shows in the caller's own."""
    assert process.stdin and process.stdout
    seed_batch = None
    with suppress(OSError, EOFError, pickle.UnpicklingError, queue.Empty), process.stdin, process.stdout:
        # One pickler remembers what it has sent, so the data crosses only once.
        sender = pickle.Pickler(process.stdin, pickle.HIGHEST_PROTOCOL)
        pickle.load(process.stdout)  # No heat waits for a process that is still starting.
        while seed_batch := board.waiting.get_nowait():
            sender.dump(seed_batch)
            process.stdin.flush()
            while isinstance(news := pickle.load(process.stdout), float):
                board.shares[seed_batch] = news
            board.results[seed_batch], board.shares[seed_batch], seed_batch = news, 1.0, None
    board.waiting.put(seed_batch)


def serve() -> NoReturn:
    """An extra process. It ends as soon as its input closes, even in the middle of a heat."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    seed_batches: queue.SimpleQueue[SeedBatch] = queue.SimpleQueue()
    sent_at = 0.0

    def listen() -> None:
        receiver = pickle.Unpickler(sys.stdin.buffer)
        try:
            while True:
                seed_batches.put(receiver.load())
        finally:
            os._exit(0)

    def send(news: object) -> None:
        nonlocal sent_at
        sent_at = time.monotonic()
        pickle.dump(news, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
        sys.stdout.buffer.flush()

    threading.Thread(target=listen, daemon=True).start()
    send("ready")
    while True:
        send(
            seed_batches.get().train(
                lambda share: send(share) if time.monotonic() - sent_at > _REPORT_SECONDS else None
            )
        )
