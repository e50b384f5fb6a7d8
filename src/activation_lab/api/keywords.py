"""The API's keywords and their values, for editors and type checkers. A test holds them to the settings."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

from activation_lab.core.activations.activation import Activation

ActivationName = Literal[
    "linear",
    "step",
    "sigmoid",
    "tanh",
    "arctan",
    "relu",
    "relu6",
    "leaky_relu",
    "softplus",
    "elu",
    "selu",
    "gelu",
    "silu",
    "mish",
    "softsign",
    "hardtanh",
    "hardsigmoid",
    "hardswish",
]
Function = ActivationName | Activation
Dataset = Literal[
    "blobs",
    "circle",
    "xor",
    "spiral",
    "moons",
    "three_blobs",
    "overlap",
    "plane",
    "bumps",
    "wave",
    "curve",
    "digits",
    "table",
]
Feature = Literal["x1", "x2", "x1_squared", "x2_squared", "x1_x2", "sin_x1", "sin_x2"]
Norm = Literal["none", "batch", "layer", "rms"]
Init = Literal["auto", "xavier", "he", "small", "large", "zero", "uniform"]
NetworkView = Literal["space", "kinks", "pieces", "by_hand", "over_time", "gradients", "gate", "confusion"]
Plot = Literal["function", "derivative", "map", "network", "loss", NetworkView]
Page = Literal["workbench", "network", "compare", "softmax", "depth"]
View = Literal[NetworkView, "probabilities", "network", "chooser", "distribution", "units", "collapse", "cost"]
Theme = Literal["light", "dark"]
Library = Literal["torch", "numpy"]
Column = str | int


class Parameters(TypedDict, total=False):
    a: float
    alpha: float
    beta: float


class TrainKeywords(Parameters, total=False):
    activation: Function
    formula: str | Activation
    weight: float
    bias: float

    data: Any
    target: Column | Sequence[Column]
    inputs: str | Sequence[Column]
    task: Literal["classes", "regression", "multi_label"]
    header: bool
    dataset: Dataset
    curve: str
    samples: int
    train_share: float
    noise: float
    data_seed: int
    features: Sequence[Feature]
    scaling: Literal["auto", "standard", "raw"]

    hidden: int | Sequence[int]
    layer_activations: Sequence[Function | Literal["same"]]
    norm: Norm
    skip: bool
    gated: bool
    learn_parameter: bool
    precision: Literal["auto", "64", "32", 64, 32]
    weights: Sequence[tuple[ArrayLike, ArrayLike]]
    output: Literal["auto", "sigmoid", "softmax", "linear", "tanh", "relu"]
    loss: Literal["auto", "cross_entropy", "squared"]
    init: Init
    spread_bends: bool
    seed: int

    optimizer: Literal["sgd", "momentum", "adam"]
    learning_rate: float
    batch_size: int
    l1: float
    l2: float
    l1_prunes: bool

    overlays: Sequence[Function]
    derivative: Literal["x", "z"]
    log_derivative: bool
    x_range: Sequence[float]
    y_range: Sequence[float]
    slope_range: Sequence[float]
    linked: Sequence[int]
    show_inputs: bool
    show_test: bool
    hard_map: bool
    map_inputs: Sequence[int]
    map_output: int
    pictures: Literal["auto", "yes", "no"]
    picture_view: Literal["examples", "mistakes", "weights", "draw"]
    drawing: Sequence[int]


class CompareKeywords(TrainKeywords, total=False):
    activations: Sequence[Function]
    seeds: int
    epochs: int
    learning_rates: Sequence[float] | Literal["auto"]
    shapes: Sequence[int | Sequence[int]]
    datasets: Sequence[Dataset]
    target_accuracy: float
    target_loss: float


class DepthKeywords(Parameters, total=False):
    formula: str | Activation
    layers: int
    width: int
    init: Init
    gain: float
    seed: int
    norm: Norm
    skip: bool
