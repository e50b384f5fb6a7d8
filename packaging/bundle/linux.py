"""Which shared libraries a Linux bundle carries, and which it expects of the system."""

import re
import subprocess
from functools import cache
from pathlib import Path

# Graphics drivers load these too, so the system's own versions must win. Debian's libgl1 and libegl1 bring them all.
_FROM_THE_SYSTEM = re.compile(
    r"ld-linux|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+|z|GL|EGL|X11|X11-xcb|xcb|wayland-\w+)\.so"
)


@cache
def _headers(path):
    return subprocess.run(["objdump", "-p", path], capture_output=True, text=True, check=True).stdout


def without_spare_libraries(binaries):
    """Keep Python, its extensions, Qt's plug-ins and what they link to. Fails if any of that is missing."""
    by_file = {Path(entry[0]).name: entry for entry in binaries}
    kept = [entry for entry in binaries if entry[2] == "EXTENSION" or re.search("^libpython|/plugins/", entry[0])]
    for name, source, _ in kept:  # It grows as libraries are found.
        for library in re.findall(r"NEEDED\s+(\S+)", _headers(source)):
            if _FROM_THE_SYSTEM.match(library):
                continue
            if library not in by_file:
                raise SystemExit(f"{name} needs {library}, which this system lacks. Install it, then build again.")
            if by_file[library] not in kept:
                kept.append(by_file[library])
    return kept


def glibc_needed(folder):
    libraries = (path for path in folder.rglob("*.so*") if path.is_file())
    versions = {version for path in libraries for version in re.findall(r"GLIBC_(\d+)\.(\d+)", _headers(path))}
    return ".".join(max(versions, key=lambda version: tuple(map(int, version))))
