import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import activation_lab as al
from activation_lab.core.analysis.network.by_hand import Working
from activation_lab.core.analysis.network.inspection import Unit, signals
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.data.task import Task
from activation_lab.core.nn.architecture import Link
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.losses import choose_output
from activation_lab.core.nn.network import Network
from activation_lab.core.text.network import link_name
from activation_lab.files.sources import open_lab


def shaken(**options):
    """A lab whose biases are not 0, so that no point sits exactly on a kink."""
    lab = open_lab(None, {"samples": 20, "hidden": (3, 2)} | options)
    return lab.with_parameters(np.random.default_rng(0).normal(0, 0.6, len(lab.progress.parameters)))


def loss_of(lab, parameters, rows):
    architecture = lab.config.architecture
    logits = signals(architecture, parameters, lab.data.rows[rows]).z[-1]
    return architecture.output.losses(logits, architecture.output.encode(lab.data.scaled_targets[rows])).sum()


def finite_differences(lab, rows):
    start = lab.progress.parameters
    nudges = 1e-6 * np.eye(len(start))
    return np.array([loss_of(lab, start + nudge, rows) - loss_of(lab, start - nudge, rows) for nudge in nudges]) / 2e-6


def assert_gradient_is_right(lab):
    architecture, rows = lab.config.architecture, slice(7)
    targets = architecture.output.encode(lab.data.scaled_targets[rows])
    gradient = Network(architecture, lab.progress.parameters, 7, Mode.TRAIN).backpropagate(
        lab.data.rows[rows].T, targets
    )
    assert gradient.any()
    np.testing.assert_allclose(gradient, finite_differences(lab, rows), rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("dataset", ["circle", "three_blobs", "plane", "wave"])
@pytest.mark.parametrize("activation", al.ACTIVATIONS)
def test_backpropagation_agrees_with_finite_differences(activation, dataset):
    assert_gradient_is_right(shaken(activation=activation, dataset=dataset))


@pytest.mark.parametrize("dataset", ["circle", "three_blobs"])
@pytest.mark.parametrize(
    ("output", "loss"),
    [(output, "squared") for output in ("sigmoid", "softmax", "linear", "tanh", "relu")]
    + [(output, "cross_entropy") for output in ("sigmoid", "softmax", "tanh")],
)
def test_every_output_and_loss_agrees_too(dataset, output, loss):
    assert_gradient_is_right(shaken(dataset=dataset, output=output, loss=loss, layer_activations=("tanh", "elu")))


def test_losses_come_from_logits():
    output = choose_output(Task.TWO_CLASSES, 2)
    logits, targets = np.array([[40.0, 1000.0, 40.0]]), np.array([[0.0, 0.0, 1.0]])
    np.testing.assert_allclose(output.losses(logits, targets), [40, 1000, 4.248354255291589e-18], rtol=1e-14)
    assert output.delta(logits, targets)[0, 0] == 1
    several, logits = choose_output(Task.SEVERAL_CLASSES, 3), np.array([[1000.0, 40.0], [0.0, 0.0], [-1000.0, -1000.0]])
    losses = several.losses(logits, several.encode(np.array([2.0, 0.0])))
    np.testing.assert_allclose(losses, [2000, 4.248354255291589e-18], rtol=1e-14)


@pytest.mark.parametrize("dataset", ["circle", "three_blobs", "wave"])
def test_by_hand_agrees_with_finite_differences_and_with_itself(dataset):
    lab = shaken(dataset=dataset, activation="tanh", l2=0.01, learning_rate=0.3)
    architecture, parameters = lab.config.architecture, lab.progress.parameters
    working = Working(lab.config, lab.data, lab.progress, 4)
    np.testing.assert_allclose(working.gradient, finite_differences(lab, slice(4, 5)), rtol=1e-5, atol=1e-8)

    is_bias = np.array([architecture.link(at).source is None for at in range(len(parameters))])
    np.testing.assert_allclose(working.delta, working.gradient[is_bias])
    np.testing.assert_allclose(working.update, -0.3 * (working.gradient + 0.01 * parameters * ~is_bias))
    first = architecture.unpack(parameters)[0].matrix
    np.testing.assert_allclose(working.z[:3], first[:, :-1] @ working.inputs + first[:, -1])
    np.testing.assert_allclose(working.a[:5], np.tanh(working.z[:5]))
    np.testing.assert_allclose(working.slope[:5], 1 - working.a[:5] ** 2)


def test_parameters_are_named_for_where_they_lie():
    lab = shaken()
    architecture, link = lab.config.architecture, Link(1, 1, 2)
    assert link_name(architecture, lab.data, link) == "h1.3 → h2.2"
    assert architecture.value_at(lab.progress.parameters, link) == al.Run(lab).layers[1][0][1, 2]
    assert link_name(architecture, lab.data, architecture.link(architecture.link_count - 1)) == "bias of out"


@given(st.sampled_from(["circle", "wave"]), st.integers(0, 1), st.integers(0, 1), st.floats(-9, 9), st.floats(-9, 9))
def test_a_unit_is_exactly_a_neuron_of_one_input(dataset, layer, index, weight, bias):
    lab = shaken(dataset=dataset)
    architecture, rows = lab.config.architecture, lab.data.rows
    before = Unit.of(architecture, lab.progress.parameters, layer, index, None)
    unit = Unit.of(architecture, before.edited(weight, bias), layer, index, before.direction)
    assert (unit.neuron.weight, unit.neuron.bias) == pytest.approx((weight, bias))
    true_z = signals(architecture, unit.parameters, rows).z[layer][index]
    np.testing.assert_allclose(unit.neuron.z(unit.inputs(rows)), true_z, atol=1e-12)


def test_the_report_counts_by_the_stated_definitions():
    lab = shaken(hidden=(5,), activation="hardtanh", samples=2600)
    parameters = lab.progress.parameters.copy()
    lab.config.architecture.unpack(parameters)[0].matrix[2] = [0.01, 0.01, 9]
    metrics = measure(lab.config.architecture, parameters, lab.data)
    z = lab.data.rows[lab.data.train] @ lab.config.architecture.unpack(parameters)[0].matrix.T
    assert metrics.dead[0].tolist() == [False, False, True, False, False]
    assert metrics.saturated_share == pytest.approx((np.abs(z) >= 1).mean())
    assert metrics.active_share == pytest.approx((z > 0).mean())
    assert metrics.confusion.trace() / metrics.confusion.sum() == pytest.approx(metrics.test_accuracy)
    mean_gradient = finite_differences(lab.with_parameters(parameters), lab.data.train) / lab.data.train_count
    last = lab.config.architecture.unpack(mean_gradient)[-1].weights
    assert metrics.gradient_sizes[-1] == pytest.approx(np.sqrt(np.mean(last**2)), rel=1e-5)
