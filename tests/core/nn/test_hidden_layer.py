"""Norms, skips, gates and learnt parameters. PyTorch checks them too, in test_against_pytorch.py."""

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.depth.stack import Stack, flows
from activation_lab.core.analysis.network.inspection import Unit, signals
from activation_lab.core.nn.architecture import LayerOptions
from activation_lab.core.nn.layers import Mode
from activation_lab.core.nn.network import Network
from activation_lab.core.nn.training import Training
from activation_lab.files.sources import open_lab
from activation_lab.model.editing import edited

KINDS = [
    *({"norm": norm} for norm in ("batch", "layer", "rms")),
    {"skip": True},
    {"gated": True},
    *({"learn_parameter": True, "activation": name} for name in ("leaky_relu", "elu", "softplus", "linear")),
    {"learn_parameter": True, "formula": "x*sigmoid(a*x)"},
    {"learn_parameter": True, "formula": "leaky_relu(x, a) + sin(x)"},
    *(
        {"norm": norm, "skip": True, "gated": True, "learn_parameter": True, "activation": "elu"}
        for norm in ("batch", "rms")
    ),
]
each_kind = pytest.mark.parametrize(
    "kind", KINDS, ids=lambda kind: "-".join(map(str, kind.values())) + next(iter(kind))
)
SMALL = {"hidden": (2, 3, 3), "samples": 42, "learning_rate": 0.01}


@each_kind
@pytest.mark.parametrize("stack", [(), (2,)], ids=["alone", "stacked"])
@pytest.mark.parametrize("mode", [Mode.TRAIN, Mode.INSPECT])
def test_the_gradient_agrees_with_finite_differences(kind, stack, mode):
    lab = open_lab(None, SMALL | kind | {"scaling": "standard"})
    architecture, output, start = lab.config.architecture, lab.config.architecture.output, lab.progress.parameters
    start = start + np.random.default_rng(0).uniform(0.02, 0.1, (*stack, len(start)))
    inputs, targets = lab.data.rows[:7].T, output.encode(lab.data.targets[:7])

    def loss(parameters):
        return output.losses(Network(architecture, parameters, 7, mode).forward(inputs), targets).sum(axis=-1)

    nudges = 1e-6 * np.eye(start.shape[-1])
    expected = np.stack([loss(start + nudge) - loss(start - nudge) for nudge in nudges], axis=-1) / 2e-6
    for layer in architecture.unpack(expected):
        if layer.norm and layer.norm.running_mean is not None:
            layer.norm.running_mean[...] = layer.norm.running_variance[...] = 0
    gradient = Network(architecture, start.copy(), 7, mode).backpropagate(inputs, targets)
    np.testing.assert_allclose(gradient, expected, rtol=2e-5, atol=2e-6)


@each_kind
@pytest.mark.parametrize("precision", [64, 32])
def test_a_saved_run_resumes_exactly(kind, precision, tmp_path):
    # 21 training rows end in a batch of one.
    options = SMALL | kind | {"optimizer": "adam", "l2": 0.01, "precision": precision}
    al.train(epochs=2, **options).save(tmp_path / "run.actlab")
    resumed, unbroken = al.train(tmp_path / "run.actlab", epochs=2), al.train(epochs=4, **options)
    assert resumed.status == "finished"
    np.testing.assert_array_equal(resumed.lab.progress.parameters, unbroken.lab.progress.parameters)


@each_kind
def test_a_stack_gives_each_seed_and_rate_what_it_gives_alone(kind):
    lab = open_lab(None, SMALL | kind)
    training = Training(lab.config, lab.data, seeds=[3, 5, 3], rates=[0.02, 0.02, 0.003])
    training.advance(2)
    alone = al.train(epochs=2, **SMALL | kind | {"seed": 3, "learning_rate": 0.003})
    np.testing.assert_allclose(training.snapshots()[2].parameters, alone.lab.progress.parameters, atol=1e-9)


@pytest.mark.parametrize("activation", al.ACTIVATIONS)
def test_32_bits_stay_close_to_64(activation):
    short, long = (al.train(epochs=3, activation=activation, precision=bits, **SMALL) for bits in (32, 64))
    assert short.lab.progress.parameters.tolist() != long.lab.progress.parameters.tolist()
    assert short.train_loss == pytest.approx(long.train_loss, rel=1e-4)


def test_precision_is_32_bits_only_for_large_networks():
    assert [open_lab(None, {"hidden": units}).config.bits for units in (64, 65)] == [64, 32]


