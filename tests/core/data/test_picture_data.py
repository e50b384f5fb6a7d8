"""Generated digits, finding pictures in a table, and drawings made to match them."""

import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.data.datasets import generate
from activation_lab.core.data.drawing import drawn_picture, style_of
from activation_lab.core.data.pictures import look_like_pictures
from activation_lab.files.sources import open_lab

DIGITS = generate("digits", 300, 0.0, 1)
SEVEN = (20, 10, 80, 10, 40, 90)


def test_digits_are_seeded_balanced_and_all_different():
    assert np.array_equal(DIGITS.points, generate("digits", 300, 0.0, 1).points)
    assert not np.array_equal(DIGITS.points, generate("digits", 300, 0.0, 2).points)
    assert np.bincount(DIGITS.targets.astype(int)).tolist() == [30] * 10
    assert len(np.unique(DIGITS.points, axis=0)) == 300
    assert (DIGITS.points.shape[1], DIGITS.points.min(), DIGITS.points.max()) == (144, 0, 1)


@pytest.mark.parametrize("inputs", [4, 9, 16, 64, 144])
def test_columns_that_only_number_a_square_are_not_pictures(inputs):
    random = np.random.default_rng(inputs)
    unrelated = random.normal(size=(200, inputs))
    for points in (unrelated, unrelated + 2 * random.normal(size=(200, 1)), unrelated.cumsum(axis=1), 0 * unrelated):
        assert not look_like_pictures(points)


def test_shuffled_pixels_are_not_pictures():
    assert look_like_pictures(DIGITS.points)
    assert not look_like_pictures(np.random.default_rng(0).permutation(DIGITS.points, axis=1))


@pytest.mark.parametrize("label_first", [True, False])
@pytest.mark.parametrize("header", [True, False])
def test_a_table_like_mnist_needs_no_options(tmp_path, label_first, header):
    pixels = np.pad(DIGITS.points.reshape(-1, 12, 12) * 255, ((0, 0), (1, 1), (1, 1))).reshape(300, -1).round()
    cells = np.insert(pixels, 0 if label_first else 196, DIGITS.targets, axis=1)
    names = ",".join(f"v{number}" for number in range(197)) if header else ""
    np.savetxt(tmp_path / "p.csv", cells, "%d", ",", header=names, comments="")
    lab = open_lab(tmp_path / "p.csv", {})
    assert (lab.picture_side, lab.data.classes) == (14, tuple("0123456789"))
    assert np.allclose(lab.data.rows[:, :-1].max(), 1)
    assert np.allclose(lab.data.rows[lab.data.train, :-1], pixels[lab.data.order[lab.data.train]] / 255)
    assert not open_lab(tmp_path / "p.csv", {"pictures": "no"}).picture_side


def test_a_drawing_is_the_same_at_any_size_and_place_and_takes_the_datas_shades():
    style = style_of(DIGITS)
    picture = drawn_picture(SEVEN, style)
    assert drawn_picture(tuple(each // 2 + 30 for each in SEVEN), style) == pytest.approx(picture, abs=0.03)
    assert picture.sum() == pytest.approx(DIGITS.points[DIGITS.targets == 7].sum(axis=1).mean(), rel=0.3)
    inverted = open_lab(255 - 255 * DIGITS.points, {"y": DIGITS.targets}).data.table
    assert drawn_picture(SEVEN, style_of(inverted)) == pytest.approx(255 - 255 * picture, abs=8)
    assert drawn_picture((5, 5, -1, 9, 9, 9, 9), style) is None
    with pytest.raises(al.InputError, match="an x and a y"):
        open_lab(None, {"drawing": (1, 2, 3)})


def test_a_wide_table_is_mapped_through_its_telling_inputs_and_never_a_constant_one():
    x = np.random.default_rng(0).uniform(-1, 1, (400, 7))
    x[:, 0] = 3
    ring = (np.hypot(x[:, 2], x[:, 5]) > 0.8).astype(int)
    assert open_lab(x, {"y": ring}).plane.inputs == (2, 5)
    assert open_lab(x, {"y": x[:, 6] + x[:, 3] ** 2}).plane.inputs == (3, 6)
    assert open_lab(x, {"y": ring, "map_inputs": (1, 2)}).plane.inputs == (0, 1)
    assert open_lab(x[:, [0, 0, 2]], {"y": ring}).plane.inputs == (2,)


def test_the_limits_hold_at_their_edge_and_a_huge_array_is_refused_uncopied(tmp_path):
    x, y = np.random.default_rng(0).normal(size=(66, 1025)), np.arange(66)
    run = al.train(x[:, 1:], y % 32, task="classes", epochs=1)
    run.save(tmp_path / "edge.actlab")
    assert open_lab(tmp_path / "edge.actlab", {}).config.architecture.sizes == (1024, 4, 32)
    for inputs, targets, message in [
        (x, y % 2, "limit of 1,024"),
        (x[:, :3], y % 33, "limit of 32"),
        (np.broadcast_to(np.uint8(1), (200_000, 1024)), np.zeros(200_000), "would not fit in 1 GB"),
    ]:
        with pytest.raises(al.InputError, match=message):
            al.train(inputs, targets, task="classes", epochs=1)
