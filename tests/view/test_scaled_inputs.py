"""Wherever a scaled input is named beside a number, the words say so."""

import re

import numpy as np
import pytest

from activation_lab.core.text.neuron_steps import unit_as_neuron
from activation_lab.core.text.scaled_inputs import input_name, scaling_formula
from activation_lab.files.sources import open_lab
from activation_lab.view.network.diagram_geometry import DiagramPart
from activation_lab.view.network.diagram_text import readout


def table(tmp_path, names, mean=50):
    points = np.random.default_rng(0).normal(mean, 4, (40, len(names)))
    rows = [",".join([*map(str, row), str(row.sum() + index % 3)]) for index, row in enumerate(points)]
    (path := tmp_path / "table.csv").write_text("\n".join([",".join([*names, "y"]), *rows]))
    return path


@pytest.mark.parametrize("mean", [50, -3, 2e6])
def test_the_written_conversion_gives_what_the_network_is_fed(tmp_path, mean):
    data = open_lab(table(tmp_path, ["mass"], mean), {"target": "y"}).data
    sign, shift, scale = re.fullmatch(r"\(mass ([+−]) (\S+)\) / (\S+)", scaling_formula(data)).groups()
    fed = (data.points()[:, 0] + (1 if sign == "+" else -1) * float(shift.replace(",", ""))) / float(scale)
    np.testing.assert_allclose(fed, data.rows[:, 0], atol=0.02)


@pytest.mark.parametrize("count", [1, 3, 5])
@pytest.mark.parametrize("scaling", ["standard", "raw"])
def test_the_first_layer_s_words_say_whether_inputs_are_standardised(tmp_path, count, scaling):
    options = {"target": "y", "scaling": scaling, "hidden": (2, 2), "linked": (1, 1)}
    lab = open_lab(table(tmp_path, list("pqrst")[:count]), options)
    parts = [DiagramPart("neuron", 0), DiagramPart("neuron", 1), DiagramPart("link", 1)]
    for words in (unit_as_neuron(lab.linked_unit(None), lab.data), *(readout(lab, None, each) for each in parts)):
        assert ("standardised" in words) == (scaling == "standard"), words
    assert "standardised" not in readout(lab, None, DiagramPart("neuron", 2))


def test_a_feature_is_of_the_standardised_inputs():
    data = open_lab(None, {"scaling": "standard", "features": ("x1", "x1_squared")}).data
    assert [input_name(data, 0), input_name(data, 1)] == ["standardised x₁", "x₁² of the standardised inputs"]
    np.testing.assert_allclose(data.rows[:, 1], data.rows[:, 0] ** 2)


def test_the_network_page_says_what_the_linked_sliders_act_on(open_window, hands):
    window = open_window(dataset="curve", linked=(1, 2))
    window.show_page("network")
    units = hands(window)["linked-units-label"]
    assert units.isVisible() and units.text() == "on standardised inputs"
    assert scaling_formula(window.store.lab.data) in window.page.summary
    window.store.edit({"scaling": "raw"})
    assert not units.isVisible() and "standardised" not in window.page.summary
