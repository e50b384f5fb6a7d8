"""What a bundle carries, and what it leaves out."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from . import linux

_UNUSED_MODULES = (
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "PySide6.QtDBus"),
    # The app never uses the network, and readline is under the GPL.
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter", "numpy.f2py"),
    # Pillow only writes GIFs. These would bring in its other codecs, its font engine and its colour management.
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PIL._imagingmorph"),
    *("PIL.AvifImagePlugin", "PIL.WebPImagePlugin", "PIL.ImageCms", "PIL.ImageQt", "PIL.ImageTk", "PIL.ImageShow"),
)
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)\."
    r"|(iconengines|styles|wayland-decoration-client)/|imageformats/(lib)?qsvg\."
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal|wayland-shell-integration/libxdg"
)
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/|(opengl32sw|Qt6Network)\.dll|pyqtgraph/(colors/maps|icons/peegee)/"
    # Windows 10 and later have their own C runtime, and ignore a copy.
    r"|^(ucrtbase|api-ms-win-[\w-]+)\.dll"
)


def runtime_distributions():
    """The installed packages that the app depends on, directly or not, by name."""
    found, waiting = {}, ["activation-lab"]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found:
            found[name] = metadata.distribution(name)
            needs = map(Requirement, found[name].requires or [])
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    del found["activation-lab"]
    return found


def unwanted_modules():
    """With whatever else is installed: pyqtgraph, for one, would bring in SciPy if it found it."""
    wanted = {"activation-lab", "pyinstaller", *runtime_distributions()}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and wanted.isdisjoint(map(canonicalize_name, owners))
    ]
    return [*_UNUSED_MODULES, *strangers]


def trimmed(binaries, datas, scratch):
    """PyInstaller's lists of (name, source, kind), without what the app never loads."""
    binaries, datas = ([entry for entry in entries if _is_used(entry[0])] for entries in (binaries, datas))
    if sys.platform == "linux":
        binaries = [_stripped(entry, scratch) for entry in linux.without_spare_libraries(binaries)]
    names = {Path(name) for name, _, _ in (*binaries, *datas)}
    folders = {folder for name in names for folder in name.parents}
    # Links to what was dropped would dangle. Those inside macOS frameworks lead through other links, and stay.
    datas = [
        (name, source, kind)
        for name, source, kind in datas
        if kind != "SYMLINK" or len(Path(name).parts) > 1 or Path(source) in names | folders
    ]
    return binaries, datas


def _is_used(name):
    path = Path(name).as_posix()
    plugin = path.partition("/plugins/")[2] if path.startswith("PySide6/") else ""
    return bool(_QT_PLUGINS.match(plugin)) if plugin else not _UNUSED_FILES.search(path)


def _stripped(entry, scratch):
    """Python's own libraries may hold debugging symbols. Those from wheels are left alone: stripping can break them."""
    name, source, kind = entry
    if not (name.startswith("libpython") or "lib-dynload" in name):
        return entry
    scratch.mkdir(parents=True, exist_ok=True)
    copy = scratch / Path(name).name
    subprocess.run(["strip", "-o", copy, source], check=True)
    return name, str(copy), kind
