"""The data that an experiment's settings call for."""

from activation_lab.core.data.curves import CURVES
from activation_lab.core.data.datasets import CURVE, DATASETS, DIGITS_SET, generate
from activation_lab.core.data.digits import PIXEL_NAMES
from activation_lab.core.data.preprocessing import Data, Preprocessing
from activation_lab.core.data.split import FEWEST_TO_SPLIT
from activation_lab.core.data.table import FEWEST_ROWS
from activation_lab.core.data.task import Task
from activation_lab.core.nn.losses import output_range

from .experiment import Experiment

# Rows × (inputs + 4), which takes about a frame.
_QUICK_CELLS = 100_000


def same_data(first: Experiment, second: Experiment) -> bool:
    return _data_key(first) == _data_key(second)


def is_slow_to_prepare(experiment: Experiment) -> bool:
    table = experiment.table_in_use
    generated = experiment.samples, len(PIXEL_NAMES) if experiment.dataset == DIGITS_SET else 2
    rows, inputs = table.points.shape if table else generated
    return rows * (inputs + 4) > _QUICK_CELLS


def _data_key(experiment: Experiment) -> tuple[object, ...]:
    table = experiment.table_in_use
    curve = experiment.curve if experiment.dataset == CURVE else None
    return table or (experiment.dataset, curve, experiment.samples, experiment.noise), _preprocessing(experiment)


def _preprocessing(experiment: Experiment) -> Preprocessing:
    table = experiment.table_in_use
    regression = table.task is Task.REGRESSION if table else not DATASETS[experiment.dataset].classes
    measured = table.reach is None if table else experiment.dataset == CURVE and experiment.curve not in CURVES
    # A few rows with given weights are a worked example, whose numbers must be the ones that were typed.
    worked_example = table is not None and len(table.points) < (FEWEST_TO_SPLIT if experiment.weights else FEWEST_ROWS)
    # Squared error on inputs as wide as ±6 diverges at the default rate, so regression is scaled too.
    automatic = (measured or regression) and not worked_example
    standardise = automatic if experiment.scaling == "auto" else experiment.scaling == "standard"
    return Preprocessing(
        experiment.train_share,
        experiment.data_seed,
        experiment.features,
        standardise,
        output_range(experiment.output) if measured and regression and standardise else None,
        experiment.version_1_data,
        standardise and experiment.scaling == "auto" and table is not None and table.holds_pictures,
    )


def prepare_data(experiment: Experiment) -> Data:
    table = experiment.table_in_use or generate(
        experiment.dataset, experiment.samples, experiment.noise, experiment.data_seed, experiment.curve
    )
    return Data(table, _preprocessing(experiment))
