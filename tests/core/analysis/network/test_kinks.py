"""Kink lines and region counts, against the geometry of lines and against the network itself."""

from itertools import combinations

import numpy as np
import pytest

from activation_lab.core.analysis.network.inspection import signals
from activation_lab.core.analysis.network.kinks import KinkMap, RegionCount
from activation_lab.core.text.kinks import describe_kinks
from activation_lab.files.sources import open_lab


def random_map(seed=0, live=False, **options):
    """Gives the map, its parameters, and a function from points to each layer's z."""
    lab = open_lab(None, {"activation": "relu", "dataset": "moons"} | options)
    architecture = lab.config.architecture
    parameters = np.random.default_rng(seed).normal(0, 0.7, lab.progress.parameters.shape)
    for layer in architecture.unpack(parameters):
        if layer.norm and layer.norm.running_variance is not None:
            layer.norm.running_variance[:] = 0.5 + layer.norm.running_variance**2

    def z_at(points):
        return signals(architecture, parameters, lab.plane.rows_at(*points.reshape(-1, 2).T)).z

    return KinkMap(architecture, parameters, lab.plane, live), parameters, z_at


@pytest.mark.parametrize("seed", range(8))
def test_one_layer_has_a_region_for_each_line_and_each_crossing_and_one_more(seed):
    kinks, parameters, _ = random_map(seed, hidden=(9,))
    lines = [row for row in parameters[:27].reshape(9, 3) if abs(row[2]) < 6 * np.abs(row[:2]).sum()]
    crossings = [np.linalg.solve([one[:2], other[:2]], [-one[2], -other[2]]) for one, other in combinations(lines, 2)]
    assert kinks.regions == RegionCount(1 + len(lines) + sum(np.abs(at).max() < 6 for at in crossings), exact=True)


def test_lines_that_coincide_or_share_a_point_are_all_drawn_and_counted_once():
    weights = [([[1, 2], [-2, -4], [3, -1], [1, 1], [0, 0]], 0), ([[1, -2, 3, 1, 1]], 0.5)]
    lab = open_lab(None, {"activation": "relu", "hidden": (5,), "weights": weights})
    kinks = KinkMap(lab.config.architecture, lab.progress.parameters, lab.plane)
    assert kinks.regions == RegionCount(6, exact=True)
    assert [len(kinks.line(neuron)) > 0 for neuron in kinks.neurons()] == [True, True, True, True, False]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"skip": True},
        {"norm": "batch"},
        {"scaling": "standard"},
        {"activation": "leaky_relu", "learn_parameter": True},
    ],
)
def test_deep_lines_the_boundary_and_the_count_are_exact(options):
    kinks, _, z_at = random_map(4, hidden=(4, 4), **options)
    for layer, unit in kinks.neurons():
        if len(line := kinks.line((layer, unit))):
            assert z_at(np.concatenate([line[:, 0], line.mean(axis=1)]))[layer - 1][unit] == pytest.approx(0, abs=1e-9)
    z = z_at(np.stack(np.meshgrid(*[np.linspace(-6, 6, 400)] * 2), axis=-1))
    patterns = len(np.unique(2 ** np.arange(8) @ (np.concatenate(z[:2]) > 0)))
    assert kinks.regions.exact and patterns <= kinks.regions.count <= patterns + 2
    assert (len(kinks.boundary) > 0) == (z[2].min() < 0 < z[2].max())


def test_the_boundary_turns_only_on_a_line_and_no_neuron_switches_along_an_edge():
    kinks, _, z_at = random_map(2, hidden=(5, 4))
    start, end = kinks.boundary.transpose(1, 0, 2)
    near_start, near_end = z_at(0.999 * start + 0.001 * end), z_at(0.001 * start + 0.999 * end)
    assert len(start) > 3 and near_start[2] == pytest.approx(0, abs=1e-9)
    assert (np.sign(np.concatenate(near_start[:2])) == np.sign(np.concatenate(near_end[:2]))).all()
    assert np.abs(np.concatenate(z_at(kinks.crossings)[:2])).min(axis=0) == pytest.approx(0, abs=1e-9)


def test_a_formula_with_two_kinks_has_two_lines():
    kinks, _, z_at = random_map(hidden=(3,), activation=None, formula="max(-0.5, min(x, 2))")
    assert set(z_at(kinks.line((1, 1)))[0][1].round(9)) == {-0.5, 2}


def test_a_count_that_is_not_exact_says_so_and_is_never_too_high():
    (quick, *_), (exact, *_) = random_map(live=True, hidden=(20, 20)), random_map(hidden=(20, 20))
    assert exact.regions.exact and exact.regions.count / 3 < quick.regions.count <= exact.regions.count
    assert describe_kinks(quick, quick.neurons()).startswith(f"At least {quick.regions.count} regions")


@pytest.mark.parametrize(
    "options", [{"activation": "tanh"}, {"gated": True}, {"norm": "layer"}, {"features": ("x1", "x2", "x1_x2")}]
)
def test_curved_networks_get_lines_but_no_count(options):
    kinks, _, z_at = random_map(1, hidden=(4, 4), **options)
    assert kinks.regions is None and "region" not in describe_kinks(kinks, kinks.neurons())
    gaps = [z_at(line)[layer - 1][unit] for layer, unit in kinks.neurons() if len(line := kinks.line((layer, unit)))]
    assert len(gaps) >= 3 and np.quantile(np.abs(np.concatenate(gaps)), 0.95) < 0.02


def test_three_classes_tie_on_the_boundary():
    kinks, _, z_at = random_map(2, hidden=(5,), dataset="three_blobs")
    second, best = np.sort(z_at(kinks.boundary)[-1], axis=0)[-2:]
    assert len(best) > 50 and np.quantile(best - second, 0.95) < 0.01
