"""From a few typed rows and matrices to the settings of a worked example."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.data.table import Table
from activation_lab.core.errors import InputError
from activation_lab.core.text.grammar import counted
from activation_lab.core.text.numbers import subscript
from activation_lab.files.tables.arrays import array_table
from activation_lab.files.tables.matrices import decimal_mark, read_matrix
from activation_lab.files.tables.selection import ColumnOptions
from activation_lab.model.experiment import Experiment

from .sources import switch_to

PLAIN = {
    key: Experiment().value(key)
    for key in ("optimizer", "l1", "l2", "norm", "skip", "gated", "learn_parameter", "layer_activations", "precision")
}
"""The network and the update of a textbook."""


@dataclass(frozen=True)
class Entry:
    """All as typed. With no rows the data stays, and with no matrices the weights are drawn as usual."""

    rows: str
    layers: Sequence[tuple[str, str]]
    """Each one's W and b."""
    activation: str
    output: str
    loss: str
    learning_rate: str
    source: str = ""


EXAMPLES = {
    "mazur": Entry(
        "0.05 0.10   0.01 0.99",
        [("0.15 0.20\n0.25 0.30", "0.35"), ("0.40 0.45\n0.50 0.55", "0.60")],
        *("sigmoid", "sigmoid", "squared", "0.5"),
        source="From Matt Mazur, “A Step by Step Backpropagation Example”.",
    ),
    "xor": Entry(
        "0 0   0\n0 1   1\n1 0   1\n1 1   0",
        [("1 1\n1 1", "0 -1"), ("1 -2", "0")],
        *("relu", "linear", "squared", "0.1"),
        source="From Goodfellow, Bengio and Courville, “Deep Learning”, section 6.1.",
    ),
}


def settings_of(entry: Entry) -> dict[str, Any]:
    """Raises InputError that names the box at fault."""
    names, rows = _heading_apart(entry.rows.strip())
    mark = decimal_mark([rows, *(text for layer in entry.layers for text in layer)])
    weights = _weights(entry.layers, mark)
    if not (rows or weights):
        raise InputError("Type some rows, the weights, or both.")
    changes: dict[str, Any] = {}
    if rows:
        with _in("Rows"):
            changes = switch_to(_table(read_matrix(rows, mark), names, weights, entry))
        changes |= {"scaling": "raw", "train_share": 1, "network.point": 1}
    changes |= {key: getattr(entry, key) for key in ("activation", "output", "loss", "learning_rate")}
    return changes | {"weights": weights, "network.step": 0}


@contextmanager
def _in(box: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{box}: {error}") from None


def _heading_apart(text: str) -> tuple[list[str], str]:
    first, _, rest = text.partition("\n")
    names = [name.strip() for name in re.split(r"[\t,;|]" if re.search(r"[\t,;|]", first) else r"\s+", first)]
    names = [name for name in names if name]
    return (names, rest) if rest and all(name[0].isalpha() and not {*"=[("} & {*name} for name in names) else ([], text)


def _weights(layers: Sequence[tuple[str, str]], mark: str) -> list[tuple[Floats, Floats]]:
    if not any(text.strip() for layer in layers for text in layer):
        return []
    weights: list[tuple[Floats, Floats]] = []
    for number, (typed, typed_bias) in enumerate(layers, start=1):
        name = "Output layer" if number == len(layers) else f"Hidden layer {number}"
        with _in(f"{name}, W"):
            matrix = read_matrix(typed, mark)
            matrix = _fitted(matrix, len(weights[-1][0])) if weights else matrix
        with _in(f"{name}, b"):
            bias = read_matrix(typed_bias.strip() or "0", mark)
            if min(bias.shape) > 1 or bias.size not in (1, len(matrix)):
                units = counted(len(matrix), "row")
                raise InputError(f"W has {units}, so give a bias for each, or one for all, and not {bias.size}.")
        weights.append((matrix, np.broadcast_to(bias.ravel(), len(matrix))))
    return weights


def _fitted(matrix: Floats, inputs: int) -> Floats:
    """A vector can fit in only one way, whichever way it was written."""
    if matrix.shape[1] == inputs:
        return matrix
    if len(matrix) == inputs and 1 in matrix.shape:
        return matrix.T
    advice = " To transpose it, put it in brackets with T after them." if len(matrix) == inputs else ""
    raise InputError(
        f"The layer before has {counted(inputs, 'unit')}, so each row needs as many weights, "
        f"not {matrix.shape[1]}.{advice}"
    )


def _table(cells: Floats, names: list[str], weights: list[tuple[Floats, Floats]], entry: Entry) -> Table:
    width = cells.shape[1]
    inputs, outputs = (weights[0][0].shape[1], len(weights[-1][0])) if weights else (max(width - 1, 1), 1)
    if width != inputs + outputs:
        needed = f"{counted(inputs, 'input')} and then {counted(outputs, 'target')}"
        raise InputError(f"Each row needs {needed}, which makes {inputs + outputs} numbers, not {width}.")
    if names and not len(names) == len(set(names)) == width:
        raise InputError(f"The first line should give a different name to each of the {width} columns.")
    names = names or [*_numbered("x", inputs), *_numbered("y", outputs)]
    targets, task = cells[:, inputs:], "regression"
    if entry.loss == "cross_entropy":
        if not np.isin(targets, (0, 1)).all():
            raise InputError("Cross-entropy needs targets of 0 or 1. For others, choose half squared error.")
        task = "multi_label" if outputs > 1 else "classes"
    options = ColumnOptions(names[inputs:], names[:inputs], task, worked_example=True)
    table = replace(array_table(dict(zip(names, cells.T, strict=True)), None, options), name="Typed rows")
    if task != "multi_label" or entry.output != "softmax":
        return table
    if (targets.sum(axis=1) != 1).any():
        raise InputError("Softmax needs one target of 1 in each row, for its class, and 0 for the others.")
    classes, positions = table.target_names, targets.argmax(axis=1).astype(np.float64)
    return replace(table, targets=positions, target_name="class", classes=classes, target_names=(), multi_label=False)


def _numbered(letter: str, count: int) -> list[str]:
    return [letter + subscript(number) for number in range(1, count + 1)] if count > 1 else [letter]
