"""Everything the user has set up, as one frozen value. Change it with `editing.edited`."""

from operator import attrgetter
from typing import Annotated, Any

from msgspec import Struct

from activation_lab.core.activations import lookup
from activation_lab.core.activations.activation import Activation
from activation_lab.core.activations.catalogue import BUILT_IN
from activation_lab.core.analysis.curves.curve_sampling import F_PRIME
from activation_lab.core.data.curves import CURVES, USUAL_CURVE
from activation_lab.core.data.datasets import DATASETS
from activation_lab.core.data.features import FEATURES
from activation_lab.core.data.table import MOST_CLASSES, Table
from activation_lab.core.nn.architecture import NORMS
from activation_lab.core.nn.initialisation import INITIALISATIONS, Weights
from activation_lab.core.nn.losses import LOSSES, OUTPUT_FUNCTIONS
from activation_lab.core.nn.optimizers import HIGHEST_RATE, LOWEST_RATE, OPTIMIZERS
from activation_lab.core.text.functions import INITIALISATION_HELP

from .compare_settings import CompareSettings
from .depth_settings import DepthSettings
from .network_settings import NetworkSettings
from .picture_settings import PICTURE_VIEWS, Drawing
from .settings import AxisRange, Choice, Function, Group, LayerWeights, Number, Several, Switch, Text, declarations
from .softmax_settings import SoftmaxSettings

MOST_LAYERS, MOST_UNITS, MOST_ROWS, MOST_INPUTS, MOST_FORMULAS = 12, 256, 200_000, 1024, 24
LARGEST_SEED = 2**32 - 1
OWN_DATA = "table"
"""The value of `dataset` that selects the experiment's own table."""
FUNCTION = Function("Activation", "The function that is plotted, and that the hidden layers use.", group=Group.NETWORK)
_AUTOMATIC = {"auto": "Automatic"}


