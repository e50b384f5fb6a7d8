"""One question at a time to a child process, over its pipes, so that the user's data is never put in a file."""

import os
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from activation_lab.core.errors import InputError

from .command import SAFE_FOLDER, own_command
from .messages import Keep, Reply, ReplyKind, framed, read_messages


def start_child(command: str) -> subprocess.Popen[bytes]:
    """In a session of its own, since a notebook sends its interrupt to every process in the kernel's."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        own_command(command),
        stdin=pipe,
        stdout=pipe,
        stderr=subprocess.DEVNULL,
        cwd=SAFE_FOLDER,
        start_new_session=True,
    )


def ask(child: subprocess.Popen[bytes], question: object) -> Any:
    """Waits for the answer. Raises InputError with the child's reason if there is none."""
    assert child.stdin and child.stdout
    # A child that cannot start leaves without reading, and its reason is waiting in the other pipe.
    with suppress(OSError):
        _send(child.stdin, Keep(question))
    reply = next(read_messages(child.stdout), None)
    if reply is None:
        raise InputError(f"Qt stopped with status {child.wait()}. The command activation-lab self-test may say why.")
    if reply.kind == "failure":
        raise InputError(reply.value)
    return reply.value


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        # Whatever else is printed must not be taken for an answer.
        self._answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def questions(self) -> Iterator[Any]:
        """They end when the parent does."""
        return (message.value for message in read_messages(sys.stdin.buffer))

    def answer(self, value: object, kind: ReplyKind = "result") -> None:
        _send(self._answers, Reply(0, kind, value))

    @contextmanager
    def told_of_failure(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.answer(str(error), "failure")
        except Exception as error:
            self.answer(traceback.format_exception_only(error)[-1].strip(), "failure")


def _send(pipe: IO[bytes], message: Keep | Reply) -> None:
    pipe.writelines(framed(message))
    pipe.flush()
