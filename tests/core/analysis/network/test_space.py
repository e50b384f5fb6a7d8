"""Space's pictures and sentences, against forward passes written out here."""

import numpy as np
import pytest

from activation_lab.core.analysis.network.space import Space
from activation_lab.core.analysis.network.space_camera import Camera
from activation_lab.core.analysis.network.space_cuts import answer_areas, cuts, level_lines
from activation_lab.core.text.space import axis_names, describe_space
from activation_lab.files.sources import open_lab

BOX = ((-40.0, 50.0), (-30.0, 45.0))


def random_space(seed=0, **options):
    lab = open_lab(None, {"activation": "tanh", "dataset": "moons"} | options)
    parameters = np.random.default_rng(seed).normal(0, 0.6, lab.progress.parameters.shape)
    return lab, parameters, Space(lab.config.architecture, parameters, lab.plane, live=True)


def forward(lab, parameters):
    """Every stage of a plain tanh network, with a row for each training point, and then the logits."""
    stages = [lab.data.rows[lab.data.train, :-1]]
    for layer in lab.config.architecture.unpack(parameters):
        z = stages[-1] @ layer.weights.T + layer.bias
        stages += [z, np.tanh(z)]
    return stages[:-2], stages[-2]


def sentence(space, stage):
    return describe_space(space, Camera().shoot(space, stage), stage)


def test_two_units_are_drawn_exactly_and_more_by_a_true_projection():
    lab, parameters, space = random_space(hidden=(2, 3, 7))
    camera = Camera()
    for stage, values in enumerate(forward(lab, parameters)[0]):
        shot = camera.shoot(space, stage, turn=25, tilt=-40)
        assert shot.directions.T @ shot.directions == pytest.approx(np.eye(2))
        assert pytest.approx(values if stage <= 2 else values @ shot.directions) == shot.xy[:, : space.points].T
        assert shot.variance_shown == pytest.approx((values @ shot.directions).var(0).sum() / values.var(0).sum())
    variances = np.linalg.svd((z := forward(lab, parameters)[0][5]) - z.mean(0))[1] ** 2
    assert camera.shoot(space, 5).variance_shown == pytest.approx(variances[:2].sum() / variances.sum())
    assert axis_names(space, camera.shoot(space, 2)) == ("a₁ in layer 1", "a₂ in layer 1")


@pytest.mark.parametrize("hidden", [(), (1,), (2,), (3,), (5, 9)])
@pytest.mark.parametrize(
    "options", [{}, {"output": "linear"}, {"output": "softmax"}, {"dataset": "three_blobs"}, {"dataset": "overlap"}]
)
def test_each_point_lies_in_the_area_of_the_answer_that_it_gets(hidden, options):
    lab, parameters, space = random_space(3, hidden=hidden, **options)
    logits = forward(lab, parameters)[1]
    if logits.shape[1] > 1 and options != {"dataset": "overlap"}:
        answers = logits.argmax(axis=1)
    else:
        answers = (logits[:, 0] > (0.5 if options == {"output": "linear"} else 0)).astype(int)
    shot = Camera().shoot(space, 24)
    areas = answer_areas(shot.scores, BOX)
    for point, answer in zip(shot.xy.T, answers, strict=False):
        edges, offsets = np.roll(areas[answer], -1, axis=0) - areas[answer], point - areas[answer]
        assert len(edges) and (edges[:, 0] * offsets[:, 1] - edges[:, 1] * offsets[:, 0] > -1e-9).all()
    for ends in cuts(areas, BOX):
        best = np.sort(shot.scores @ [*ends.mean(axis=0), 1])
        assert best[-1] == pytest.approx(best[-2], abs=1e-9)
    assert f"{100 * np.mean(answers == lab.plane.targets[lab.data.train]):.1f}" in sentence(space, 24)


def test_no_cut_is_drawn_where_two_dimensions_cannot_hold_it():
    points = np.random.default_rng(1).normal(size=(80, 5))
    *_, space = random_space(dataset=None, data=points, y=np.array(list("abcd") * 20), hidden=(6,))
    assert Camera().shoot(space, 2).scores is None
    assert "other inputs at their mean" in sentence(space, 0)


