"""The Compare page’s settings."""

from typing import Annotated

from msgspec import Struct

from activation_lab.core.analysis.seed_statistics import Target
from activation_lab.core.data.preprocessing import Data

from .settings import Choice, Function, Number, Several

MOST_FUNCTIONS, MOST_SEEDS = 8, 32


class CompareSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    activations: Annotated[tuple[str, ...], Several(
        "Activations", "Tick the functions to race. Each gets the same data, random draws and batch order.",
        Function("Activation", ""), MOST_FUNCTIONS, distinct=True)] = ("linear", "sigmoid", "tanh", "relu")
    seeds: Annotated[int, Number(
        "Seeds", "How many random starts each function gets. One start can be lucky; many show what is typical.",
        1, MOST_SEEDS, whole=True)] = 10
    epochs: Annotated[int, Number(
        "Epochs", "How many times each run passes over the training points.",
        1, 10_000, whole=True, slider=(10, 5000), log=True)] = 200
    target: Annotated[float, Number(
        "Target accuracy", "With classes, the race is to this accuracy, from 0 to 1. It is raised if always naming "
        "the commonest class would reach it.",
        0, 1, slider=(0.5, 1))] = 0.95
    target_loss: Annotated[float, Number(
        "Target loss", "In a regression, the race is to this loss.",
        1e-12, 1e6, slider=(1e-4, 1), log=True)] = 0.02
    curve: Annotated[str, Choice(
        "Curve", "What the curves show after each epoch. A regression has no accuracy, and shows its loss.",
        {"train_loss": "Train loss", "test_loss": "Test loss", "test_accuracy": "Test accuracy"})] = "test_loss"
    # fmt: on

    def target_for(self, data: Data) -> Target:
        return Target.for_data(data, self.target, self.target_loss)
