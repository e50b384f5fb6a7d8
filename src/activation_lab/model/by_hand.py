"""The working for the point that By hand is set to."""

from activation_lab.core.analysis.by_hand import Working

from .lab import Lab


def working_of(lab: Lab) -> Working:
    return Working(lab.config, lab.data, lab.progress, lab.experiment.network.point - 1)
