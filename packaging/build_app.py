"""Makes the standalone app in dist/, and fails unless the result passes its self-test in another folder."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from bundle import linux

from activation_lab import __version__
from activation_lab.assets import resource

PACKAGING = Path(__file__).resolve().parent
DIST, WORK = PACKAGING.parent / "dist", PACKAGING.parent / "build" / "pyinstaller"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
RELEASE = f"activation-lab-{__version__}-{SYSTEM}-{platform.machine().lower()}"
APP = "Activation Lab.app" if SYSTEM == "macos" else "activation-lab"
PROGRAMS = {
    "linux": ["activation-lab"],
    "windows": ["activation-lab.exe", "Activation Lab.exe"],
    "macos": ["Contents/MacOS/activation-lab"],
}[SYSTEM]
AWKWARD_NAME = "Téléchargements de l’élève "


def main():
    parser = argparse.ArgumentParser(prog="bootstrap.py build", description=__doc__)
    parser.add_argument("--onefile", action="store_true", help="Make a single file, which starts more slowly.")
    build = single_file if parser.parse_args().onefile else folder_and_archive
    with tempfile.TemporaryDirectory(prefix=AWKWARD_NAME) as elsewhere:
        products = build(Path(elsewhere))
    for product in products:
        print(f"Made {product} ({product.stat().st_size / 2**20:.1f} MiB)")


def folder_and_archive(elsewhere):
    freeze(DIST)
    app = DIST / APP
    if SYSTEM != "macos":  # Anything added to an .app would break its signature.
        shutil.copytree(app / "_internal" / "activation_lab" / "resources" / "licences", app / "licences")
    if SYSTEM == "linux":
        shutil.copytree(PACKAGING / "linux", app, dirs_exist_ok=True)
        shutil.copy(resource("icons", "activation-lab.svg"), app)
        print(f"This build needs glibc {linux.glibc_needed(app)} or later.")
    archive = pack(app)
    shutil.unpack_archive(archive, elsewhere)
    for program in PROGRAMS:
        self_test(elsewhere / APP / program)
    return [Path(shutil.move(archive, DIST / archive.name))]


def single_file(elsewhere):
    freeze(elsewhere, "--onefile")
    names = {"activation-lab": RELEASE}
    if SYSTEM == "windows":
        names = {"activation-lab.exe": f"{RELEASE}-console.exe", "Activation Lab.exe": f"{RELEASE}.exe"}
    for name in names:
        self_test(elsewhere / name)
    DIST.mkdir(exist_ok=True)
    return [Path(shutil.move(elsewhere / old, DIST / new)) for old, new in names.items()]


def freeze(destination, *spec_options):
    print("Building. This takes about a minute.", flush=True)
    # Its warnings are about plug-ins that the spec drops. A library that is really missing stops the build.
    options = ["--noconfirm", "--clean", "--log-level=ERROR", "--distpath", destination, "--workpath", WORK]
    command = [sys.executable, "-m", "PyInstaller", *options, PACKAGING / "activation-lab.spec", "--", *spec_options]
    if subprocess.call(command) != 0:
        sys.exit("PyInstaller failed, for the reason above.")


def pack(app):
    """A tar file keeps links and the permission to run; Windows needs neither, and opens zip files itself."""
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(WORK / RELEASE), "zip", DIST, APP))
    path = WORK / f"{RELEASE}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(app, APP, filter=without_owner)
    return path


def without_owner(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def self_test(program):
    sys.stdout.flush()
    if subprocess.call([program, "self-test"], cwd=program.parent) != 0:
        sys.exit("The build failed its self-test.")


if __name__ == "__main__":
    main()
