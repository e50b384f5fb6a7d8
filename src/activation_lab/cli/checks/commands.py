"""Checks of the command line. Each runs in a new process, in the self-test's temporary folder."""

import json
import math
from pathlib import Path
from typing import Any

from .harness import output_of, require


def _result_of(*words: str) -> Any:
    return json.loads(output_of(*words, "--json"))


def train_learns() -> None:
    result = _result_of("train", "--dataset", "blobs", "--epochs", "20")
    require(result["test_accuracy"] > 0.9, "the network did not learn the blobs")


def formula_trains() -> None:
    typed, built_in = (
        _result_of("train", *function, "--init", "he", "--epochs", "5")["train_loss"]
        for function in (("--formula", "x * sigmoid(x)"), ("--activation", "silu"))
    )
    require(math.isclose(typed, built_in, rel_tol=1e-6), "a typed SiLU trains unlike the built-in one")


def table_is_read() -> None:
    """Not in UTF-8, so that the encoding detector needs its data files."""
    rows = [f"{size},5;{size % 7};{'pêche' if size < 20 else 'crème brûlée'}" for size in range(40)]
    Path("données.csv").write_text("\n".join(["durée;poids;goût", *rows]), encoding="cp1252")
    result = _result_of("train", "--data", "données.csv", "--target", "goût", "--epochs", "1")
    require((result["rows"], set(result["classes"])) == (40, {"pêche", "crème brûlée"}), "the table was misread")


def saved_run_resumes() -> None:
    output_of("train", "--epochs", "3", "--save", "run.actlab")
    resumed, unbroken = _result_of("train", "run.actlab", "--epochs", "2"), _result_of("train", "--epochs", "5")
    require(resumed["train_loss"] == unbroken["train_loss"], "the saved run went on differently")
