"""The version that Explorer shows for each program, and the installer."""

import os
import re
import shutil
from pathlib import Path

from activation_lab import __version__

from . import icon
from .tools import run

SUFFIX = "-setup.exe"
MOST_MEBIBYTES = 40
_SCRIPT = Path(__file__).parents[1] / "windows" / "installer.nsi"
_VERSION_NUMBERS = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
_ENGLISH, _UNICODE = 0x0409, 1200


def version_resource(file_name):
    from PyInstaller.utils.win32 import versioninfo as info

    names = {"ProductName": "Activation Lab", "FileDescription": "Activation Lab", "OriginalFilename": file_name}
    strings = names | {"ProductVersion": __version__, "FileVersion": __version__}
    table = info.StringTable(f"{_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in strings.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(_VERSION_NUMBERS, _VERSION_NUMBERS),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [_ENGLISH, _UNICODE])])],
    )


def make_installer(app, path, scratch):
    values = {
        "APP": app,
        "OUTPUT": path,
        "ICON": icon.draw(scratch / "icon.ico"),
        "VERSION": __version__,
        "VERSION_NUMBERS": ".".join(map(str, _VERSION_NUMBERS)),
    }
    # NSIS does not put itself on the PATH.
    folders = os.pathsep.join([os.environ["PATH"], os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")])
    compiler = shutil.which("makensis", path=folders) or "makensis"
    run(compiler, "-V2", "-WX", *(f"-D{name}={value}" for name, value in values.items()), _SCRIPT)


def check_installer(path, scratch, check):
    """With /PORTABLE, so that a copy that the builder has installed keeps its Start menu entry and its files."""
    folder = scratch / "installed"
    # NSIS takes the rest of the line as the folder, and would keep the quotation marks around a word with spaces.
    run(path, "/S", "/PORTABLE", *f"/D={folder}".split(" "))
    check(folder)
