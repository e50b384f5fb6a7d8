"""The result of training."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from activation_lab.core.analysis.network.inspection import signals
from activation_lab.core.analysis.training.metrics import Metrics, measure
from activation_lab.core.arrays import Floats
from activation_lab.core.data.task import Task
from activation_lab.core.errors import InputError
from activation_lab.core.nn.chunking import ChunkedNetwork
from activation_lab.core.nn.progress import history_columns
from activation_lab.core.text.diagnostics import explain_trouble
from activation_lab.core.text.preparation import preparation_notes, restart_note
from activation_lab.files import experiment_file
from activation_lab.files.disk import PathName, same_file
from activation_lab.files.tables.arrays import given_points
from activation_lab.model.lab import Lab
from activation_lab.model.options import options_in_force

from .keywords import Library

_SUMMARY = (
    *("status", "epochs", "train_loss", "test_loss", "train_accuracy", "test_accuracy", "baseline_accuracy"),
    *("dead_units", "saturated_share", "trouble", "rows", "rows_skipped", "classes"),
    *("inputs", "target", "notes", "settings"),
)


def destination(lab: Lab, name: PathName, overwrite: bool) -> Path:
    path = experiment_file.save_path(name)
    if lab.restart and same_file(path, lab.restart.source) and not overwrite:
        raise InputError(
            f"These settings start training again, so saving over {path.name} would lose the network in it. "
            "Choose another name, or add --overwrite (in Python, overwrite=True)."
        )
    return path


def _by_target(values: tuple[float | None, ...]) -> float | list[float | None] | None:
    return list(values) if len(values) > 1 else next(iter(values), None)


class Run:
    """A trained network. After divergence, everything describes its last finite state."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.status = "diverged" if lab.progress.diverged else "finished"
        self.epochs = lab.progress.epoch
        self.rows, self.rows_skipped = len(lab.data.rows), lab.data.table.rows_skipped
        self.classes = list(lab.data.classes) or None
        self.inputs, self.target = list(lab.data.table.input_names), lab.data.table.target_name
        self.targets = list(lab.data.table.target_names) or [self.target]
        self.notes = [*lab.data.table.notes, *preparation_notes(lab.data)]
        """What was skipped, left out or guessed when the table was read, and whether a saved run started again."""
        if lab.restart:
            self.notes.insert(0, restart_note(lab.restart.source.name, lab.restart.epochs_lost))
        self.baseline_accuracy = lab.data.baseline_accuracy
        """Of always naming the commonest class."""
        self.input_mean, self.input_scale = lab.data.input_mean.copy(), lab.data.input_scale.copy()
        """The first layer is given (x − input_mean) / input_scale, or features of that."""
        self.target_mean, self.target_scale = lab.data.target_mean.copy()[()], lab.data.target_scale.copy()[()]
        """A regression predicts output × target_scale + target_mean."""

    @cached_property
    def metrics(self) -> Metrics:
        return measure(self.lab.config.architecture, self.lab.progress.parameters, self.lab.data)

    @property
    def train_loss(self) -> float | None:
        return self.metrics.train_loss

    @property
    def test_loss(self) -> float | None:
        return self.metrics.test_loss

    @property
    def train_rmse(self) -> float | list[float | None] | None:
        """A regression's root mean square error, in its target's units. Several targets give a list."""
        return _by_target(self.metrics.train_rmse)

    @property
    def test_rmse(self) -> float | list[float | None] | None:
        return _by_target(self.metrics.rmse) if self.metrics.has_test else None

    @property
    def train_accuracy(self) -> float | None:
        return self.metrics.train_accuracy

    @property
    def test_accuracy(self) -> float | None:
        return self.metrics.test_accuracy

    @property
    def dead_units(self) -> int:
        return self.metrics.dead_count

    @property
    def saturated_share(self) -> float | None:
        return self.metrics.saturated_share

    @property
    def trouble(self) -> str | None:
        """Why the run is failing and what to try, if a known cause applies."""
        return explain_trouble(self.lab.config, self.lab.data, self.lab.progress, self.metrics)

    @property
    def settings(self) -> dict[str, Any]:
        return options_in_force(self.lab.experiment)

    @property
    def history(self) -> dict[str, Floats]:
        """Arrays by name: epoch, train_loss and, where there are such, test_loss and test_accuracy."""
        names = history_columns(self.lab.data)
        return dict(zip(names, self.lab.progress.history.T.copy(), strict=False))

    @property
    def layers(self) -> list[tuple[Floats, Floats]]:
        """Each layer's weights, of shape (units, inputs), and its biases."""
        layers = self.lab.config.architecture.unpack(self.lab.progress.parameters)
        return [(layer.weights, layer.bias) for layer in layers]

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """For each point, its class as a position in `classes`, or its value in the target's units.

        With several targets or labels there is a column for each.
        """
        output = self.lab.config.architecture.output
        with np.errstate(all="ignore"):
            logits = self._logits(points)
            if self.classes:
                return output.chosen_class(logits)
            if self.lab.data.task is Task.MULTI_LABEL:
                return output.says_yes(logits).T.astype(np.intp)
            values = output.values(logits).T * self.target_scale + self.target_mean
            return values if self.lab.data.table.target_names else values[:, 0]

    def probabilities(self, points: ArrayLike) -> Floats:
        """Shape (points, classes), or (points, labels)."""
        if self.lab.data.task is Task.REGRESSION:
            raise InputError("A regression has no class probabilities. Use predict.")
        with np.errstate(all="ignore"):
            return self.lab.config.architecture.output.scores(self._logits(points)).T

    def activations(self, points: ArrayLike) -> list[tuple[Floats, Floats]]:
        """For each hidden layer, z, which enters its function, and a, which it passes on. Each is (points, units)."""
        seen = signals(self.lab.config.architecture, self.lab.progress.parameters, self._encoded(points))
        return [(z.T.copy(), a.T.copy()) for z, a in zip(seen.z[:-1], seen.a[1:-1], strict=True)]

    def save(self, path: PathName, overwrite: bool = False) -> None:
        """Write an .actlab file, from which `train(path)` or the window carries on exactly.

        A run that started a saved one again replaces that file only with `overwrite`.
        """
        experiment_file.save(destination(self.lab, path, overwrite), self.lab.experiment, self.lab.progress)

    def export(self, path: PathName, to: Library = "torch") -> None:
        """Write the network as a script for "torch" or "numpy". A large one's weights go beside it, as .npz."""
        from activation_lab.files.scripts.script import write_script

        write_script(path, self.lab, to)

    def summary(self) -> dict[str, Any]:
        """What `train --json` prints."""
        return {key: getattr(self, key) for key in _SUMMARY}

    def _logits(self, points: ArrayLike) -> Floats:
        network = ChunkedNetwork(self.lab.config.architecture, self.lab.progress.parameters)
        return network.logits(self._encoded(points))

    def _encoded(self, points: ArrayLike) -> Floats:
        names = self.lab.data.table.input_names
        given = given_points(points, names)
        rows = given.reshape(-1, 1) if len(names) == 1 and given.ndim < 2 else np.atleast_2d(given)
        if rows.shape[1:] != (len(names),):
            raise InputError(f"Each point needs {len(names)} values ({', '.join(names)}); got shape {given.shape}.")
        if not np.isfinite(rows).all():
            raise InputError("The points must be finite numbers.")
        return self.lab.data.encode(rows)

    def _repr_html_(self) -> str:
        from activation_lab.api.notebook.display import run_html

        return run_html(self)

    def __repr__(self) -> str:
        return f"Run(status={self.status!r}, epochs={self.epochs}, test_loss={self.test_loss})"
