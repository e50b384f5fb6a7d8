"""Says what to do when Qt cannot start, instead of letting it abort."""

import builtins
import ctypes
import os
import shutil
import sys
from importlib import import_module
from pathlib import Path

from activation_lab.core.errors import InputError

from .system_libraries import install_command, missing_libraries

_WITHOUT_A_DISPLAY = (
    "Start it from a desktop, or connect with ssh -X. The commands train, compare and figure need no display."
)


def require_qt(display: bool, advice: str = _WITHOUT_A_DISPLAY) -> None:
    """Call before importing anything that loads Qt. `advice` is for a user who has no display."""
    if not display:
        draw_off_screen()
    if sys.platform == "linux":
        _check_linux(advice)
    load_qt()


def _check_linux(advice: str) -> None:
    problems = []
    for platform in _platforms(advice):
        if not (problem := _library_problem(platform) or _display_problem(platform, advice)):
            return
        problems.append(problem)
    raise InputError(problems[0])


def load_qt() -> None:
    """PySide takes over `import`, and reads and keeps every module's source in case it asks for `__feature__`.

    None does, and that would cost a tenth of the launch time and 18 MB.
    """
    usual = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = usual


def draw_off_screen() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":
        # Off screen, Qt does not ask Windows for its fonts.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    elif sys.platform == "darwin":
        # Off screen, Qt asks for a font that macOS lacks, and warns of the time that it took to find another.
        os.environ.setdefault("QT_LOGGING_RULES", "qt.qpa.fonts.warning=false")


def _platforms(advice: str) -> list[str]:
    """Those that Qt will try, in its order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [entry.partition(":")[0] for entry in chosen.split(";")]
    if os.environ.get("WAYLAND_DISPLAY"):
        return ["wayland", "xcb"]
    if os.environ.get("DISPLAY"):
        return ["xcb"]
    raise InputError(f"There is no display to open the window on. {advice}")


def _library_problem(platform: str) -> str:
    if not (missing := missing_libraries(platform)):
        return ""
    cure = f"Run: {install_command(list(missing.values()))}"
    if not shutil.which("apt-get"):
        cure = "Use your package manager to install what provides each."
    return f"This system lacks {', '.join(missing)}. {cure}"


def _display_problem(platform: str, advice: str) -> str:
    if platform == "xcb" and not _x_server_answers():
        return f"The display “{os.environ.get('DISPLAY', '')}” does not answer. {advice}"
    if platform == "wayland" and not _compositor_exists():
        return f"The Wayland display does not answer. {advice}"
    return ""


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection stays open: a server whose last client leaves resets, and would turn Qt away meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


def _compositor_exists() -> bool:
    socket = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", "wayland-0"))
    return "WAYLAND_SOCKET" in os.environ or socket.is_socket()
