"""The working for the point that By hand is set to."""

from dataclasses import replace

import numpy as np

from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.errors import InputError

from .editing import edited
from .lab import Lab


def working_of(lab: Lab) -> Working:
    return Working(lab.config, lab.data, lab.progress, lab.experiment.network.point - 1)


def with_update_applied(lab: Lab) -> Lab:
    """With the working back at its start. Raises InputError."""
    after = working_of(lab).after
    if not (np.isfinite(after.parameters).all() and np.isfinite(after.memory).all()):
        raise InputError("The update is not a finite number for every weight, so it was not applied.")
    lab = lab.with_progress(after).with_parameters(after.parameters)
    return replace(lab, experiment=edited(lab.experiment, {"network.step": 0}))
