"""What the window and its worker say to each other: pickles, each preceded by its length."""

import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

LENGTH = struct.Struct("<Q")


@dataclass(frozen=True)
class Keep:
    """A large value that later jobs need, sent once."""

    value: Any


@dataclass(frozen=True)
class Start:
    """Drop the current job, and run `job(link, *arguments)` if there is one."""

    generation: int
    job: Callable[..., Any] | None = None
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Ready:
    """The window has drawn the last update and would take another."""

    generation: int


@dataclass(frozen=True)
class Reply:
    generation: int
    kind: str
    """"update", "result" or "failure"."""
    value: Any


def framed(message: Keep | Start | Ready | Reply) -> list[memoryview]:
    """In pieces. Those of a large array are the array's own memory, so nothing is copied."""
    pieces: list[memoryview] = []
    sink = SimpleNamespace(write=lambda piece: pieces.append(pickle.PickleBuffer(piece).raw()))
    pickle.dump(message, sink, pickle.HIGHEST_PROTOCOL)
    return [memoryview(LENGTH.pack(sum(map(len, pieces)))), *pieces]
