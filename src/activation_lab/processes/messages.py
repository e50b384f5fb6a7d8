"""All that passes between a process and its child: pickles, each preceded by its length."""

import pickle
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import IO, Any, Literal

LENGTH = struct.Struct("<Q")
ReplyKind = Literal["update", "result", "failure"]


@dataclass(frozen=True)
class Keep:
    """A large value that later jobs need, sent once."""

    value: Any


@dataclass(frozen=True)
class Start:
    """Drop the current job, and run `job(context, *arguments)` if there is one."""

    generation: int
    job: Callable[..., Any] | None = None
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Ready:
    """The parent has drawn the last update and would take another."""

    generation: int


@dataclass(frozen=True)
class Reply:
    generation: int
    kind: ReplyKind
    value: Any


def framed(message: Keep | Start | Ready | Reply) -> list[memoryview]:
    """In pieces. Those of a large array are the array's own memory, so nothing is copied."""
    pieces: list[memoryview] = []
    sink = SimpleNamespace(write=lambda piece: pieces.append(pickle.PickleBuffer(piece).raw()))
    pickle.dump(message, sink, pickle.HIGHEST_PROTOCOL)
    return [memoryview(LENGTH.pack(sum(map(len, pieces)))), *pieces]


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Waits for each, and ends when the pipe closes."""
    while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
        (length,) = LENGTH.unpack(header)
        if len(body := pipe.read(length)) == length:
            yield pickle.loads(body)
