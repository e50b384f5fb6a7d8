"""Norms, skips, gates and learnt parameters, as the window shows them."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit
from scipy import special

import activation_lab as al
from activation_lab.core.analysis.network.gate import gated_unit
from activation_lab.core.analysis.network.inspection import awaits_statistics, hidden_z, signals, training_sample
from activation_lab.core.analysis.training.metrics import measure
from activation_lab.core.text.layer_parts import describe_parts, layer_names
from activation_lab.core.text.metrics import readouts
from activation_lab.core.text.numbers import percent, show
from activation_lab.view.network.diagram_geometry import DiagramPart
from activation_lab.view.network.diagram_text import readout
from activation_lab.view.plots.dots import Dots


def test_switching_batch_norm_on_draws_a_saturated_neurons_inputs_in_at_once(open_window):
    window = open_window(init="large", linked=(1, 3))
    assert window.page.readings()["linked_z_spread"] > 4
    window.store.edit({"norm": "batch"})
    assert window.page.readings()["linked_z_spread"] == pytest.approx(1, abs=1e-3)
    lab = window.store.lab
    assert awaits_statistics(lab.config.architecture, lab.progress.parameters)


def test_a_linked_neuron_gets_its_own_weights_back_when_the_norm_is_switched_off(open_window):
    window = open_window(norm="layer", linked=(1, 3))
    window.store.edit({"norm": "none"})
    lab = window.store.lab
    weights = lab.config.architecture.unpack(lab.progress.parameters)[0].weights[2]
    assert float(window.findChild(QLineEdit, "weight-field").text()) == pytest.approx(np.hypot(*weights), rel=1e-3)


def test_once_trained_the_histogram_uses_the_running_averages():
    lab = al.train(norm="batch", epochs=1).lab
    network = lab.config.architecture, lab.progress.parameters, training_sample(lab.data)
    np.testing.assert_array_equal(hidden_z(*network), signals(*network).z[0].ravel())


def test_the_gate_view_offers_gates_and_draws_the_linked_units_points(open_window, hands):
    window = open_window(activation="silu", linked=(1, 2), samples=60)
    window.show_page("network")
    ui = hands(window)
    assert not window.controls.named("gate_tab")[0].isVisible()
    window.store.edit({"network.view": "gate"})
    window.page.view.findChild(type(ui["gate-tab"]), "view-set-up-button").click()
    lab = window.store.lab
    layer, rows = lab.config.architecture.unpack(lab.progress.parameters)[0], training_sample(lab.data)
    z, g = rows @ layer.matrix[1], rows @ layer.gate[1]
    dots = next(mark for mark in ui["gate-plot"].marks if isinstance(mark, Dots))
    np.testing.assert_allclose([dots.x, dots.y], [z, g])
    output, words = z * special.expit(z) * g, window.page.view.caption()
    assert words.startswith("SwiGLU: h1.2") and f"negative on {percent(np.mean(g < 0), 0)}" in words
    assert f"from {show(output.min(), 2)} to {show(output.max(), 2)}" in words


def test_the_gates_picture_has_z_across_and_g_up():
    lab = al.train(activation="relu", gated=True, epochs=0).lab
    unit = gated_unit(lab.config.architecture, lab.progress.parameters, training_sample(lab.data), 0, 0)
    corner = np.prod(unit.reach) / 4
    np.testing.assert_allclose(unit.surface(2), [[0, corner], [0, -corner]])


def test_the_diagram_names_each_part_with_its_numbers():
    options = {"norm": "rms", "skip": True, "gated": True, "learn_parameter": True, "learning_rate": 0.01}
    lab = al.train(activation="leaky_relu", hidden=(3, 3), epochs=2, **options).lab
    architecture = lab.config.architecture
    layer, words = architecture.unpack(lab.progress.parameters)[1], readout(lab, None, DiagramPart("neuron", 2, 1))
    assert f"RMS norm: scale {show(layer.norm.scale[1, 0])}\nlearnt α = {show(layer.alpha.item())}\n" in words
    assert words.endswith(f"bias {show(layer.gate[1, -1])}\nskip: adds h1.2")
    assert "skip" not in readout(lab, None, DiagramPart("neuron", 1, 1))
    assert describe_parts(architecture).endswith("RMS norm and gates. A skip goes round hidden layer 2.")
    learnt = architecture.activations_at(lab.progress.parameters)[1]
    assert layer_names(learnt, architecture.options)[0].endswith(f"α = {show(layer.alpha.item(), 2)}")


@pytest.mark.parametrize("gated", [False, True])
def test_a_dead_unit_is_said_not_to_learn_only_without_a_gate(gated):
    lab = al.train(activation="step", gated=gated, epochs=0).lab
    architecture = lab.config.architecture
    metrics = measure(architecture, lab.progress.parameters, lab.data)
    trained = al.train(activation="step", gated=gated, epochs=1).lab.progress.parameters
    before, after = (architecture.unpack(each)[0] for each in (lab.progress.parameters, trained))
    learns = not (np.array_equal(before.matrix, after.matrix) and np.array_equal(before.gate, after.gate))
    assert learns != ("reaches its weights" in readouts(metrics, lab.data, 0, architecture.options)["dead"].help)
