"""The keywords that editors see are the ones that the API takes."""

import inspect
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

import activation_lab as al
from activation_lab.api import keywords
from activation_lab.api.depth import OPTIONS as DEPTH_OPTIONS
from activation_lab.api.depth import STACK_OPTIONS
from activation_lab.api.figure import PAGE, PLOTS, THEME
from activation_lab.cli.compare import _OPTIONS as RACE_OPTIONS
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.files.scripts.script import LIBRARY
from activation_lab.files.sources import TABLE_OPTIONS
from activation_lab.files.tables.selection import TASK
from activation_lab.model.experiment import SETTINGS
from activation_lab.model.figures.choice import VIEWS
from activation_lab.model.options import DISPLAY_OPTIONS, PARAMETER_NAMES, TRAINING_OPTIONS
from activation_lab.model.settings import Choice, Function, Number, Several, Switch, Text

TRAIN, COMPARE, DEPTH = map(get_type_hints, (keywords.TrainKeywords, keywords.CompareKeywords, keywords.DepthKeywords))
DECLARED = {
    **{key: (TRAIN.get(key), SETTINGS[key]) for key in (*TRAINING_OPTIONS, *DISPLAY_OPTIONS)},
    **{f"depth.{key}": (DEPTH.get(key), SETTINGS[f"depth.{key}"]) for key in STACK_OPTIONS if key != "activations"},
    "task": (TRAIN["task"], TASK),
    "plot": (keywords.Plot, PLOTS.item),
    "page": (keywords.Page, PAGE),
    "theme": (keywords.Theme, THEME),
    "library": (keywords.Library, LIBRARY),
}


def words_in(hint):
    return set(map(str, get_args(hint))) if get_origin(hint) is Literal else set().union(*map(words_in, get_args(hint)))


def test_the_keywords_are_the_options():
    others = {*TABLE_OPTIONS, *PARAMETER_NAMES, "data", "formula", "weights", "show_inputs"}
    assert set(TRAIN) == {*TRAINING_OPTIONS, *DISPLAY_OPTIONS, *others}
    assert set(COMPARE) == {*TRAIN, *RACE_OPTIONS}
    assert {*DEPTH, "activations"} == set(DEPTH_OPTIONS) and "activations" in inspect.signature(al.depth).parameters
    assert tuple(BUILT_IN) == al.ACTIVATIONS
    assert words_in(keywords.View) == {name for setting in VIEWS.values() for name in setting.options}


@pytest.mark.parametrize("key", DECLARED)
def test_a_keyword_has_its_settings_values(key):
    """If this fails after a change to a setting, make the same change in api/keywords.py."""
    hint, setting = DECLARED[key]
    if isinstance(setting, Several):
        (hint,) = next(get_args(each) for each in (hint, *get_args(hint)) if get_origin(each) is Sequence)
        setting = setting.item
    if isinstance(setting, Choice):
        assert words_in(hint) == set(setting.options)
    elif isinstance(setting, Function):
        assert words_in(hint) - {"same"} == set(BUILT_IN) and al.Activation in get_args(hint)
    elif isinstance(setting, Number):
        assert hint is (int if setting.whole else float)
    else:
        assert hint is {Switch: bool, Text: str}[type(setting)]


PROGRAM = """\
import activation_lab as al
run = al.train([[0.0], [1.0]], [0, 1], hidden=(8, 8), activation=al.formula("a * x", a=2), norm="layer", precision=32)
al.show(al.compare(activations=al.ACTIVATIONS[:2], learning_rates=[0.1, 1], seeds=3)[:6])
al.show(al.depth(activations=["gelu"], layers=50, norm="layer", skip=True))
al.figure("a.png", run, plots=["map", "loss"], show_test=True)
al.train(learning_rat=0.1)  # wrong
al.train(optimizer="adamw")  # wrong
al.train(hidden=(8.5,))  # wrong
al.compare(activations=["relu", "rellu"])  # wrong
al.depth(layer=3)  # wrong
al.activation("elu", alfa=1)  # wrong
run.export("model.py", to="jax")  # wrong
"""


def test_mypy_finds_misspelt_keywords_and_wrong_values(tmp_path, pytestconfig):
    pytest.importorskip("mypy")
    (program := tmp_path / "program.py").write_text(PROGRAM)
    # From the project's folder, mypy reuses what it knows of the package.
    command, root = [sys.executable, "-m", "mypy", str(program)], pytestconfig.rootpath
    done = subprocess.run(command, cwd=root, env=os.environ | {"MYPYPATH": "src"}, capture_output=True, text=True)
    flagged = {int(number) for number in re.findall(r"program\.py:(\d+): error", done.stdout)}
    assert flagged == {number for number, line in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line}, done.stdout
