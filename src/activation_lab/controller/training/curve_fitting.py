"""Fitting a curve by hand: dragging its handles, and adding neurons."""

from dataclasses import replace

import numpy as np

from activation_lab.controller.store import Store
from activation_lab.core.analysis.network.hand_fitting import dragged, widened, with_new_neuron
from activation_lab.core.arrays import Floats, frozen
from activation_lab.core.nn.progress import Checkpoint
from activation_lab.model.curve_fit import curve_plane
from activation_lab.model.editing import edited
from activation_lab.model.lab import Lab

from .trainer import Trainer


class CurveFitting:
    def __init__(self, store: Store, trainer: Trainer) -> None:
        self._store, self._trainer = store, trainer
        self._start: Floats | None = None
        self._last: Floats | None = None

    def drag(self, key: int, x: float, y: float) -> None:
        """Each move starts from the curve as the drag found it, so that moving back restores it."""
        if self._trainer.running:
            self._trainer.pause()

        def transform(lab: Lab) -> Lab:
            if self._start is None or lab.progress.parameters is not self._last:
                self._start = lab.progress.parameters
            lab = lab.with_parameters(dragged(lab.config.architecture, self._start, curve_plane(lab), key, x, y))
            self._last = lab.progress.parameters
            return lab.with_progress(replace(lab.progress, own_fit=Checkpoint(lab.progress.bare(), lab.config)))

        self._store.change(transform, "drag the curve", gesture=self)

    def let_go(self) -> None:
        self._start = None
        self._store.release(self)

    def add_neuron(self) -> None:
        """Raises InputError."""
        self._store.change(_with_new_neuron, "add a neuron")


def _with_new_neuron(lab: Lab) -> Lab:
    *earlier, last = lab.experiment.hidden
    fresh = lab.changed_to(edited(lab.experiment, {"hidden": (*earlier, last + 1)}))
    narrow, wide, before = lab.config.architecture, fresh.config.architecture, lab.progress
    parameters = with_new_neuron(narrow, before.parameters, wide, fresh.progress.parameters, curve_plane(lab))
    memory = np.zeros_like(fresh.progress.memory)
    if len(memory):
        memory = widened(narrow, before.memory, wide, memory)
    # The checkpoints are of a network with another shape.
    progress = replace(before, memory=frozen(memory), checkpoints=(), rewound_from=None)
    return fresh.with_progress(progress).with_parameters(parameters)