class Experiment(Struct, frozen=True, forbid_unknown_fields=True):
    # fmt: off
    # The function and the neuron
    activation: Annotated[str, FUNCTION] = "sigmoid"
    weight: Annotated[float, Number(
        "Weight w", "Multiplies the input. A larger weight makes the curve sharper; a negative one mirrors it.",
        -1e6, 1e6, slider=(-10, 10), group=Group.NEURON)] = 1.0
    bias: Annotated[float, Number(
        "Bias b", "Is added to the weighted input. It slides the curve sideways without changing its shape.",
        -1e6, 1e6, slider=(-10, 10), group=Group.NEURON)] = 0.0
    parameters: dict[str, float] = {}
    """By function, for those whose parameter has been set."""
    formulas: Annotated[tuple[str, ...], Several(
        "Formulas", "The functions that you have typed.", Text("A formula", ""), MOST_FORMULAS,
        distinct=True)] = ()

    # The plots
    overlays: Annotated[tuple[str, ...], Several(
        "Overlays", "Other functions to draw on the same axes.", FUNCTION, len(BUILT_IN) + MOST_FORMULAS,
        distinct=True, group=Group.PLOTS)] = ()
    derivative: Annotated[str, Choice(
        "Derivative",
        f"da/dx is the slope of the plotted curve. {F_PRIME} leaves out the weight: da/dx = w · {F_PRIME}.",
        {"x": "da/dx", "z": F_PRIME}, group=Group.PLOTS)] = "x"
    log_derivative: Annotated[bool, Switch(
        "Log", "Plot the slope’s size on a logarithmic axis, to see how fast the tails fade.",
        group=Group.PLOTS)] = False
    x_range: Annotated[tuple[float, ...], AxisRange(
        "x range", "The ends of the x axis of the function and its derivative.", group=Group.PLOTS)] = ()
    y_range: Annotated[tuple[float, ...], AxisRange(
        "Output range", "The ends of the function’s y axis.", group=Group.PLOTS)] = ()
    slope_range: Annotated[tuple[float, ...], AxisRange(
        "Slope range", "The ends of the derivative’s y axis.", group=Group.PLOTS)] = ()
    linked: Annotated[tuple[int, ...], Several(
        "Linked neuron", "The hidden layer and the unit, counted from 1, that the plots and sliders follow.",
        Number("A linked neuron’s number", "", 1, MOST_UNITS, whole=True), 2, group=Group.PLOTS)] = ()
    show_inputs: Annotated[bool, Switch(
        "Network’s inputs", "Show under the curve where the hidden units’ values of z fall.")] = False

    # The data
    dataset: Annotated[str, Choice(
        "Data set", "The points that the network learns from.",
        {name: each.label for name, each in DATASETS.items()} | {OWN_DATA: "Your data"},
        group=Group.DATA)] = "circle"
    curve: Annotated[str, Text(
        "Target curve", f"The shape of the Curve data set: {', '.join(CURVES)}, or a formula in x.",
        group=Group.DATA, advanced=True)] = USUAL_CURVE
    table: Table | None = None
    version_1_data: bool = False
    """See `Preprocessing.version_1`. It lasts until the data or the output is changed."""
    samples: Annotated[int, Number(
        "Samples", "How many points to generate.", 10, MOST_ROWS, whole=True, slider=(10, 5000), log=True,
        group=Group.DATA)] = 500
    train_share: Annotated[float, Number(
        "Train share", "The share of the points that train the network. The rest test it; at 1 there is no test.",
        0.01, 1, slider=(0.1, 1), group=Group.DATA)] = 0.5
    noise: Annotated[float, Number(
        "Noise", "How much to blur the generated points.", 0, 1, slider=(0, 0.5), group=Group.DATA)] = 0.0
    data_seed: Annotated[int, Number(
        "Data seed", "Fixes the points, and which of them are for training.", 0, LARGEST_SEED, whole=True,
        group=Group.DATA)] = 0
    features: Annotated[tuple[str, ...], Several(
        "Input features", "What the network is told about each point.",
        Choice("Feature", "", {name: each.label for name, each in FEATURES.items()}), len(FEATURES), 1,
        distinct=True, group=Group.DATA)] = ("x1", "x2")
    scaling: Annotated[str, Choice(
        "Input scaling",
        "Standardising gives each input mean 0 and standard deviation 1. Automatic does so for tables and regression, "
        "but scales pixels from 0 to 1.",
        _AUTOMATIC | {"standard": "Standardised", "raw": "As they are"}, group=Group.DATA)] = "auto"

    # The network
    hidden: Annotated[tuple[int, ...], Several(
        "Hidden layer sizes", "The units in each hidden layer: 8, 8 is two layers of 8. Leave it empty for none.",
        Number("A hidden layer’s size", "", 1, MOST_UNITS, whole=True), MOST_LAYERS, group=Group.NETWORK)] = (4,)
    layer_activations: Annotated[tuple[str, ...], Several(
        "Layer activations", "A function for each hidden layer; “same” follows the chosen activation.",
        FUNCTION, MOST_LAYERS, group=Group.NETWORK)] = ()
    norm: Annotated[str, Choice(
        "Normalisation",
        "Rescales each hidden layer’s z before the function: batch norm over the points, the others over the units.",
        NORMS, group=Group.NETWORK, advanced=True)] = "none"
    skip: Annotated[bool, Switch(
        "Skip connections", "Adds a hidden layer’s input to its output, wherever the two are the same size.",
        group=Group.NETWORK, advanced=True)] = False
    gated: Annotated[bool, Switch(
        "Gated units", "Multiplies f(z) by a second weighted sum: GLU with sigmoid, ReGLU, GEGLU, or SwiGLU with SiLU.",
        group=Group.NETWORK, advanced=True)] = False
    learn_parameter: Annotated[bool, Switch(
        "Learn the parameter", "Each hidden layer learns its function’s parameter. Leaky ReLU becomes PReLU.",
        group=Group.NETWORK, advanced=True)] = False
    precision: Annotated[str, Choice(
        "Precision",
        "The size of the numbers in training. Automatic is 32 bits past 64 units, 256 inputs or 20 classes.",
        _AUTOMATIC | {"64": "64 bits", "32": "32 bits"}, group=Group.NETWORK, advanced=True)] = "auto"
    weights: Annotated[Weights, LayerWeights(
        "Starting weights", "The weights and biases to start from, in place of random ones.",
        MOST_LAYERS + 1, 1e6)] = ()
    output: Annotated[str, Choice(
        "Output function", "Automatic is sigmoid for two classes, softmax for more, linear for regression.",
        _AUTOMATIC | {name: label[0].upper() + label[1:] for name, label in OUTPUT_FUNCTIONS.items()},
        group=Group.NETWORK)] = "auto"
    loss: Annotated[str, Choice(
        "Loss", "Automatic is cross-entropy for probabilities, and otherwise half the squared error.",
        _AUTOMATIC | {name: label.capitalize() for name, label in LOSSES.items()}, group=Group.NETWORK)] = "auto"
    init: Annotated[str, Choice(
        "Initialisation", INITIALISATION_HELP,
        INITIALISATIONS, group=Group.NETWORK)] = "auto"
    spread_bends: Annotated[bool, Switch(
        "Spread the bends", "With one standardised input, start the first layer’s bends or steps evenly spaced.",
        group=Group.NETWORK, advanced=True)] = False
    seed: Annotated[int, Number(
        "Seed", "Fixes the starting weights and the order of the batches.", 0, LARGEST_SEED, whole=True,
        group=Group.NETWORK)] = 0

    # Learning
    optimizer: Annotated[str, Choice(
        "Optimiser", "How a gradient becomes a step.",
        {name: each.label for name, each in OPTIMIZERS.items()}, group=Group.NETWORK)] = "sgd"
    learning_rate: Annotated[float, Number(
        "Learning rate", "The size of each step. Too low is slow; too high overshoots.",
        LOWEST_RATE, HIGHEST_RATE, log=True, group=Group.LEARNING, short="rate")] = 0.1
    batch_size: Annotated[int, Number(
        "Batch size", "How many points are averaged for each step.",
        1, MOST_ROWS, whole=True, slider=(1, 256), log=True, group=Group.LEARNING, short="batch")] = 10
    l1: Annotated[float, Number(
        "L1 penalty", "Pulls every weight towards 0 by the same amount.", 0, 10, slider=(1e-5, 10), log=True,
        group=Group.LEARNING, short="L1")] = 0.0
    l2: Annotated[float, Number(
        "L2 penalty", "Pulls each weight towards 0 in proportion to its size.",
        0, 10, slider=(1e-5, 10), log=True, group=Group.LEARNING, short="L2")] = 0.0

    l1_prunes: Annotated[bool, Switch(
        "L1 prunes weights", "A weight that the L1 penalty pulls to 0 stays there for good, as in Playground.",
        group=Group.LEARNING, short="pruning")] = False

    # The map
    show_test: Annotated[bool, Switch(
        "Show test points", "Also draw the points that the network never trains on, as hollow marks.",
        group=Group.MAP)] = False
    hard_map: Annotated[bool, Switch(
        "Hard map", "Colour the map by the decision alone, not by how sure the network is.",
        group=Group.MAP)] = False
    map_inputs: Annotated[tuple[int, ...], Several(
        "Map inputs", "The two inputs (counted from 1) that the map slices through. Empty picks the most informative.",
        Number("A map input", "", 1, MOST_INPUTS, whole=True), 2, group=Group.PLOTS)] = ()
    pictures: Annotated[str, Choice(
        "Show as pictures", "Whether a square number of inputs, with classes, is shown as pictures in place of a map.",
        _AUTOMATIC | {"yes": "Pictures", "no": "Map"}, group=Group.PLOTS)] = "auto"
    picture_view: Annotated[str, Choice(
        "Picture view", "The network’s answers, its worst mistakes, its first layer’s weights, or a pad to draw on.",
        PICTURE_VIEWS, group=Group.PLOTS)] = "examples"
    drawing: Annotated[tuple[int, ...], Drawing(
        "Drawing", "The pad’s strokes: x, y, x, y… from 0 to 100, with y downwards and -1 between strokes.",
        group=Group.PLOTS)] = ()

    map_output: Annotated[int, Number(
        "Map output", "With several targets or labels, the one (counted from 1) that the map shows.",
        1, MOST_CLASSES, whole=True, group=Group.PLOTS)] = 1
    hidden_controls: Annotated[tuple[str, ...], Several(
        "Hidden controls", "The controls that a Playground link asked to hide.",
        Text("A control’s name", "", 60), 100, distinct=True)] = ()

    network: NetworkSettings = NetworkSettings()
    compare: CompareSettings = CompareSettings()
    softmax: SoftmaxSettings = SoftmaxSettings()
    depth: DepthSettings = DepthSettings()
    # fmt: on

    def function(self, key: str | None = None) -> Activation:
        """The chosen function, or the one for `key`, with its parameter as set here."""
        key = key or self.activation
        return lookup.activation(key, self.parameters.get(key))

    @property
    def table_in_use(self) -> Table | None:
        return self.table if self.dataset == OWN_DATA else None

    @property
    def function_keys(self) -> tuple[str, ...]:
        """Every function on offer: the built-ins, then the formulas."""
        return (*BUILT_IN, *self.formulas)

    @property
    def datasets_on_offer(self) -> dict[str, str]:
        """Each with its label: the built-in ones, then the user's table if there is one."""
        own = {OWN_DATA: self.table.name} if self.table else {}
        offered = DATASETS
        if "problem" in self.hidden_controls and self.dataset in DATASETS:
            # A Playground link has hidden the choice between classification and regression.
            has_classes = bool(DATASETS[self.dataset].classes)
            offered = {name: each for name, each in DATASETS.items() if bool(each.classes) == has_classes}
        return {name: each.label for name, each in offered.items()} | own

    @property
    def layer_keys(self) -> tuple[str, ...]:
        """The function of each hidden layer."""
        chosen = self.layer_activations + (SAME,) * len(self.hidden)
        return tuple(self.activation if key == SAME else key for key in chosen[: len(self.hidden)])

    def value(self, key: str) -> Any:
        """The value of a setting, or for a key made by `parameter_key`, of that function's parameter."""
        if key.startswith(PARAMETER_PREFIX):
            return self.function(key.removeprefix(PARAMETER_PREFIX)).parameter
        return attrgetter(key)(self)


SAME = "same"
PARAMETER_PREFIX = "parameters."
SETTINGS = declarations(Experiment)


def settings_in(*groups: Group) -> tuple[str, ...]:
    return tuple(key for key, setting in SETTINGS.items() if setting.group in groups)


def parameter_key(function_key: str) -> str:
    return PARAMETER_PREFIX + function_key
