"""A result from Python, as it is sent to the process that draws it or opens the window on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace as replace_setting

from activation_lab.core.analysis.depth.stack import Flow, Stack
from activation_lab.core.analysis.race.rate_sweep import RateSweep
from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.model.lab import Lab

PICTURE_WIDTH = 880
"""In a notebook, in the pixels of its page."""


@dataclass(frozen=True)
class LabPlots:
    lab: Lab
    plots: tuple[str, ...]
    """The Workbench's, by name."""
    metrics: Metrics | None = None
    """If they are known, which on a large table saves measuring again."""


@dataclass(frozen=True)
class FinishedRace:
    """On one data set with one shape of network. Every function has the same rates and seeds."""

    labs: Sequence[Lab]
    sweeps: Sequence[RateSweep]
    """A lab and a sweep for each function."""
    epochs: int
    usual_rate: float

    @property
    def lab(self) -> Lab:
        """With the Compare page set to this race. The page's limits are not checked."""
        first, rates = self.labs[0], tuple(self.sweeps[0].rates)
        several = len(rates) > 1
        compare = replace_setting(
            first.experiment.compare,
            activations=tuple(lab.experiment.activation for lab in self.labs),
            seeds=len(self.sweeps[0].best().results),
            epochs=self.epochs,
            rates="range" if several else "single",
            learning_rates=rates if several else (),
            shown_rate=0.0,
        )
        functions = [lab.experiment.function() for lab in self.labs]
        experiment = replace_setting(
            first.experiment,
            compare=compare,
            learning_rate=self.usual_rate if several else rates[0],
            formulas=tuple(dict.fromkeys(text for lab in self.labs for text in lab.experiment.formulas)),
            parameters=first.experiment.parameters
            | {each.name: each.parameter for each in functions if each.definition.parameter},
        )
        return Lab.start(experiment, first.data)


@dataclass(frozen=True)
class DepthFlows:
    stack: Stack
    flows: Sequence[Flow]
    plain: Sequence[Flow]
    """The same with no norm and no skips, if the stack has either."""


Subject = LabPlots | FinishedRace | DepthFlows
