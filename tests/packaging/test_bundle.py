"""The parts of a build that can be checked without making one."""

import configparser
import shlex
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PySide6.QtGui import QImage

from activation_lab.assets import resource
from activation_lab.view.about import COMPONENTS

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux builds use this")


@pytest.fixture
def contents(scripts):
    return import_module("bundle.contents")


def test_every_dependency_is_pinned(scripts, contents):
    lines = [line for line in (scripts / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
    pinned = {canonicalize_name(pin.name) for pin in map(Requirement, lines) if str(pin.specifier).startswith("==")}
    assert set(contents.runtime_distributions()) <= pinned


def test_about_names_every_dependency(contents):
    named = {word.strip(",").lower() for _, names, _ in COMPONENTS for word in names.split()}
    assert {name.removesuffix("-essentials") for name in contents.runtime_distributions()} <= named


def test_test_tools_stay_out_of_the_bundle(contents):
    unwanted = set(contents.unwanted_modules())
    assert {"scipy", "sklearn", "pytest"} <= unwanted
    assert unwanted.isdisjoint({"activation_lab", "numpy", "PySide6", "ziafont", "chardet"})


@pytest.mark.parametrize(("suffix", "signature"), [(".ico", b"\0\0\1\0"), (".icns", b"icns")])
def test_icons_are_drawn_for_windows_and_macos(scripts, qapp, tmp_path, suffix, signature):
    path = import_module("bundle.icon").draw(tmp_path / f"icon{suffix}")
    assert path.read_bytes().startswith(signature)
    picture = QImage(str(path))
    assert picture.pixelColor(picture.width() // 2, picture.height() // 2).name() == "#e69f00"


def test_only_linked_libraries_are_kept_and_a_missing_one_stops_the_build(scripts, monkeypatch):
    linux = import_module("bundle.linux")
    needs = {"Gui.so": "NEEDED libfont.so.1\nNEEDED libGL.so.1", "libfont.so.1": "NEEDED libpng.so.1"}
    monkeypatch.setattr(linux, "_headers", lambda path: needs.get(path, ""))
    extension = ("Gui.so", "Gui.so", "EXTENSION")
    font, png, *spare = [(f"lib{name}.so.1", f"lib{name}.so.1", "BINARY") for name in ("font", "png", "gtk", "GL")]
    assert linux.without_spare_libraries([*spare, png, font, extension]) == [extension, font, png]
    with pytest.raises(SystemExit, match=r"libfont\.so\.1 needs libpng\.so\.1"):
        linux.without_spare_libraries([extension, font])


@on_linux
def test_the_menu_entry_points_at_the_unpacked_folder(scripts, tmp_path, monkeypatch):
    folder = shutil.copytree(scripts / "linux", tmp_path / 'Zoé & "co" 100%')
    shutil.copy(resource("icons", "activation-lab.svg"), folder)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    subprocess.run(["sh", folder / "add-to-menu.sh"], check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "activation-lab.desktop", encoding="utf-8")
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    assert shlex.split(command) == [str(folder / "activation-lab"), "--no-console", "%f"]
    assert (tmp_path / "icons/hicolor/scalable/apps/activation-lab.svg").exists()
