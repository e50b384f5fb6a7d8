"""What the script decides to run. .ci/run runs it for real."""

import sys
from importlib import import_module

import pytest


@pytest.fixture
def bootstrap(scripts, tmp_path, monkeypatch):
    """The script, with a private environment, noting commands in `ran` instead of running them."""
    script = import_module("bootstrap")
    ran = []

    def create(folder, **options):
        ran.append("venv")
        folder.mkdir(exist_ok=True)
        script.PYTHON.touch()

    def note(command, **options):
        ran.append(" ".join(map(str, command)))
        return 0

    monkeypatch.setattr(script, "ran", ran, raising=False)
    monkeypatch.setattr(script, "ENVIRONMENT", tmp_path / "environment")
    monkeypatch.setattr(script, "PYTHON", tmp_path / "environment" / "python")
    monkeypatch.setattr(script, "PINS", tmp_path / "constraints.txt")
    monkeypatch.setattr(script.venv, "create", create)
    monkeypatch.setattr(script.subprocess, "call", note)
    monkeypatch.setattr(script, "become", lambda command: sys.exit(note(command)))
    monkeypatch.chdir(tmp_path)
    script.PINS.write_text("numpy==1")
    return script


def start(bootstrap, *words):
    bootstrap.ran.clear()
    with pytest.raises(SystemExit):
        bootstrap.main(list(words))
    return [command for command in bootstrap.ran if not command.startswith("apt-get")]


def test_opening_installs_no_extras_and_only_once(bootstrap):
    venv, pip, app = start(bootstrap, "--weight", "2")
    assert venv == "venv" and pip.endswith("constraints.txt --editable .")
    assert app.endswith("-m activation_lab --weight 2")
    assert start(bootstrap, "--weight", "2") == [app]


def test_a_task_adds_its_extra_to_the_same_environment(bootstrap):
    start(bootstrap)
    pip, tests = start(bootstrap, "test", "-k", "relu")
    assert pip.endswith(".[test]") and "-m pytest" in tests and tests.endswith(" -k relu")
    assert len(start(bootstrap, "bench")) == len(start(bootstrap)) == 1


def test_new_pins_start_afresh(bootstrap):
    start(bootstrap)
    bootstrap.PINS.write_text("numpy==2")
    assert start(bootstrap)[0] == "venv"


def test_a_failed_install_is_tried_again(bootstrap, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bootstrap.subprocess, "call", lambda *_, **__: 1)
        with pytest.raises(SystemExit, match="This failed"):
            bootstrap.install("run")
    assert len(start(bootstrap)) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux needs system packages")
def test_only_root_installs_system_packages(bootstrap, monkeypatch):
    def load(library):
        if library == "libEGL.so.1":
            raise OSError

    monkeypatch.setattr("ctypes.CDLL", load)
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match=r"sudo apt-get install libegl1"):
        bootstrap.install_debian_packages("test")
    assert not bootstrap.ran
    monkeypatch.setattr("os.geteuid", lambda: 0)
    bootstrap.install_debian_packages("test")
    assert bootstrap.ran[-1].startswith("apt-get install") and "libegl1" in bootstrap.ran[-1]
