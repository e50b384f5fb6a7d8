"""The Depth page’s settings."""

from typing import Annotated

from msgspec import Struct

from activation_lab.core.analysis.depth.stack import Stack
from activation_lab.core.nn.architecture import NORMS, LayerOptions
from activation_lab.core.nn.initialisation import INITIALISATIONS
from activation_lab.core.text.functions import INITIALISATION_HELP

from .settings import Choice, Function, Number, Several, Switch

MOST_STACKS = 8


class DepthSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    activations: Annotated[tuple[str, ...], Several(
        "Activations", "The functions to stack. Each gets the same inputs and the same random draws.",
        Function("Activation", ""), MOST_STACKS, distinct=True)] = ("sigmoid", "tanh", "relu")
    layers: Annotated[int, Number(
        "Layers", "How many layers the signal passes through.", 1, 100, whole=True)] = 20
    width: Annotated[int, Number(
        "Units per layer", "How wide each layer is. Narrow stacks stray further from the theory.",
        1, 512, whole=True, slider=(2, 512), log=True)] = 100
    init: Annotated[str, Choice(
        "Initialisation", INITIALISATION_HELP,
        INITIALISATIONS)] = "auto"
    gain: Annotated[float, Number(
        "Gain", "Multiplies every weight. Above 1 the weights are larger than the initialisation intends.",
        1e-6, 1e6, slider=(0.1, 1000), log=True)] = 1.0
    seed: Annotated[int, Number(
        "Seed", "Fixes the random inputs and weights.", 0, 2**32 - 1, whole=True)] = 0
    norm: Annotated[str, Choice(
        "Normalisation", "Rescales each z before the function: over the points (batch) or the units.", NORMS)] = "none"
    skip: Annotated[bool, Switch("Skip connections", "Adds each layer’s input to its output.")] = False
    view: Annotated[str, Choice(
        "View", "What to show beneath the signal and the gradient.",
        {"distribution": "Distributions", "units": "Dead and saturated", "collapse": "Linear collapse",
         "cost": "Cost"})] = "distribution"
    # fmt: on

    @property
    def stack(self) -> Stack:
        return Stack(self.layers, self.width, self.init, self.gain, self.seed, LayerOptions(self.norm, self.skip))
