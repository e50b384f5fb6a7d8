"""The manual's examples run, its links lead somewhere, and it names every setting."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import activation_lab as al
from activation_lab.files.lesson_file import built_in_lessons, read_lesson
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.lessons.names import BUTTONS
from activation_lab.model.lessons.readings import WORKBENCH_READINGS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language, holding=""):
    return [
        pytest.param(code, id=path.name)
        for path, text in PAGES.items()
        for code in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
        if holding in code
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, tmp_path):
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("code", blocks("sh", "activation-lab "))
def test_command_examples(code, tmp_path):
    (tmp_path / "fruit.csv").write_text(
        "length,mass,kind\n" + "".join(f"{n}.5,{n * 9},{'ab'[n > 9]}\n" for n in range(20))
    )
    for line in code.splitlines():
        words = [sys.executable, "-m", "activation_lab", *shlex.split(line)[1:]]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert (done.returncode, done.stderr) == (0, ""), line


@pytest.mark.parametrize("code", blocks("toml"))
def test_the_lesson_example(code, tmp_path):
    (tmp_path / "lesson.toml").write_text(code, encoding="utf-8")
    assert read_lesson(tmp_path / "lesson.toml").step


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"]\((?!https?:)([^)#]+)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve()
        assert path.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[path].lower(), anchor


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("reference.md", [f"`{name}`" for name in (*SETTINGS, *al.ACTIVATIONS)]),
        ("writing-lessons.md", [f"`{name}`" for name in (*BUTTONS, *WORKBENCH_READINGS)]),
        ("lessons.md", [each.title for each in built_in_lessons()]),
    ],
)
def test_every_name_is_listed(page, names):
    assert [name for name in names if name not in PAGES[ROOT / "docs" / page]] == []


def test_every_path_on_the_architecture_page_exists():
    paths = re.findall(r"`([\w./]+(?:/|\.py|\.md))`", PAGES[ROOT / "docs" / "architecture.md"])
    found = [path for path in paths if (ROOT / path).exists() or (ROOT / "src" / "activation_lab" / path).exists()]
    assert set(paths) - set(found) == {"page.py"}
