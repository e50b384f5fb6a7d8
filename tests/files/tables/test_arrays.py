"""Arrays, data frames and several targets go through the same checks as a file."""

import json

import numpy as np
import pytest
from scipy.special import expit

import activation_lab as al
from activation_lab.files.tables.column_reader import ColumnReader

X = np.random.default_rng(5).normal(size=(40, 3)) * [1, 3, 0.2] + [0, 2, -1]
KINDS = np.where(X[:, 0] > 0.2, "oak", "ash")
TWO = np.column_stack([X[:, 0] - X[:, 1], X[:, 2] ** 2])
with np.errstate(over="ignore"):
    LONG = np.longdouble(1e300) * 1e300
COLOURS = ["red", "blue", "green", "red"] * 10
MAZUR = [([[0.15, 0.20], [0.25, 0.30]], 0.35), ([[0.40, 0.45], [0.50, 0.55]], 0.60)]


def written(path, **columns):
    lines = [",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))]
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(params=["dict", "pandas", "polars"])
def frame_of(request):
    return dict if request.param == "dict" else pytest.importorskip(request.param).DataFrame


@pytest.mark.parametrize("y", [KINDS, X[:, 0] > 0, (X[:, 1] > 2).astype(int), TWO[:, 0]])
def test_arrays_and_lists_train_as_the_same_file_does(tmp_path, y):
    path = written(tmp_path / "a.csv", x1=X[:, 0], x2=X[:, 1], x3=X[:, 2], y=y)
    expected = al.train(path, target="y", epochs=2).summary()
    assert al.train(X, y, epochs=2).summary() == expected
    assert al.train(X.tolist(), y[:, None].tolist(), epochs=2).summary() == expected


def test_rows_with_gaps_are_skipped_and_counted():
    rows, kinds = X.tolist(), KINDS.tolist()
    rows[2][1], rows[6][0], kinds[8] = np.nan, None, None
    run = al.train(rows, kinds, epochs=0)
    assert (run.rows, run.rows_skipped, run.classes) == (37, 3, ["ash", "oak"])
    assert "rows 3, 7, 9" in run.notes[0]
    assert al.train(np.ma.masked_greater(X[:, 0], 1), KINDS, epochs=0).rows_skipped == (X[:, 0] > 1).sum()


def test_numbers_never_become_text(monkeypatch):
    monkeypatch.delattr(ColumnReader, "add")
    run = al.train(X.astype(np.float32), np.arange(40) % 3, epochs=0)
    assert (run.lab.data.table.points == X.astype(np.float32)).all()


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        ((X, KINDS[:30]), {}, "X and y must have as many rows, but they have 40 and 30"),
        ((X,), {}, "Give the targets"),
        (([[1, 2], [3]], [0, 1]), {}, "not all the same length"),
        ((np.zeros((5, 2, 2)), KINDS[:5]), {}, r"shape \(5, 2, 2\)"),
        ((X, np.zeros((40, 0))), {}, "y has no columns"),
        (([10**400, *range(39)], KINDS), {}, "row 1, column x, is not a usable number"),
        (([], []), {}, "at least one column and one row"),
        ((X[:3], [0, 1, 0]), {}, "too few rows"),
        ((np.where(X[4, 1] == X, np.inf, X), KINDS), {}, "'inf' in row 5, column x2"),
        ((X, KINDS), {"target": "x1"}, "either y or"),
        (("a.csv", KINDS), {}, "y goes with an array"),
        ((X, TWO), {"task": "classes"}, "one target column"),
        ((X, TWO), {"task": "multi_label"}, "y1 cannot be a label"),
        ((X, np.ones((40, 40))), {}, "40 targets"),
    ],
)
def test_what_cannot_be_learnt_from_is_refused(arguments, options, words):
    with pytest.raises(al.InputError, match=words):
        al.train(*arguments, **options)


def test_a_frame_is_a_table_and_predicts_by_name(tmp_path, frame_of):
    columns = {"a": X[:, 0], "colour": COLOURS, "b": X[:, 1], "kind": KINDS.tolist()}
    options = {"target": "kind", "inputs": ["b", "colour"], "epochs": 2}
    run = al.train(data=frame_of(columns), **options)
    assert run.summary() == al.train(written(tmp_path / "a.csv", **columns), **options).summary()
    encoded = [[b, c == "blue", c == "green", c == "red"] for b, c in zip(X[:, 1], COLOURS, strict=True)]
    assert (run.probabilities(frame_of(columns)) == run.probabilities(encoded)).all()
    with pytest.raises(al.InputError, match="never 'pink'"):
        run.predict(frame_of({"b": [1.0], "colour": ["pink"]}))


