import numpy as np
import pytest

import activation_lab as al
from activation_lab.core.analysis.network.hand_fitting import dragged
from activation_lab.core.analysis.network.pieces import LEFT_END, RIGHT_END, handles_of, pieces_of
from activation_lab.core.errors import InputError
from activation_lab.files.sources import open_lab
from activation_lab.model.curve_fit import curve_plane


def parts(**options):
    lab = open_lab(None, {"curve": "hills", "spread_bends": True, "samples": 60, **options})
    return lab.config.architecture, lab.progress.parameters, curve_plane(lab)


@pytest.mark.parametrize(
    "options",
    [{"hidden": (3, 5)}, {"norm": "layer"}, {"gated": True}, {"hidden": (3, 3), "skip": True}, {"curve": "40+x^3"}],
)
def test_the_shares_add_up_to_the_curve(options):
    pieces = pieces_of(*parts(activation="tanh", **options))
    np.testing.assert_allclose(pieces.offset + pieces.shares.sum(axis=0), pieces.total, atol=1e-9)


@pytest.mark.parametrize(
    "function",
    [{"activation": name} for name in ("relu", "leaky_relu", "sigmoid", "tanh", "gelu", "step", "linear")]
    + [{"formula": "abs(x - 1)"}, {"formula": "sin(x)"}],
)
def test_every_handle_follows_the_pointer(function):
    architecture, parameters, plane = parts(curve="3*x + 10", **function)
    random = np.random.default_rng(0)
    for key in handles_of(architecture, parameters, plane).keys:
        x, y = random.uniform(-5, 5), random.uniform(0, 20)
        after = handles_of(architecture, dragged(architecture, parameters, plane, key, x, y), plane)
        place = after.keys.index(key)
        assert after.y[place] == pytest.approx(y, abs=1e-3)
        assert key in (LEFT_END, RIGHT_END) or after.x[place] == pytest.approx(x)


def test_dragging_a_bend_leaves_the_other_handles_in_place():
    architecture, parameters, plane = parts(activation="relu", samples=200)
    before = handles_of(architecture, parameters, plane)
    after = handles_of(architecture, dragged(architecture, parameters, plane, 1, -2.0, 0.9), plane)
    np.testing.assert_allclose(np.delete([after.x, after.y], 2, 1), np.delete([before.x, before.y], 2, 1), atol=0.01)


def test_raising_a_step_changes_only_the_level_after_it():
    architecture, parameters, plane = parts(activation="step")
    handles, before = handles_of(architecture, parameters, plane), pieces_of(architecture, parameters, plane)
    after = pieces_of(
        architecture, dragged(architecture, parameters, plane, 1, handles.x[2], handles.y[2] + 0.25), plane
    )
    x = (handles.x[1:] + handles.x[:-1]) / 2
    rise = np.interp(x, after.x, after.total) - np.interp(x, before.x, before.total)
    np.testing.assert_allclose(rise, [0, 0, 0.5, 0, 0], atol=0.02)


def test_a_step_dragged_onto_another_keeps_the_shares_modest():
    architecture, parameters, plane = parts(activation="sigmoid")
    x = handles_of(architecture, parameters, plane).x[4] - 0.1
    after = pieces_of(architecture, dragged(architecture, parameters, plane, 2, x, 0.8), plane)
    assert np.abs(after.shares).max() < 4


def test_a_typed_target_gives_its_own_values():
    table = parts(curve="x^2 - 3*sin(x)")[2].data.table
    np.testing.assert_allclose(table.targets, table.points[:, 0] ** 2 - 3 * np.sin(table.points[:, 0]))


@pytest.mark.parametrize(("text", "cause"), [("sqrt(x)", "undefined"), ("a*x", "number"), ("hils", "hills"), ("", "x")])
def test_a_bad_target_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parts(curve=text)


def test_more_units_fit_the_valley_more_closely():
    settings = {"curve": "valley", "activation": "relu", "spread_bends": True, "samples": 200, "epochs": 400}
    settings |= {"optimizer": "adam", "learning_rate": 0.01, "batch_size": 25}
    losses = [al.train(hidden=[units], **settings).train_loss for units in (1, 2, 4, 8)]
    assert (np.divide(losses[:-1], losses[1:]) > 2).all()
