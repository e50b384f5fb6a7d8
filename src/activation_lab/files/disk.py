"""Reading and writing whole files, with failures put into words."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from activation_lab.core.errors import InputError

PathName = str | PathLike[str]
MEGABYTE = 2**20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def as_path(name: object) -> Path:
    if not isinstance(name, str | PathLike) or not os.fspath(name) or "\0" in str(name):
        raise InputError(f"A file name is needed here, not {' '.join(repr(name).split())[:40]}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on "~$book.csv")


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {(error.strerror or str(error)).lower()}.") from None


def too_large(name: str, megabytes: int) -> InputError:
    return InputError(f"{name} is over the limit of {megabytes} MB.")


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    with _explained("open", path), path.open("rb") as file:
        # A pipe has no size, so the read is bounded too.
        if os.fstat(file.fileno()).st_size > limit or len(content := file.read(limit + 1)) > limit:
            raise too_large(path.name, megabytes)
    return content


def check_writable(path: Path) -> None:
    """Raises InputError for what can be foreseen, so that long work is not done in vain."""
    with _explained("save", path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise OSError("there is no such folder")
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
            raise OSError("it is read-only")


def protect_inputs(path: Path, inputs: Iterable[PathName | None]) -> None:
    if any(os.path.realpath(path) == os.path.realpath(as_path(each)) for each in inputs if each):
        raise InputError(f"{path} is being read from. Give the result another name.")


def write_atomically(path: Path, content: bytes, durable: bool = True) -> None:
    """Whatever happens, `path` holds all of its old content or all of the new. `durable` waits for the disk."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.saving")
    with _explained("save", path):
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
