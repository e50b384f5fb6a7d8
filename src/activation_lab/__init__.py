"""Activation Lab: activation functions, and small networks made of them. Importing this never loads Qt."""

from activation_lab.api.compare import compare
from activation_lab.api.comparison import Comparison
from activation_lab.api.depth import depth
from activation_lab.api.figure import figure
from activation_lab.api.functions import ACTIVATIONS, activation, formula
from activation_lab.api.run import Run
from activation_lab.api.show import show
from activation_lab.api.train import interrupted_run, train
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.softmax import softmax
from activation_lab.core.errors import InputError

__version__ = "0.2.0"
__all__ = [
    "ACTIVATIONS",
    "Activation",
    "Comparison",
    "InputError",
    "Run",
    "activation",
    "compare",
    "depth",
    "figure",
    "formula",
    "interrupted_run",
    "show",
    "softmax",
    "train",
]
