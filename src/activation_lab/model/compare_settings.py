"""The Compare page’s settings."""

from typing import Annotated

from msgspec import Struct

from activation_lab.core.analysis.race.seed_statistics import Target
from activation_lab.core.data.preprocessing import Data
from activation_lab.core.nn.optimizers import HIGHEST_RATE, LOWEST_RATE

from .settings import Choice, Function, Number, Several

MOST_FUNCTIONS, MOST_SEEDS, MOST_RATES = 8, 32, 20
RATE = Number("Learning rate", "", LOWEST_RATE, HIGHEST_RATE)
_LOWEST_THIRD_OF_A_DECADE = {"sgd": -6, "momentum": -8, "adam": -8}
"""Momentum adds up about ten gradients, and Adam's steps do not shrink with the gradient, so both want lower rates."""


def usual_rates(optimizer: str) -> tuple[float, ...]:
    """Ten, three to each factor of ten, with two figures."""
    lowest = _LOWEST_THIRD_OF_A_DECADE[optimizer]
    return tuple(float(f"{10 ** (third / 3):.2g}") for third in range(lowest, lowest + 10))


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
    rates: Annotated[str, Choice(
        "Learning rates", "Functions suit different learning rates, so a fair race tries each over a range. "
        "A single-rate race uses only the Workbench’s.",
        {"range": "Range of rates", "single": "Single rate"})] = "range"
    learning_rates: Annotated[tuple[float, ...], Several(
        "Rates to try", "The range, separated by commas. Left empty, it is ten rates that suit the optimiser.",
        RATE, MOST_RATES, distinct=True)] = ()
    shown_rate: Annotated[float, Number(
        "Rate shown", "The maps, the curves and the table show the nearest rate of the range. "
        "At 0 they show each function at its own best rate.",
        0, HIGHEST_RATE)] = 0.0
    measure: Annotated[str, Choice(
        "Measure", "What is drawn against the rate, and decides the best rate: the epochs to the target, or the "
        "result after the last epoch.",
        {"epochs": "Speed", "final": "Final"})] = "epochs"
    # fmt: on

    def range_for(self, optimizer: str) -> tuple[float, ...]:
        return tuple(sorted(self.learning_rates)) or usual_rates(optimizer)

    def target_for(self, data: Data) -> Target:
        return Target.for_data(data, self.target, self.target_loss)
