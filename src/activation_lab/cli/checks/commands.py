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


def race_runs() -> None:
    """Long enough to take a second process, where there is a second core."""
    runs = _result_of("compare", "--activations", "linear,relu", "--seeds", "8", "--epochs", "900")
    linear, relu = (sorted(run["test_accuracy"] for run in half)[4] for half in (runs[:8], runs[8:]))
    require(linear < 0.7 < relu, "the race did not tell Linear from ReLU")


def depth_is_measured() -> None:
    (stack,) = _result_of("depth", "--activations", "sigmoid", "--layers", "5")
    require(stack["outcome"] == "vanishes", "the gradient did not vanish through five sigmoids")


def figures_draw() -> None:
    proofs = {".svg": b">input x</text>", ".pdf": b"/FontFile", ".png": b"IDAT", ".csv": b"da/dx"}
    for suffix, proof in proofs.items():
        output_of("figure", "-o", f"figure{suffix}")
        require(proof in Path(f"figure{suffix}").read_bytes(), f"the {suffix} figure is incomplete")


def sweep_animates() -> None:
    from PIL import GifImagePlugin

    output_of("figure", "-o", "sweep.gif", "--sweep", "bias=-4:4", "--size", "400x400", "--seconds", "1")
    with GifImagePlugin.GifImageFile("sweep.gif") as animation:
        require(animation.size == (400, 400) and animation.n_frames > 10, "the GIF is incomplete")


def scripts_are_written() -> None:
    """Their parts are data files."""
    for library in ("torch", "numpy"):
        output_of("export", "--hidden", "2,2", "--skip", "--to", library, "-o", f"{library}_model.py")
        require(
            "class Skip" in Path(f"{library}_model.py").read_text(encoding="utf-8"),
            f"the {library} script lacks a part",
        )