def test_a_series_names_the_target_and_categories_are_classes():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": pandas.array([None, *range(39)], "Int64"), "grade": [1.5, 2.5] * 20})
    run = al.train(frame[["a"]], frame["grade"].astype("category"), epochs=0)
    assert (run.target, run.classes, run.rows_skipped) == ("grade", ["1.5", "2.5"], 1)


def test_several_targets_from_a_file_are_saved_and_opened(tmp_path, command):
    path = written(tmp_path / "a.csv", p=TWO[:, 0], a=X[:, 0], q=TWO[:, 1], up=X[:, 0] > 0, far=1 * (X[:, 1] > 2))
    status, out, _ = command("train", path, "--target", "q,p", "--epochs", 3, "--json", "--save", tmp_path / "a.actlab")
    run = al.train(tmp_path / "a.actlab", epochs=0)
    assert (status, run.targets, run.inputs) == (0, ["q", "p"], ["a", "up", "far"])
    assert run.test_loss == json.loads(out)["test_loss"]
    assert (run.lab.data.table.targets == TWO[:, ::-1]).all()
    labels = al.train(path, target=["up", "far"], epochs=0).lab.data.table
    assert labels.multi_label
    assert (labels.targets == (X[:, :2] > [0, 2])).all()


def test_each_layers_z_and_a():
    run = al.train(X, TWO, hidden=(3, 2), epochs=2)
    a = (X[:5] - run.input_mean) / run.input_scale
    for (weights, bias), (found_z, found_a) in zip(run.layers[:-1], run.activations(X[:5]), strict=True):
        a = expit(z := a @ weights.T + bias)
        assert (found_z, found_a) == (pytest.approx(z), pytest.approx(a))


def test_the_worked_examples_from_lists():
    run = al.train([[0.05, 0.1]], [[0.01, 0.99]], weights=MAZUR, output="sigmoid", learning_rate=0.5, epochs=1)
    assert round(run.history["train_loss"][0], 9) == 0.298371109
    assert [round(weights[0, 0], 9) for weights, _ in run.layers] == [0.149780716, 0.35891648]
    corners, weights = [[0, 0], [0, 1], [1, 0], [1, 1]], [([[1, 1], [1, 1]], [0, -1]), ([[1, -2]], 0)]
    run = al.train(corners, [0, 1, 1, 0], weights=weights, activation="relu", output="linear", epochs=0)
    assert (run.train_loss, run.activations(corners)[0][1].tolist()) == (0, [[0, 0], [1, 0], [1, 0], [2, 1]])


def test_a_name_that_is_not_valid_unicode_can_still_be_saved(tmp_path):
    al.train({"caf\udce9": X[:, 0], "b": X[:, 1]}, y=KINDS, epochs=0).save(tmp_path / "run.actlab")
    assert json.loads((tmp_path / "run.actlab").read_bytes())["table"]["input_names"] == [r"caf\udce9", "b"]


def test_a_formula_that_is_not_valid_unicode_can_still_be_saved(tmp_path):
    al.train(formula="lambda \udce9: 2*x", epochs=0).save(tmp_path / "run.actlab")
    assert json.loads((tmp_path / "run.actlab").read_bytes())["settings"]["formulas"] == ["lambda ?: 2*x"]


@pytest.mark.parametrize(("odd", "plain", "name"), [("\ud800", "a", r"\ud800"), (b"\xff", b"a", r"\xff")])
def test_a_class_that_is_not_valid_text_can_be_saved(tmp_path, odd, plain, name):
    al.train(X, [odd, plain] * 20, epochs=0).save(tmp_path / "a.actlab")
    assert set(al.train(tmp_path / "a.actlab", epochs=0).classes) == {name, "a"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [10**400, 1j, LONG], ids=["whole", "complex", "long"])
def test_a_number_that_no_input_can_hold_is_refused_without_a_warning(value):
    with pytest.raises(ValueError, match="x1"):
        al.train(np.vstack([X, [[value, 0, 0]]]), [*KINDS, "oak"], epochs=0)
    with pytest.raises(ValueError, match="points must be"):
        al.train(X, KINDS, epochs=0).predict(np.array([[value, 0, 0]]))


def test_a_weight_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match="Starting weights must be"):
        al.train(weights=[([[10**400, 1]], [0])])


@pytest.mark.filterwarnings("error")
def test_targets_too_large_for_32_bits_diverge_without_a_warning():
    assert al.train(X, TWO[:, 0] * 1e60, precision=32, scaling="raw", epochs=1).status == "diverged"
