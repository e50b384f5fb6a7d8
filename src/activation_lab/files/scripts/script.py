"""Putting a script together, and writing it. Names from the user's data enter it only as string literals."""

import ast
import io
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from activation_lab.assets import resource
from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.files.disk import PathName, as_path, check_writable, first_bytes, other_kind, write_atomically
from activation_lab.model.lab import Lab
from activation_lab.model.settings import Choice

from .model import ModelCode
from .routines import Routines

LIBRARY = Choice("Library", "The library that the script uses.", {"torch": "PyTorch", "numpy": "NumPy"})
MOST_INLINE = 500
"""A network with more parameters has them in a file beside the script."""
_OPENING = '"""Exported from Activation Lab:'
_IMPORTS = {
    "math": "import math",
    "Path": "from pathlib import Path",
    "np": "\nimport numpy as np",
    "torch": "import torch",
    "nn": "from torch import nn",
    "F": "from torch.nn import functional as F",
}
_WIDTH = 116


@dataclass(frozen=True)
class Script:
    text: str
    weights_file: bytes | None
    """The .npz file that must lie beside it, under the same name, if the weights are not in the text."""


def fits_in_one_file(lab: Lab) -> bool:
    return len(lab.progress.parameters) <= MOST_INLINE


def make_script(lab: Lab, library: str) -> Script:
    library = LIBRARY.check("torch" if str(library).lower() == "pytorch" else library)
    model, routines = ModelCode(lab.config.architecture, lab.progress.parameters, library), Routines(lab, library)
    constants = _constants(lab, routines.scales_inputs)
    weights_file = None
    if fits_in_one_file(lab):
        data = [_literal(f"{name} = ", value, "") for name, value in constants.items()]
        data += ["WEIGHTS = {", *(_literal(f'    "{key}": ', array, ",") for key, array in model.weights.items()), "}"]
    else:
        np.savez(buffer := io.BytesIO(), **constants, **model.weights)  # type: ignore[arg-type]
        weights_file = buffer.getvalue()
        data = ['WEIGHTS = dict(np.load(Path(__file__).with_suffix(".npz")))']
        data += [f'{name} = WEIGHTS.pop("{name}").tolist()' for name in constants]

    build = model.code
    if library == "torch":
        build += (
            ".double()\n"
            "model.load_state_dict({name: torch.tensor(np.array(values)) for name, values in WEIGHTS.items()})\n"
            "model.eval()"
        )
    own = [*model.activations.definitions, build, routines.prepare(), routines.predict(), routines.train()]
    example = 'if __name__ == "__main__":\n    print(predict(np.ones(len(INPUTS))))'
    body = "\n\n\n".join(["\n".join(data), *_parts_used(library, "\n".join(own)), *own, example])
    names = _names_in(ast.parse(body))
    imports = "\n".join(line for name, line in _IMPORTS.items() if name in names).strip()
    return Script(f"{_docstring(lab)}\n\n{imports}\n\n{body}\n", weights_file)


def write_script(name: PathName, lab: Lab, library: str) -> None:
    path = as_path(name)
    if path.suffix.lower() != ".py":
        raise InputError(f"Cannot save {path}: a script’s name must end in .py.")
    check_writable(path)
    replaces_export = first_bytes(path, 64).startswith(_OPENING.encode())
    if first_bytes(path, 4096) and not replaces_export:
        raise other_kind(path)
    script = make_script(lab, library)
    if script.weights_file:
        if (beside := path.with_suffix(".npz")).exists() and not replaces_export:
            raise other_kind(beside)
        write_atomically(beside, script.weights_file)
    write_atomically(path, script.text.encode())


def _docstring(lab: Lab) -> str:
    sizes = "-".join(map(str, lab.config.architecture.sizes))
    return (
        f"{_OPENING} a {sizes} network, after {counted(lab.progress.epoch, 'epoch')}.\n\n"
        "predict(rows) gives its answers, and train(rows, targets) carries on training it with the same settings.\n"
        "The training data and the optimiser's memory are not included.\n"
        '"""'
    )


def _constants(lab: Lab, scales_inputs: bool) -> dict[str, Any]:
    data, table = lab.data, lab.data.table
    constants: dict[str, Any] = {"INPUTS": table.input_names}
    if table.classes:
        constants["CLASSES"] = table.classes
    else:
        constants["TARGETS"] = table.target_names or (table.target_name,)
    if scales_inputs:
        constants |= {"INPUT_MEAN": data.input_mean, "INPUT_SCALE": data.input_scale}
    if data.targets_are_scaled:
        constants |= {"TARGET_MEAN": data.target_mean.ravel(), "TARGET_SCALE": data.target_scale.ravel()}
    return constants


def _literal(before: str, value: Any, after: str) -> str:
    """A matrix gets a line for each row. Numbers keep every digit."""
    if isinstance(value, tuple):
        return f"{before}{list(value)!r}{after}"
    margin = before[: len(before) - len(before.lstrip())]
    if value.ndim == 2:
        return "\n".join([f"{before}[", *(_literal(f"{margin}    ", row, ",") for row in value), f"{margin}]{after}"])
    numbers = repr(value.tolist()).replace("inf", "np.inf")
    hanging = " " * (len(before) + 1)
    return textwrap.fill(
        numbers + after, _WIDTH, initial_indent=before, subsequent_indent=hanging, break_on_hyphens=False
    )


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


@cache
def _parts(library: str) -> dict[str, tuple[str, set[str]]]:
    """Each definition on offer, with its source and the names that it uses."""
    source = resource("scripts", f"{library}_parts.py").read_text(encoding="utf-8")
    lines = source.splitlines()
    return {
        node.name: ("\n".join(lines[node.lineno - 1 : node.end_lineno]), _names_in(node))
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }


def _parts_used(library: str, code: str) -> list[str]:
    parts, used, new = _parts(library), set[str](), _names_in(ast.parse(code))
    while new := (new & parts.keys()) - used:
        used |= new
        new = {name for each in new for name in parts[each][1]}
    return [source for name, (source, _) in parts.items() if name in used]
