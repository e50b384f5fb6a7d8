"""Which shared libraries a Linux bundle carries, and which it expects of the system."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

_GLIBC = ("libc", "libm", "libdl", "librt", "libutil", "libpthread", "libresolv", "ld-linux-x86-64", "ld-linux-aarch64")
# Graphics drivers load these too, so the system's own versions must win. Each is given with its Debian package.
_FROM_THE_SYSTEM = {
    **dict.fromkeys(_GLIBC, "libc6"),
    "libgcc_s": "libgcc-s1",
    "libstdc++": "libstdc++6",
    "libz": "zlib1g",
    "libGL": "libgl1",
    "libEGL": "libegl1",
    "libX11": "libx11-6",
    "libX11-xcb": "libx11-xcb1",
    "libxcb": "libxcb1",
    "libwayland-client": "libwayland-client0",
    "libwayland-cursor": "libwayland-cursor0",
}


@cache
def _headers(path):
    return subprocess.run(["objdump", "-p", path], capture_output=True, text=True, check=True).stdout


def _linked_to(path):
    return re.findall(r"NEEDED\s+(\S+)", _headers(path))


def _system_package(library):
    return _FROM_THE_SYSTEM.get(library.partition(".so")[0])


def without_spare_libraries(binaries):
    """Keep Python, its extensions, Qt's plug-ins and what they link to. Fails if any of that is missing."""
    by_file = {Path(entry[0]).name: _pythons_own(entry) for entry in binaries}
    kept = [entry for entry in binaries if entry[2] == "EXTENSION" or re.search("^libpython|/plugins/", entry[0])]
    for name, source, _ in kept:  # It grows as libraries are found.
        for library in _linked_to(source):
            if _system_package(library):
                continue
            if library not in by_file:
                raise SystemExit(f"{name} needs {library}, which this system lacks. Install it, then build again.")
            if by_file[library] not in kept:
                kept.append(by_file[library])
    return kept


def _pythons_own(entry):
    """A bundle has one library of each name. Where Python brings its own, as conda's does, the system's gives way."""
    name, _, kind = entry
    own = Path(sys.base_prefix, "lib", name)
    return (name, str(own), kind) if own.is_file() else entry


def _machine_code(folder):
    return [folder / "activation-lab", *(path for path in folder.rglob("*.so*") if not path.is_symlink())]


def as_version(text):
    return tuple(map(int, text.split(".")))


def glibc_needed(folder):
    """The highest version that anything in the folder asks for, and the names of the files that do."""
    asking = {}
    for path in _machine_code(folder):
        for version in re.findall(r"GLIBC_(\d+\.\d+)", _headers(path).partition("Version References")[2]):
            asking.setdefault(version, set()).add(path.name)
    highest = max(asking, key=as_version)
    return highest, sorted(asking[highest])


def debian_dependencies(folder):
    packages = {_system_package(library) for path in _machine_code(folder) for library in _linked_to(path)}
    return [f"libc6 (>= {glibc_needed(folder)[0]})", *sorted(packages - {None, "libc6"})]