def test_a_turned_cut_lies_in_the_plane_of_the_decision():
    lab, parameters, space = random_space(hidden=(3,))
    last = lab.config.architecture.unpack(parameters)[-1]
    last.bias[:] = -last.weights @ space.stages[2].mean(axis=1)
    space = Space(lab.config.architecture, parameters, lab.plane, live=True)
    shot = Camera().shoot(space, 2, turn=40, tilt=15)
    assert shot.scores is None and len(shot.cut) >= 3
    low, high = space.stages[2].min(axis=1), space.stages[2].max(axis=1)
    for corner in shot.cut:
        a = np.linalg.solve(np.vstack([shot.directions.T, last.weights]), [*corner, -last.bias[0]])
        assert (np.isclose(a, low) | np.isclose(a, high)).sum() == 2


def test_a_regression_has_lines_of_equal_prediction():
    lab, parameters, space = random_space(dataset="wave", hidden=(2,))
    last = lab.config.architecture.unpack(parameters)[-1]
    levels = level_lines(space, Camera().shoot(space, 2).scores[0], BOX)
    assert len(levels) >= 3
    for level, ends in levels.items():
        assert ends @ last.weights[0] + last.bias[0] == pytest.approx([level, level], abs=1e-9)
    targets = lab.data.targets[lab.data.train]
    errors = forward(lab, parameters)[1][:, 0] - targets
    assert space.score.r_squared == pytest.approx(1 - (errors**2).sum() / ((targets - targets.mean()) ** 2).sum())


@pytest.mark.parametrize(
    ("options", "straight"),
    [
        ({}, [0, 1]),
        ({"activation": "linear"}, [0, 1, 2, 3, 4]),
        ({"activation": "linear", "skip": True}, [0, 1, 2, 3, 4]),
        ({"activation": "linear", "gated": True}, [0, 1]),
        ({"activation": "linear", "norm": "layer"}, [0]),
        ({"activation": "linear", "features": ("x1", "x2", "x1_squared")}, []),
        ({"activation": "step"}, [0, 1]),
    ],
)
def test_lines_are_called_straight_only_where_they_are(options, straight):
    *_, space = random_space(hidden=(4, 4), **options)
    assert [stage for stage in range(5) if "every grid line is straight" in sentence(space, stage)] == straight


def test_relu_bends_the_grid_lines_along_which_a_unit_switches():
    lab, parameters, space = random_space(5, activation="relu", hidden=(4,))
    first, places = lab.config.architecture.unpack(parameters)[0], np.linspace(-6, 6, 13)
    ends = np.array([[(-6, at), (6, at)] for at in places] + [[(at, -6), (at, 6)] for at in places])
    a = np.maximum(
        (ends[:, :1] + np.linspace(0, 1, 500)[:, None] * np.diff(ends, axis=1)) @ first.weights.T + first.bias, 0
    )
    assert space.bent(2) == sum(np.linalg.matrix_rank(line - line[0], tol=1e-8) > 1 for line in a) > 0


def on_screen(shot):
    scale = np.array([[shot.stretch], [1]])
    return (shot.xy - shot.bounds.mean(axis=1, keepdims=True)) * scale / (np.diff(shot.bounds) * scale).max()


def test_the_glide_is_continuous_through_every_change_of_dimension():
    *_, space = random_space(hidden=(3, 1, 2, 8))
    camera = Camera()
    pictures = np.array([on_screen(camera.shoot(space, step / 50, 20, 10)) for step in range(401)])
    assert np.abs(np.diff(pictures, axis=0)).max() < 0.08


def test_the_picture_does_not_flip_while_the_weights_move():
    lab, start, _ = random_space(hidden=(8, 8))
    end, camera, pictures = random_space(1, hidden=(8, 8))[1], Camera(), []
    for share in np.linspace(0, 1, 300):
        space = Space(lab.config.architecture, start + share * (end - start), lab.plane, live=True)
        pictures.append([camera.shoot(space, stage).directions for stage in (1, 2, 4)])
    assert np.einsum("fsuc,fsuc->fsc", pictures[1:], pictures[:-1]).min() > 0.95


def test_overflow_gives_no_picture():
    lab, parameters, _ = random_space(activation="relu", hidden=(4, 4))
    assert Camera().shoot(Space(lab.config.architecture, parameters * 1e200, lab.plane), 4) is None
