import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.errors import InputError
from activation_lab.model.editing import edited, validated
from activation_lab.model.experiment import SETTINGS, Experiment
from activation_lab.model.options import with_options

anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["relu", "8,8", "1e3"]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.parametrize("key", SETTINGS)
def test_every_default_passes_its_own_check_and_is_explained(key):
    assert SETTINGS[key].check(Experiment().value(key)) == Experiment().value(key)
    assert SETTINGS[key].label
    assert SETTINGS[key].help


@given(st.lists(st.tuples(st.sampled_from(list(SETTINGS)), anything), min_size=5))
def test_any_value_gives_a_valid_experiment_or_a_one_line_refusal(changes):
    experiment = Experiment()
    for key, value in changes:
        try:
            experiment = edited(experiment, {key: value})
        except al.InputError as error:
            assert len(str(error).splitlines()) == 1
        assert validated(experiment) == experiment


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hidden": "8,0"}, "size must be a whole number from 1 to 256"),
        ({"hidden": [4] * 13}, "0 to 12"),
        ({"samples": "1,000"}, "whole number"),
        ({"samples": 10**400}, "whole number"),
        ({"learning_rate": 0}, "Learning rate must be"),
        ({"weight": float("nan")}, "Weight w must be"),
        ({"dataset": "cirlce"}, "Did you mean 'circle'"),
        ({"learningrate": 1}, "Did you mean 'learning_rate'"),
        ({"beta": 2}, "no parameter 'beta'"),
        ({"dataset": "wave", "loss": "cross_entropy"}, "needs classes"),
        ({"dataset": "wave", "features": "x2"}, "feature"),
        ({"epochs": -1}, "Epochs"),
    ],
)
def test_bad_settings_are_refused_by_name(options, words):
    with pytest.raises(ValueError, match=words):
        al.train(**options)


def test_settings_are_taken_as_people_type_them():
    experiment = with_options(
        Experiment(), {"activation": "Leaky ReLU", "hidden": "[8, 4]", "noise": "0,1", "seed": np.int64(3)}
    )
    assert (experiment.activation, experiment.hidden, experiment.noise, experiment.seed) == (
        "leaky_relu",
        (8, 4),
        0.1,
        3,
    )
    assert with_options(experiment, {"hidden": ""}).hidden == ()


def test_alpha_belongs_to_the_chosen_function():
    elu = with_options(Experiment(), {"activation": "elu", "alpha": 0.3})
    assert (elu.function().parameter, elu.function("leaky_relu").parameter) == (0.3, 0.01)
    assert with_options(Experiment(), {"activation": al.activation("leaky_relu", alpha=0.2)}).function()(-1) == -0.2


def test_a_link_to_a_neuron_that_is_gone_is_dropped():
    linked = edited(Experiment(), {"linked": (1, 4)})
    assert linked.linked == (1, 4)
    assert edited(linked, {"hidden": (3,)}).linked == ()


@pytest.mark.parametrize(
    ("changes", "epoch", "marks"),
    [
        ({"bias": 2}, 9, ()),
        ({"learning_rate": 0.3}, 9, ((9, "rate = 0.3"),)),
        ({"batch_size": 5, "l2": 0.01}, 9, ((9, "batch = 5"), (9, "L2 = 0.01"))),
        ({"parameters.leaky_relu": 0.5}, 9, ((9, "α = 0.5"),)),
        *[(changes, 0, ()) for changes in ({"activation": "relu"}, {"hidden": (5,)}, {"noise": 0.1}, {"seed": 1})],
    ],
)
def test_which_changes_apply_to_the_running_network(changes, epoch, marks):
    lab = al.train(activation="leaky_relu", epochs=9).lab
    progress = lab.changed_to(edited(lab.experiment, changes)).progress
    assert (progress.epoch, progress.marks) == (epoch, marks)


@pytest.mark.parametrize("typed", ["1.000", "1,000", "12.000 ", "2,00", "1,0000"])
def test_a_thousands_mark_in_a_count_is_not_taken_for_a_decimal(typed):
    with pytest.raises(al.InputError, match="without its separator"):
        edited(Experiment(), {"batch_size": typed})


@pytest.mark.parametrize("ends", ["4, -4", "1", "2, 2", "1, 2, 3", "0, 1e13"])
def test_an_axis_range_is_two_rising_numbers(ends):
    assert edited(Experiment(), {"x_range": "−4, 4"}).x_range == (-4, 4)
    with pytest.raises(InputError):
        edited(Experiment(), {"x_range": ends})


def test_a_slope_range_does_not_outlast_its_kind_of_axis():
    zoomed = edited(Experiment(), {"slope_range": (-1, 1)})
    assert edited(zoomed, {"log_derivative": True}).slope_range == ()
    with pytest.raises(InputError, match="above 0"):
        edited(zoomed, {"log_derivative": True, "slope_range": (-1, 1)})
