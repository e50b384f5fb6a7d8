"""Pictures in place of the map, in the real window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

import activation_lab as al
from activation_lab.model.network_settings import NETWORK_VIEWS
from activation_lab.view.look import look
from activation_lab.view.plots.pictures.pad import pad_box


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("digits") / "digits.actlab"
    al.train(dataset="digits", samples=1500, hidden=(24,), activation="relu", epochs=8).save(path)
    return path


def test_mistakes_and_weights_are_the_networks_own(open_window, hands, trained):
    window = open_window(trained)
    lab, plot, ui = window.store.lab, window.page.training.map, hands(window)
    run, points, true = al.Run(lab), lab.data.points(lab.data.test), lab.data.targets[lab.data.test].astype(int)
    shares = run.probabilities(points)
    wrong = np.flatnonzero(shares.argmax(axis=1) != true)
    worst = wrong[shares[wrong, true[wrong]].argmin()]
    ui.click("pictures-mistakes-tab")
    shown = plot.pictures.mark
    assert shown.caption == f"{len(wrong)} of 750 test pictures wrong"
    assert shown.labels[0] == f"{true[worst]} read as {shares[worst].argmax()}"
    assert shown.pictures[0].ravel() == pytest.approx(points[worst])
    ui.click("pictures-weights-tab")
    weights = run.layers[0][0][3] * (np.ptp(lab.data.points(lab.data.train), axis=0) > 0)
    assert plot.pictures.mark.pictures[3].ravel() == pytest.approx(weights / np.abs(weights).max())


def test_a_seven_is_read_from_the_mouse_and_a_one_from_the_keys(qtbot, open_window, hands, trained):
    window = open_window(trained, picture_view="draw")
    plot = window.page.training.map
    box = pad_box(plot.stage.geometry(), look().theme)
    first, corner, last = (
        (box.topLeft() + QPointF(x, y) * box.width()).toPoint() for x, y in ((0.2, 0.1), (0.8, 0.1), (0.4, 0.9))
    )
    qtbot.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=first)
    for point in (corner, last):
        qtbot.mouseMove(plot.viewport(), point)
    qtbot.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=last)
    assert window.page.readings()["drawn_class"] == 7
    assert plot.sentence().startswith("Read as 7")
    hands(window).click("clear-drawing-button")
    assert "drawn_class" not in window.page.readings()
    for _ in range(6):
        qtbot.keyClick(plot, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert window.page.readings()["drawn_class"] == 1
    assert window.store.lab.progress.epoch == 8


def test_a_larger_set_up_is_offered_and_the_map_comes_back(open_window, hands):
    window = open_window(dataset="digits")
    ui, store = hands(window), window.store
    assert (store.experiment.samples, store.experiment.hidden) == (500, (4,))
    ui.click("suit-pictures-button")
    store.preparation.finish()
    assert (store.experiment.samples, store.experiment.hidden) == (4000, (32,))
    assert not ui["suit-pictures-button"].isVisible()
    store.edit({"dataset": "circle"})
    plot = window.page.training.map
    assert (plot.title, plot.axes, ui["pictures-draw-tab"].isVisible()) == ("Decision map", True, False)


@pytest.mark.parametrize("options", [{"hidden": ()}, {"hidden": (3, 3), "norm": "batch", "gated": True}])
def test_every_view_draws_pictures_or_says_that_it_cannot(open_window, options):
    window = open_window(dataset="digits", samples=40, drawing=(1, 1, 50, 90), **options)
    window.show_page("network")
    for view, pictures in zip(NETWORK_VIEWS, ["examples", "mistakes", "weights", "draw"] * 3, strict=False):
        window.store.edit({"network.view": view, "picture_view": pictures})
        window.grab()
        if view in ("kinks", "pieces", "space", "confusion"):
            assert bool(window.page.view.obstacle()) == (view in ("kinks", "pieces"))


def test_the_tabs_stand_apart_where_there_is_room(qtbot, open_window, hands):
    window = open_window(dataset="digits")
    window.page.choice.fill("map")
    qtbot.wait(1)
    first, second = (hands(window)[f"pictures-{key}-tab"].geometry() for key in ("examples", "mistakes"))
    assert second.left() - first.right() >= 12
