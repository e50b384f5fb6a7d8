"""The worker process: runs the newest job it was given, and exits when the window goes. It loads no Qt."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO, NoReturn

from activation_lab.core.errors import OUT_OF_MEMORY, InputError

from .messages import LENGTH, Keep, Ready, Reply, Start, framed


class JobContext:
    """A job's line to the window."""

    def __init__(self, start: Start, kept: Any, outbox: "queue.SimpleQueue[bytes]") -> None:
        self.start = start
        self.kept = kept
        """The value last given to `Worker.keep`."""
        self.ready_for_update = True
        """Whether the window is ready for an update. Make one only then, and none is ever queued or stale."""
        self.cancellation = threading.Event()
        self.cancelled = self.cancellation.is_set
        """Jobs call this often, and return soon after it is true."""
        self._outbox = outbox

    def update(self, value: Any) -> None:
        self.ready_for_update = False
        self.reply("update", value)

    def reply(self, kind: str, value: Any) -> None:
        if not self.cancelled():
            self._outbox.put(b"".join(framed(Reply(self.start.generation, kind, value))))


def serve() -> NoReturn:
    # Ctrl-C in the terminal is the window's to handle; its going ends this process too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(0.001)
    jobs: queue.SimpleQueue[JobContext] = queue.SimpleQueue()
    outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs, outbox), daemon=True).start()
    threading.Thread(target=_speak, args=(sys.stdout.buffer, outbox), daemon=True).start()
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


def _listen(pipe: BinaryIO, jobs: "queue.SimpleQueue[JobContext]", outbox: "queue.SimpleQueue[bytes]") -> None:
    kept, current = None, JobContext(Start(0), None, outbox)
    try:
        while header := pipe.read(LENGTH.size):
            match pickle.loads(pipe.read(*LENGTH.unpack(header))):
                case Keep(value):
                    kept = value
                case Ready(generation) if generation == current.start.generation:
                    current.ready_for_update = True
                case Start() as start:
                    current.cancellation.set()
                    current = JobContext(start, kept, outbox)
                    jobs.put(current)
    finally:
        os._exit(0)


def _speak(pipe: BinaryIO, outbox: "queue.SimpleQueue[bytes]") -> None:
    """On its own thread, so that a full pipe never makes training wait for drawing."""
    try:
        while True:
            pipe.write(outbox.get())
            pipe.flush()
    finally:
        os._exit(0)
