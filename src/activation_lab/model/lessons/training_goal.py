"""The part of a lesson's goal that training can meet, for the worker to check after every epoch."""

from dataclasses import dataclass

from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.progress import Progress
from activation_lab.core.nn.training import TrainingConfig
from activation_lab.model.experiment import Experiment
from activation_lab.model.lab import Lab

from .lesson import Condition, Step, holds
from .readings import WORKBENCH_READINGS, Readings


def training_conditions(step: Step) -> dict[str, Condition]:
    names = WORKBENCH_READINGS if step.page in ("workbench", "network") else ()
    return {name: wanted for name, wanted in step.goal.items() if name in names}


@dataclass(frozen=True)
class TrainingGoal:
    conditions: dict[str, Condition]
    experiment: Experiment
    probe: float | None

    def __call__(self, config: TrainingConfig, data: Data, progress: Progress) -> bool:
        # The epoch is known without measuring anything.
        if "epoch" in self.conditions and not holds(self.conditions["epoch"], progress.epoch):
            return False
        lab = Lab(self.experiment, data, config, progress)
        readings = Readings(lab, measure(config.architecture, progress.parameters, data), lab.neuron, self.probe)
        return all(holds(wanted, readings.get(name)) for name, wanted in self.conditions.items())
