import pytest

import activation_lab as al
from activation_lab.files.values import curve_values


def test_an_overlay_has_the_alpha_that_was_learnt():
    layers = {"hidden": (4, 4), "layer_activations": ("same", "leaky_relu"), "learn_parameter": True}
    lab = al.train(activation="tanh", overlays=["leaky_relu"], epochs=5, **layers).lab
    learnt = lab.config.architecture.activations_at(lab.progress.parameters)[1].parameter
    header, rows = curve_values(lab, lab.neuron, -1, 1)
    assert abs(learnt - 0.01) > 1e-3
    assert rows[0][header.index("a (leaky_relu)")] == pytest.approx(-learnt)
