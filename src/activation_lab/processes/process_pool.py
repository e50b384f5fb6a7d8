"""Running jobs on every core: on a thread of this process, and in child processes that run the `worker` command.

loky is not used: its children outlive a parent that is killed, and the window needs this protocol anyway.
"""

import os
import subprocess
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from threadpoolctl import threadpool_limits

from activation_lab.core.callbacks import do_nothing

from .child import PROGRESS_SECONDS, JobContext
from .command import SAFE_FOLDER, own_command
from .messages import Keep, Reply, Start, framed, read_messages

SECONDS_PER_PROCESS = 0.6
"""Starting a process takes about half of this, so less work than this does not repay it."""


@dataclass(frozen=True)
class Job:
    function: Callable[..., Any]
    """At module level, and called as `function(context, *arguments)`. It calls `context.report_progress` often."""
    arguments: tuple[Any, ...] = ()
    keep: Any = None
    """Becomes `context.kept`. Jobs in a row that share it send it to a process only once."""
    seconds: float = 1.0
    """Roughly how long it takes. The longest start first, and count for most in the share done."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    jobs: Sequence[Job], processes: int, show_progress: Callable[[float], object] = do_nothing
) -> Generator[tuple[int, Any], None, None]:
    """Yields each job's index and result as it finishes, and calls `show_progress` often with the share done.

    `processes` counts this one. A job's error is raised here. An error, or closing the generator, stops all the rest.
    """
    pool, shares, unfinished = _Pool(jobs), [0.0] * len(jobs), len(jobs)
    seconds_done, seconds = 0.0, sum(job.seconds for job in jobs)
    with threadpool_limits(1), ExitStack() as cleanup:
        pool.start(min(processes, len(jobs)) - 1, cleanup)
        while unfinished:
            try:
                reply = pool.replies.get(timeout=PROGRESS_SECONDS)
            except Empty:
                show_progress(seconds_done / seconds)
                continue
            if reply.kind == "failure":
                raise reply.value
            index, share = reply.generation, reply.value if reply.kind == "update" else 1.0
            seconds_done += (share - shares[index]) * jobs[index].seconds
            shares[index] = share
            show_progress(min(seconds_done / seconds, 1.0))
            if reply.kind == "result":
                unfinished -= 1
                yield index, reply.value


class _Pool:
    """A thread for each process takes waiting jobs and passes on their replies. A job's generation is its index."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.replies, self._waiting = SimpleQueue[Reply](), SimpleQueue[JobContext | None]()
        self._contexts = [
            JobContext(Start(index, job.function, job.arguments), job.keep, self.replies.put)
            for index, job in sorted(enumerate(jobs), key=lambda each: -each[1].seconds)
        ]
        for context in self._contexts:
            self._waiting.put(context)

    def start(self, children: int, cleanup: ExitStack) -> None:
        """`cleanup` unwinds in reverse, so no child's thread is left to take the None that ends `_run_here`."""
        self._start_thread(cleanup, self._run_here)
        cleanup.callback(self._cancel)
        pipe = subprocess.PIPE
        for _ in range(children):
            child = subprocess.Popen(
                own_command("worker"), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=SAFE_FOLDER
            )
            cleanup.callback(child.wait)
            self._start_thread(cleanup, self._run_in_child, child)
            cleanup.callback(child.kill)

    def _start_thread(self, cleanup: ExitStack, run: Callable[..., None], *arguments: Any) -> None:
        thread = threading.Thread(target=run, args=arguments, daemon=True)
        thread.start()
        cleanup.callback(thread.join)

    def _cancel(self) -> None:
        for context in self._contexts:
            context.cancellation.set()
        self._waiting.put(None)

    def _run_here(self) -> None:
        while (context := self._waiting.get()) and context.start.job and not context.cancelled():
            try:
                context.reply("result", context.start.job(context, *context.start.arguments))
            except Exception as error:
                context.reply("failure", error)

    def _run_in_child(self, child: subprocess.Popen[bytes]) -> None:
        """A job that fails there, or loses its process, is put back: so a fault shows here, with its traceback."""
        assert child.stdin and child.stdout
        requests, replies = child.stdin, read_messages(child.stdout)

        def send(message: Keep | Start) -> None:
            requests.writelines(framed(message))
            requests.flush()

        context = kept = None
        try:
            with suppress(OSError, StopIteration, Empty), child.stdin, child.stdout:
                # No job waits for a process that is still starting.
                send(Start(-1, do_nothing))
                next(replies)
                while context := self._waiting.get_nowait():
                    if context.kept is not kept:
                        send(Keep(kept := context.kept))
                    send(context.start)
                    while (reply := next(replies)).kind == "update":
                        self.replies.put(reply)
                    if reply.kind == "failure":
                        return
                    self.replies.put(reply)
                    context = None
        finally:
            if context:
                self._waiting.put(context)
