"""All that passes between a process and its child: pickles, with their large arrays beside them.

A message is the number of its parts, their lengths, the pickle, and then the arrays.
"""

import pickle
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import IO, Any, Literal

import numpy as np

BYTES_AT_ONCE = 2**20
_LARGE_BYTES = 2**16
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
    """In pieces. That of a large array is the array's own memory, so nothing is copied."""
    arrays: list[memoryview] = []

    def stays_in_the_pickle(buffer: pickle.PickleBuffer) -> bool:
        small = buffer.raw().nbytes < _LARGE_BYTES
        if not small:
            arrays.append(buffer.raw())
        return small

    parts = [memoryview(pickle.dumps(message, 5, buffer_callback=stays_in_the_pickle)), *arrays]
    return [memoryview(np.array([len(parts), *map(len, parts)], np.uint64).tobytes()), *parts]


class Decoder:
    """Puts bytes where they will stay as they arrive, so that no piece of a large message takes long."""

    _unfilled: memoryview

    def __init__(self) -> None:
        self._begin()

    @property
    def wanted(self) -> int:
        """The most bytes that `feed` takes next."""
        return min(len(self._unfilled), BYTES_AT_ONCE)

    def feed(self, chunk: bytes | bytearray | memoryview) -> Any:
        """The message that this completes, or None."""
        self._unfilled[: len(chunk)] = chunk
        self._unfilled = self._unfilled[len(chunk) :]
        try:
            self._unfilled = self._unfilled or next(self._spaces)
        except StopIteration as end:
            self._begin()
            return end.value
        return None

    def _begin(self) -> None:
        self._spaces = _spaces_to_fill()
        self._unfilled = next(self._spaces)


def _spaces_to_fill() -> Generator[memoryview, None, Any]:
    count = np.empty(1, np.uint64)
    yield count.data.cast("B")
    lengths = np.empty(count[0], np.uint64)
    yield lengths.data.cast("B")
    parts = [np.empty(length, np.uint8).data for length in lengths]
    yield from parts
    return pickle.loads(parts[0], buffers=parts[1:])


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Waits for each, and ends when the pipe closes."""
    decoder = Decoder()
    while chunk := pipe.read(decoder.wanted):
        if message := decoder.feed(chunk):
            yield message
