"""Activation Lab: activation functions, and small networks made of them. Importing this never loads Qt."""

from .api.compare import compare
from .api.figure import figure
from .api.functions import ACTIVATIONS, activation, formula
from .api.run import Run
from .api.train import train
from .core.activation import Activation
from .core.errors import InputError
from .core.softmax import softmax

__version__ = "0.1.0"
__all__ = [
    "ACTIVATIONS",
    "Activation",
    "InputError",
    "Run",
    "activation",
    "compare",
    "figure",
    "formula",
    "softmax",
    "train",
]
