"""The Debian package: the app in /opt, with its command, menu entry, icon and file type."""

import shutil
import subprocess

from activation_lab import __version__

from . import linux
from .tools import run

SUFFIX = ".deb"
_HOME = "opt/activation-lab"
_SHARED = {
    "activation-lab.desktop": "usr/share/applications",
    "activation-lab.svg": "usr/share/icons/hicolor/scalable/apps",
    "activation-lab.xml": "usr/share/mime/packages",
}
_LINKS = {"usr/bin/activation-lab": "activation-lab", "usr/share/doc/activation-lab/licences": "licences"}
# The bundle's own copies of fontconfig and xkbcommon read these.
_DATA_PACKAGES = ("fontconfig-config", "xkb-data")
_CONTROL = """\
Package: activation-lab
Version: {version}
Architecture: {architecture}
Maintainer: Activation Lab
Installed-Size: {kibibytes}
Depends: {dependencies}
Section: education
Priority: optional
Description: See what activation functions do
 Explore the activation functions of neural networks, and watch a network of
 them learn.
"""


def make_installer(app, path, scratch):
    root = scratch / "package"
    home = shutil.copytree(app, root / _HOME, symlinks=True)
    (home / "add-to-menu.sh").unlink()
    for name, folder in _SHARED.items():
        (root / folder).mkdir(parents=True)
        (home / name).rename(root / folder / name)
    for link, target in _LINKS.items():
        (root / link).parent.mkdir(parents=True)
        (root / link).symlink_to(f"/{_HOME}/{target}")
    (root / "DEBIAN").mkdir()
    control = _CONTROL.format(
        version=__version__,
        architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        kibibytes=sum(file.lstat().st_size for file in root.rglob("*")) // 1024,
        dependencies=", ".join([*linux.debian_dependencies(app), *_DATA_PACKAGES]),
    )
    (root / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    # Whatever the builder's umask, every user may run it and only root may change it.
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, path, stdout=subprocess.DEVNULL)


def check_installer(path, scratch, check):
    run("dpkg-deb", "--extract", path, scratch / "installed")
    check(scratch / "installed" / _HOME)
