"""Reading and writing whole files, with failures put into words."""

import os
import secrets
import shutil
import time
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

import msgspec

from activation_lab.core.errors import InputError

PathName = str | PathLike[str]
MEGABYTE = 2**20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
JSON_ERRORS = (msgspec.DecodeError, UnicodeError, RecursionError)
_SIGNATURES = {".actlab": b"{", ".svg": b"<", ".pdf": b"%PDF", ".png": b"\x89PNG", ".gif": b"GIF", ".npz": b"PK"}
"""How the files that the app writes begin."""
_LONGEST_SAVE_SECONDS = 60


def as_path(name: object) -> Path:
    if not isinstance(name, str | PathLike) or not os.fspath(name) or "\0" in str(name):
        raise InputError(f"A file name is needed here, not {' '.join(repr(name).split())[:40]}.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on "~$book.csv")


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror.lower() if error.strerror else error}.") from None


def too_large(name: str, megabytes: int) -> InputError:
    return InputError(f"{name} is over the limit of {megabytes} MB.")


def damaged(name: str, cause: object) -> InputError:
    words = " ".join(str(cause).split())[:240].rstrip(".")
    return InputError(f"{name} is damaged: {words}" if words.endswith("?") else f"{name} is damaged: {words}.")


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    with _explained("open", path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        # Python sets aside all that it is asked for, so the limit is asked for only of a pipe, which has no size.
        if size > limit or len(content := file.read(size or limit + 1)) > limit:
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
    signature = _SIGNATURES.get(path.suffix.lower())
    if signature and (start := first_bytes(path, 64)) and not start.startswith(signature):
        raise other_kind(path)


def first_bytes(path: Path, count: int) -> bytes:
    """Without a byte-order mark. Empty if there is no such file."""
    if not path.is_file():
        return b""
    with _explained("save", path), path.open("rb") as file:
        return file.read(count).removeprefix(BOM_UTF8).lstrip()


def other_kind(path: Path) -> InputError:
    return InputError(f"{path} already exists, and holds another kind of content. Choose another name.")


def same_file(first: Path, second: Path) -> bool:
    """Under whatever names: a link, or another letter case on a disk that ignores it."""
    return first.samefile(second) if first.exists() and second.exists() else first == second


def protect_inputs(path: Path, inputs: Iterable[object]) -> None:
    """`inputs` may also hold links and arrays, which are passed over."""
    with suppress(OSError):
        if any(same_file(path, as_path(each)) for each in inputs if isinstance(each, str | PathLike) and each):
            raise InputError(f"{path} is being read from. Give the result another name.")


def write_atomically(path: Path, content: bytes, durable: bool = True) -> None:
    """Whatever happens, `path` holds all of its old content or all of the new. `durable` waits for the disk."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    own = f".{zlib.crc32(os.fsencode(target.name)):08x}"
    _clear_drafts(target.parent, own)
    draft = target.with_name(f"{own}{secrets.token_hex(2)}.saving")
    with _explained("save", path):
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            try:
                draft.replace(target)
            except PermissionError:
                raise OSError("access is denied. If it is open in another program, such as Excel, close it") from None
        finally:
            draft.unlink(missing_ok=True)


def _clear_drafts(folder: Path, own: str) -> None:
    """Those that a crash left: this file's own, and any too old to belong to a save that is under way."""
    for draft in folder.glob(f".{'[0-9a-f]' * 12}.saving"):
        with suppress(OSError):
            if draft.name.startswith(own) or time.time() - draft.stat().st_mtime > _LONGEST_SAVE_SECONDS:
                draft.unlink()
