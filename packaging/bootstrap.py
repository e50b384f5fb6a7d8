"""Sets up Activation Lab in an environment of its own, then runs it. Needs only Python 3.11 or later.

python3 packaging/bootstrap.py [ARGUMENTS]          open the app, or run one of its commands
python3 packaging/bootstrap.py test [ARGUMENTS]     run the tests; the arguments go to pytest
python3 packaging/bootstrap.py lint                 check style, types and layers
python3 packaging/bootstrap.py bench [ARGUMENTS]    run the benchmarks
python3 packaging/bootstrap.py build [OPTIONS]      make the standalone app in dist/; --help lists the options
python3 packaging/bootstrap.py wheel                make the sdist, and the wheel from it, in dist/
"""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "packaging" / "constraints.txt"
ENVIRONMENT = ROOT / "build" / "environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Under Wine, the only way that Windows has been tried, parallel tests can hang.
PYTEST = "python -m pytest" if os.name == "nt" else "python -m pytest --numprocesses auto --maxprocesses 4"

# Each task's extra in pyproject.toml, and the commands that it runs from the environment.
TASKS = {
    "test": ("test", [PYTEST]),
    "lint": ("lint", ["ruff check", "ruff format --check", "mypy", "lint-imports"]),
    "bench": ("test", ["python tests/benchmarks/run.py"]),
    "build": ("build", ["python packaging/build_app.py"]),
    "wheel": ("build", ["python -m build"]),
}


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Activation Lab needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if words[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    task = words.pop(0) if words and words[0] in TASKS else None
    if sys.platform == "linux" and shutil.which("apt-get"):
        install_debian_packages(task)
    if task is None:
        install("run")
        become([PYTHON, "-P", "-m", "activation_lab", *words])
    extra, steps = TASKS[task]
    install(extra)
    os.chdir(ROOT)
    commands = [[PYTHON.parent / program, *arguments] for program, *arguments in map(str.split, steps)]
    for command in commands[:-1]:
        run(command)
    become(commands[-1] + words)


def install_debian_packages(task):
    """Elsewhere, the app itself names any library that is missing."""
    libraries = runpy.run_path(str(ROOT / "src" / "activation_lab" / "cli" / "system_libraries.py"))
    # A bundle carries the X11 libraries, so building needs them even with no display.
    platforms = ["xcb"] if task == "build" or (task is None and os.environ.get("DISPLAY")) else []
    if task is None and os.environ.get("WAYLAND_DISPLAY"):
        platforms.append("wayland")
    packages = list(libraries["missing_libraries"](*platforms).values())
    python = "python" + sysconfig.get_python_version()
    if not find_spec("ensurepip"):
        packages.append(f"{python}-venv")
    if task == "build" and not shutil.which("objdump"):
        packages.append("binutils")
    if task == "build" and not os.environ.get("DISPLAY"):  # The build opens a window.
        packages += [name for name, program in (("xvfb", "xvfb-run"), ("xauth", "xauth")) if not shutil.which(program)]
    shared_python = Path(sysconfig.get_config_var("LIBDIR"), sysconfig.get_config_var("INSTSONAME"))
    if task == "build" and sys.base_prefix == "/usr" and not shared_python.exists():
        packages.append(f"lib{python}")
    if not packages:
        return
    if os.geteuid() != 0:
        sys.exit(
            f"Some system packages are missing. Run this, then try again:\n{libraries['install_command'](packages)}"
        )
    # One unreachable package source fails the update, yet the others may well serve.
    subprocess.call(["apt-get", "update", "-qq"], stdout=sys.stderr)
    quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    run(["apt-get", "install", "-qq", "--no-install-recommends", *packages], env=quietly, stdout=sys.stderr)


def install(extra):
    """A stamp for each extra records what it was installed from, so that the second start runs no pip."""
    recipe = str(ROOT).encode() + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = ENVIRONMENT / f"{extra}.stamp"
    current = {each for each in ENVIRONMENT.glob("*.stamp") if each.read_text() == digest and PYTHON.exists()}
    if stamp in current:
        return
    print(f"Installing into {ENVIRONMENT}. This happens once, and takes about a minute.", file=sys.stderr)
    # Start afresh if the pins changed, the folder moved or an earlier attempt was cut short.
    if not current:
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    project = "." if extra == "run" else f".[{extra}]"
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    run([*pip, "--constraint", PINS, "--editable", project], cwd=ROOT, stdout=sys.stderr)
    for installed in (stamp, ENVIRONMENT / "run.stamp"):
        installed.write_text(digest)


def run(command, **options):
    if subprocess.call(command, **options) != 0:
        sys.exit(f"This failed, for the reason above: {' '.join(map(str, command))}")


def become(command):
    """Hand this process over, so that signals and the exit status are the command's own."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
