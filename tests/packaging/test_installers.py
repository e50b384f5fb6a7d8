"""The installers' parts that can be checked without building the app."""

import configparser
import plistlib
import shutil
import subprocess
import sys
from importlib import import_module
from xml.etree import ElementTree

import pytest

from activation_lab import __version__
from activation_lab.assets import resource
from activation_lab.files.experiment_file import SUFFIX

HEADERS = {
    "activation-lab": "NEEDED libc.so.6\nVersion References:\nGLIBC_2.9",
    "libgui.so.6": "NEEDED libGL.so.1\nNEEDED libfont.so.1\nVersion References:\nGLIBC_2.34\nGLIBCXX_3.4.29",
    "libfont.so.1": "NEEDED libz.so.1\nNEEDED libm.so.6\nVersion References:\nGLIBC_2.4",
}


@pytest.fixture
def app(scripts, tmp_path, monkeypatch):
    """A Linux folder whose programs hold what objdump would say of them."""
    folder = shutil.copytree(scripts / "linux", tmp_path / "app")
    shutil.copy(resource("icons", "activation-lab.svg"), folder)
    for name, headers in HEADERS.items():
        (folder / name).write_text(headers)
    (folder / "activation-lab").chmod(0o700)
    monkeypatch.setattr(import_module("bundle.linux"), "_headers", lambda path: path.read_text())
    return folder


def test_too_late_a_glibc_stops_the_build_and_names_the_file(app, capsys):
    build = import_module("build_app")
    build.check_glibc(app, (2, 34))
    assert "glibc 2.34 or later" in capsys.readouterr().out
    with pytest.raises(SystemExit, match=r"because of libgui\.so\.6\."):
        build.check_glibc(app, (2, 33))


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="Only Debian and its relatives have dpkg")
def test_the_debian_package_names_what_it_links_to_and_lets_everyone_run_it(app, tmp_path):
    package = tmp_path / "app.deb"
    import_module("bundle.debian").make_installer(app, package, tmp_path)
    fields = subprocess.check_output(["dpkg-deb", "--field", package, "Version", "Depends"], text=True)
    assert fields == f"Version: {__version__}\nDepends: libc6 (>= 2.34), libgl1, zlib1g, fontconfig-config, xkb-data\n"
    listing = [line.split() for line in subprocess.check_output(["dpkg-deb", "-c", package], text=True).splitlines()]
    entries = {words[5]: words for words in listing}
    assert entries["./opt/activation-lab/activation-lab"][:2] == ["-rwxr-xr-x", "root/root"]
    assert entries["./usr/bin/activation-lab"][-1] == "/opt/activation-lab/activation-lab"
    assert {"./usr/share/applications/activation-lab.desktop", "./usr/share/mime/packages/activation-lab.xml"} < {
        *entries
    }


def test_the_menu_entry_takes_the_type_that_experiments_have(scripts):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(scripts / "linux" / "activation-lab.desktop", encoding="utf-8")
    (kind,) = ElementTree.parse(scripts / "linux" / "activation-lab.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == f"{kind.get('type')};"
    assert kind.find("{*}glob").get("pattern") == f"*{SUFFIX}"


def test_finder_is_told_of_the_type_that_experiments_have(scripts):
    info = plistlib.loads(plistlib.dumps(import_module("bundle.macos").INFO))
    (document,), (declared,) = info["CFBundleDocumentTypes"], info["UTExportedTypeDeclarations"]
    assert document["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == ["actlab"]


def test_qts_commercial_terms_are_left_out(scripts, tmp_path, monkeypatch):
    terms = tmp_path / "shiboken6-6.dist-info" / "LicenseRef-Qt-Commercial.txt"
    terms.parent.mkdir()
    terms.write_text("Commercial")
    (terms.parent / "METADATA").write_text("Name: shiboken6\nVersion: 6")
    (terms.parent / "RECORD").write_text(f"{terms.parent.name}/{terms.name},,")
    licences = import_module("bundle.licences")
    package = licences.metadata.Distribution.at(terms.parent)
    monkeypatch.setattr(licences, "runtime_distributions", lambda: {"shiboken6": package})
    monkeypatch.setattr(licences.metadata, "distribution", lambda name: package)
    assert {name: text for name, _, text in licences._python_packages()}["shiboken6"] == ""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux builds use this")
def test_a_library_that_python_brings_wins_over_the_systems(scripts, tmp_path, monkeypatch):
    linux = import_module("bundle.linux")
    own = tmp_path / "lib" / "libexpat.so.1"
    own.parent.mkdir()
    own.touch()
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setattr(linux, "_headers", lambda path: "NEEDED libexpat.so.1" if path == "xml.so" else "")
    binaries = [("xml.so", "xml.so", "EXTENSION"), ("libexpat.so.1", "/lib/libexpat.so.1", "BINARY")]
    assert linux.without_spare_libraries(binaries)[1] == ("libexpat.so.1", str(own), "BINARY")
