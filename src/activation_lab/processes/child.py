"""A child process: runs the newest job that it was given, and exits when its parent goes. It loads no Qt."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from activation_lab.core.errors import OUT_OF_MEMORY, InputError

from .messages import Keep, Ready, Reply, ReplyKind, Start, framed, read_messages

PROGRESS_SECONDS = 0.1


class JobContext:
    """A job's first argument, through which it sends updates and learns that it is cancelled."""

    def __init__(self, start: Start, kept: Any, send: Callable[[Reply], None]) -> None:
        self.start = start
        self.kept = kept
        """The value that came with the job as `keep`."""
        self.ready_for_update = True
        """Make an update only when this is true, and none is ever queued or stale."""
        self.cancellation = threading.Event()
        self.cancelled = self.cancellation.is_set
        """Jobs call this often, and return soon after it is true."""
        self._send, self._progress_due = send, 0.0

    def update(self, value: Any) -> None:
        self.ready_for_update = False
        self.reply("update", value)

    def report_progress(self, share: float) -> None:
        """For a job whose only update is the share done. Call it often: it also ends a cancelled job."""
        if self.cancelled():
            raise InterruptedError
        if (now := time.monotonic()) >= self._progress_due:
            self._progress_due = now + PROGRESS_SECONDS
            self.update(share)

    def reply(self, kind: ReplyKind, value: Any) -> None:
        if not self.cancelled():
            self._send(Reply(self.start.generation, kind, value))


def serve() -> NoReturn:
    # Ctrl-C in the terminal is the parent's to handle; its going ends this process too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(0.001)
    jobs, outbox = SimpleQueue[JobContext](), SimpleQueue[bytes]()
    threading.Thread(target=_read_requests, args=(sys.stdin.buffer, jobs, outbox), daemon=True).start()
    threading.Thread(target=_write_replies, args=(sys.stdout.buffer, outbox), daemon=True).start()
    sys.stdout = sys.stderr
    while True:
        _run(jobs.get())


def _run(context: JobContext) -> None:
    if context.start.job is None or context.cancelled():
        return
    try:
        context.reply("result", context.start.job(context, *context.start.arguments))
    except InterruptedError:
        pass  # How a cancelled job leaves when it has no result to give.
    except InputError as error:
        context.reply("failure", str(error))
    except MemoryError:
        context.reply("failure", OUT_OF_MEMORY)
    except Exception as error:
        traceback.print_exc()
        context.reply("failure", f"The calculation failed: {error!r}")


def _read_requests(pipe: BinaryIO, jobs: SimpleQueue[JobContext], outbox: SimpleQueue[bytes]) -> None:
    def send(reply: Reply) -> None:
        outbox.put(b"".join(framed(reply)))

    kept, current = None, JobContext(Start(0), None, send)
    try:
        for message in read_messages(pipe):
            match message:
                case Keep(value):
                    kept = value
                case Ready(generation) if generation == current.start.generation:
                    current.ready_for_update = True
                case Start():
                    current.cancellation.set()
                    current = JobContext(message, kept, send)
                    jobs.put(current)
    finally:
        os._exit(0)


def _write_replies(pipe: BinaryIO, outbox: SimpleQueue[bytes]) -> None:
    """On its own thread, so that a full pipe never makes training wait for drawing."""
    try:
        while True:
            pipe.write(outbox.get())
            pipe.flush()
    finally:
        os._exit(0)