def test_batch_norm_takes_a_large_batch_whole():
    options = {"norm": "batch", "samples": 2400, "batch_size": 1200}
    start, after = al.train(epochs=0, **options), al.train(epochs=1, **options)
    z = start.lab.data.points(start.lab.data.train) @ start.layers[0][0].T
    norm = after.lab.config.architecture.unpack(after.lab.progress.parameters)[0].norm
    np.testing.assert_allclose(norm.running_mean[:, 0], 0.1 * z.mean(axis=0))
    np.testing.assert_allclose(norm.running_variance[:, 0], 0.9 + 0.1 * z.var(axis=0, ddof=1))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"batch_size": 1}, "batch size of 2"),
        ({"batch_size": 100_000, "samples": 200_000, "hidden": (256,) * 12}, "smaller batch"),
    ],
)
def test_a_batch_that_batch_norm_cannot_take_is_refused(options, words):
    with pytest.raises(al.InputError, match=words):
        al.train(norm="batch", **options)


def test_layer_norm_over_one_unit_is_explained():
    assert "one unit" in al.train(norm="layer", hidden=(4, 1), epochs=1).trouble


@pytest.mark.parametrize("norm", ["batch", "layer", "rms"])
def test_a_linked_neurons_z_is_what_enters_the_function(norm):
    lab = al.train(epochs=2, norm=norm, skip=True, **SMALL).lab
    architecture, rows = lab.config.architecture, lab.data.rows
    edited_parameters = Unit.of(architecture, lab.progress.parameters, 2, 1, None).edited(weight=-2.5)
    unit = Unit.of(architecture, edited_parameters, 2, 1, None)
    assert unit.neuron.weight == -2.5
    np.testing.assert_allclose(unit.neuron.z(unit.inputs(rows)), signals(architecture, edited_parameters, rows).z[2][1])


def test_a_learnt_alpha_is_shown_is_not_penalised_and_can_be_set():
    options = {"activation": "leaky_relu", "alpha": 0.25, "learn_parameter": True}
    lab = al.train(epochs=5, **options).lab
    assert lab.neuron.activation.parameter != 0.25
    assert al.train(epochs=5, init="zero", l2=1, **options).lab.neuron.activation.parameter == 0.25
    moved = lab.changed_to(edited(lab.experiment, {"parameters.leaky_relu": 0.7}))
    assert (moved.neuron.activation.parameter, moved.progress.epoch) == (0.7, 5)


# Signal at the end and gradient at the input, from PyTorch 2.13: the median of five seeds through 50 layers of 100.
DEEP_STACKS = {
    ("none", False): [(0.52, 3e-32), (0.09, 0.11), (0.89, 0.81), (0.10, 0.30)],
    ("batch", False): [(0.54, 0.85), (0.64, 80), (0.71, 7900), (0.69, 960)],
    ("layer", False): [(0.54, 2e-21), (0.63, 48), (0.70, 0.50), (0.66, 2.1)],
    ("none", True): [(25, 1.3), (6.3, 38), (3e11, 6e10), (3e11, 7e10)],
    ("layer", True): [(25, 1.1), (4.6, 6.3), (20, 2.2), (15, 2.5)],
}


@pytest.mark.parametrize(("norm", "skip"), DEEP_STACKS)
def test_deep_stacks_agree_with_pytorchs_figures(norm, skip):
    functions = [al.activation(name) for name in ("sigmoid", "tanh", "relu", "gelu")]
    runs = [flows(Stack(50, 100, seed=seed, options=LayerOptions(norm, skip)), functions) for seed in range(5)]
    found = np.median([[(flow.signal[-1], flow.gradient[0]) for flow in run] for run in runs], axis=0)
    # The random draws differ, and a product of 50 random layers varies severalfold.
    errors = np.abs(np.log10(found / DEEP_STACKS[norm, skip]))
    # Plain GELU is left out: its size is set by the rare input that survives, and spans a millionfold over seeds.
    assert errors[: 3 if (norm, skip) == ("none", False) else 4].max() < 0.7


def test_plain_gelu_spans_the_range_over_seeds_that_it_does_in_pytorch():
    # PyTorch 2.13, 30 seeds of 128 points: signals from 4e-7 to 0.66.
    ends = [flows(Stack(50, 100, seed=seed), [al.activation("gelu")])[0].signal[-1] for seed in range(30)]
    assert 1e-7 < min(ends) < 1e-5 and 0.05 < max(ends) < 5
