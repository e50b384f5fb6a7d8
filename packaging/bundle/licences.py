"""Gathers the licence texts of what a bundle carries. Those that no package supplies are in resources/licences."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from activation_lab.assets import resource

from .contents import runtime_distributions

_SUPPLIED = {"pyside6-essentials": "LGPL-3.0", "shiboken6": "LGPL-3.0"}
_LICENCE_FILE = re.compile(r"\.dist-info/.*(licen[sc]e|copying|notice)", re.IGNORECASE)
_LIBRARY = re.compile(r"\.(so[.\d]*|dll|dylib)$")
_COMMON_TEXT = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


def gather(binaries, folder):
    """Write a text file for each part, and a list of versions, and return their paths."""
    parts = [_python(), *_python_packages(), *_conda_packages(binaries), *_debian_packages(binaries)]
    texts = {name: text for name, _, text in parts if text}
    texts["Versions"] = "".join(f"{name} {version}\n" for name, version, _ in parts)
    # Debian's notices point to shared copies of the long licences.
    for common in map(Path, _COMMON_TEXT.findall("".join(texts.values()))):
        if common.is_file():
            texts[f"common-{common.name}"] = _read(common)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [folder / f"{name}.txt" for name in texts]


def _read(path):
    return Path(path).read_text(encoding="utf-8", errors="replace")


def _python():
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    # Conda calls it LICENSE_PYTHON.txt.
    return "Python", platform.python_version(), _read(max(folder.glob("LICENSE*.txt")))


def _python_packages():
    # PyInstaller's own start-up code is part of the executable.
    for name, package in sorted(
        {**runtime_distributions(), "pyinstaller": metadata.distribution("pyinstaller")}.items()
    ):
        # Qt's Windows wheels hold only its commercial terms, which are not those that apply.
        files = [file for file in package.files if _LICENCE_FILE.search(file.as_posix()) and name not in _SUPPLIED]
        if not files and not resource("licences", f"{_SUPPLIED.get(name, name)}.txt").exists():
            raise SystemExit(f"{name} comes with no licence text. Add it as resources/licences/{name}.txt.")
        yield name, package.version, "\n\n".join(f"==== {file}\n\n{_read(file.locate())}" for file in files)


def _conda_packages(binaries):
    """Conda's Python keeps its libraries in packages of their own, whose licences stay in conda's cache."""
    prefix = Path(sys.base_prefix)
    carried = {Path(source).resolve() for _, source, _ in binaries}
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(_read(record))
        libraries = (prefix / file for file in package["files"] if _LIBRARY.search(file))
        if package["name"] in ("python", "libpython") or carried.isdisjoint(map(Path.resolve, libraries)):
            continue
        files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
        if not files:
            print(f"Add the licence of {package['name']} before you share this build.", file=sys.stderr)
        yield package["name"], package["version"], "\n\n".join(_read(file) for file in files if file.is_file())


def _debian_packages(binaries):
    libraries = [Path(source) for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
    if sys.platform != "linux" or not libraries:
        return
    if not shutil.which("dpkg-query"):
        print("Add the licences of these before you share this build:", *libraries, sep="\n  ", file=sys.stderr)
        return
    owners = _dpkg("--search", *(f"*/{path.parent.name}/{path.name}" for path in libraries))
    for owner in sorted({line.partition(": ")[0] for line in owners.splitlines()}):
        name = owner.partition(":")[0]
        yield name, _dpkg("--show", "--showformat=${Version}", owner), _read(f"/usr/share/doc/{name}/copyright")


def _dpkg(*arguments):
    return subprocess.run(["dpkg-query", *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout
