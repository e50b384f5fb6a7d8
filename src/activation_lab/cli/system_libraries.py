"""The libraries that Qt needs from a Linux system.

packaging/bootstrap.py reads this file before anything is installed, so it imports only the standard library.
"""

import ctypes
import sys

NEEDED = {
    "offscreen": {
        "libGL.so.1": "libgl1",
        "libEGL.so.1": "libegl1",
        "libglib-2.0.so.0": "libglib2.0-0",
        "libfontconfig.so.1": "libfontconfig1",
        "libdbus-1.so.3": "libdbus-1-3",
        "libxkbcommon.so.0": "libxkbcommon0",
    },
    "xcb": {
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
"""For each Qt platform, its libraries with their Debian packages. Every platform needs those of "offscreen" too."""


def missing_libraries(*platforms: str) -> dict[str, str]:
    """Those that do not load, each with its Debian package."""
    if sys.platform != "linux":
        return {}
    wanted = [pair for platform in ("offscreen", *platforms) for pair in NEEDED.get(platform, {}).items()]
    return {library: package for library, package in wanted if not _loads(library)}


def install_command(packages: list[str]) -> str:
    return f"sudo apt-get update && sudo apt-get install {' '.join(packages)}"


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
