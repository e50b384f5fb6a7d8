"""Makes the standalone app in dist/, and fails unless it passes its self-test and opens a window in another folder."""

import argparse
import os
import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from bundle import debian, linux, macos, windows
from bundle.tools import run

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
INSTALLER = {"linux": debian, "windows": windows, "macos": macos}[SYSTEM]
PATIENCE_SECONDS = 900
AWKWARD_NAME = "Téléchargements de l’élève "


def main():
    parser = argparse.ArgumentParser(prog="bootstrap.py build", description=__doc__)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--installer", action="store_true", help="Also make this system's installer.")
    form.add_argument("--onefile", action="store_true", help="Make a single file, which starts more slowly.")
    parser.add_argument("--glibc", type=linux.as_version, metavar="2.N", help="On Linux, fail if it needs a later one.")
    options = parser.parse_args()
    if options.glibc and (options.onefile or SYSTEM != "linux"):
        parser.error("--glibc is for the folder form, on Linux.")
    with tempfile.TemporaryDirectory(prefix=AWKWARD_NAME, ignore_cleanup_errors=True) as name:
        elsewhere = Path(name)
        products = single_file(elsewhere) if options.onefile else [folder_and_archive(elsewhere, options.glibc)]
        if options.installer:
            products.append(installer(elsewhere))
    for product in products:
        print(f"Made {product} ({product.stat().st_size / 2**20:.1f} MiB)")


def folder_and_archive(elsewhere, glibc_limit):
    freeze(DIST)
    app = DIST / APP
    if SYSTEM != "macos":  # Anything added to an .app would break its signature.
        shutil.copytree(app / "_internal" / "activation_lab" / "resources" / "licences", app / "licences")
    if SYSTEM == "linux":
        shutil.copytree(PACKAGING / "linux", app, dirs_exist_ok=True)
        shutil.copy(resource("icons", "activation-lab.svg"), app)
        check_glibc(app, glibc_limit)
    archive = pack(app)
    shutil.unpack_archive(archive, elsewhere)
    for program in PROGRAMS:
        self_test(elsewhere / APP / program)
    open_window_of(elsewhere / APP)
    return publish(archive)


def check_glibc(app, limit):
    needed, files = linux.glibc_needed(app)
    print(f"This build needs glibc {needed} or later.")
    if limit and linux.as_version(needed) > limit:
        sys.exit(f"That is later than --glibc allows, because of {', '.join(files)}. See docs/install.md.")


def installer(elsewhere):
    print("Packing the installer.")
    path = WORK / f"{RELEASE}{INSTALLER.SUFFIX}"
    INSTALLER.make_installer(DIST / APP, path, elsewhere)
    INSTALLER.check_installer(path, elsewhere, open_window_of)
    if SYSTEM == "windows" and path.stat().st_size > windows.MOST_MEBIBYTES * 2**20:
        sys.exit(f"{path} is larger than {windows.MOST_MEBIBYTES} MiB.")
    return publish(path)


def single_file(elsewhere):
    freeze(elsewhere, "--onefile")
    names = {"activation-lab": RELEASE}
    if SYSTEM == "windows":
        names = {"activation-lab.exe": f"{RELEASE}-console.exe", "Activation Lab.exe": f"{RELEASE}.exe"}
    for name in names:
        self_test(elsewhere / name)
        open_window(elsewhere / name)
    DIST.mkdir(exist_ok=True)
    return [Path(shutil.move(elsewhere / old, DIST / new)) for old, new in names.items()]


def freeze(destination, *spec_options):
    print("Building. This takes about a minute.", flush=True)
    # Its warnings are about plug-ins that the spec drops. A library that is really missing stops the build.
    options = ["--noconfirm", "--clean", "--log-level=ERROR", "--distpath", destination, "--workpath", WORK]
    run(sys.executable, "-m", "PyInstaller", *options, PACKAGING / "activation-lab.spec", "--", *spec_options)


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
    run(program, "self-test", cwd=program.parent, timeout=PATIENCE_SECONDS)


def open_window_of(app):
    open_window(app / PROGRAMS[-1])


def open_window(program):
    """The self-test draws off screen, and so passes even when the system's own plug-in cannot load."""
    no_display = SYSTEM == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    server = ["xvfb-run", "--auto-servernum"] if no_display else []
    environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    # A windowed Windows program can say why it failed only if it is handed the streams.
    options = {"env": environment, "stdout": sys.stdout, "stderr": sys.stderr, "timeout": PATIENCE_SECONDS}
    run(*server, program, "self-test", "--window", cwd=program.parent, **options)


def publish(path):
    """Only what has passed its checks reaches dist/."""
    return Path(shutil.move(path, DIST / path.name))


if __name__ == "__main__":
    main()
