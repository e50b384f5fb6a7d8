import re

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QComboBox, QLabel, QWidget
from scipy.special import expit

import activation_lab as al
from activation_lab.core.data.datasets import DATASETS
from activation_lab.core.text.numbers import read
from activation_lab.view.look import look
from activation_lab.view.network.diagram_geometry import DiagramPart
from activation_lab.view.network.diagram_text import readout
from activation_lab.view.plots.marks import Bars, Line

LEFT = Qt.MouseButton.LeftButton


def named(window, name):
    return window.findChild(QWidget, name)


@pytest.fixture
def trained(open_window):
    def open_trained(epochs=30, **options):
        window = open_window(**options)
        window.store.change(lambda _: al.train(epochs=epochs, **options).lab, "train")
        return window

    return open_trained


def show_view(window, key):
    window.store.edit({"network.view": key})
    window.show_page("network")


def click_neuron(qtbot, window, column, unit):
    diagram = named(window, "network-diagram")
    qtbot.mouseClick(diagram, LEFT, pos=diagram.parts.tile_of(column, unit).center().toPoint())


def type_into(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def table_of(window, kind):
    show_view(window, "by_hand")
    table = named(window, "by-hand-table")
    table.parent().kind.buttons[kind].click()
    model = table.model()
    cells = [
        [model.index(row, column).data() for column in range(model.columnCount())] for row in range(model.rowCount())
    ]
    return {name: [read(cell) for cell in numbers if cell] for name, *numbers in cells}


def test_the_train_button_trains_and_pauses(qtbot, window):
    speed, epoch, plot = (
        window.findChild(QComboBox, "speed-choice"),
        window.findChild(QLabel, "epoch-label"),
        named(window, "boundary-plot"),
    )
    before = plot.grab().toImage()
    speed.setCurrentIndex(speed.count() - 1)
    qtbot.mouseClick(named(window, "train-button"), LEFT)
    qtbot.waitUntil(lambda: int(re.sub(r"\D", "", epoch.text())) >= 200, timeout=30_000)
    qtbot.mouseClick(named(window, "train-button"), LEFT)
    paused_at = epoch.text()
    qtbot.waitUntil(lambda: not window.trainer.worker.busy)
    assert epoch.text() == paused_at
    assert read(window.page.training.data_panel.metrics.metrics["accuracy"].value.text()[:-2]) >= 98
    image = plot.grab().toImage()
    assert image != before
    inside, outside = (image.pixelColor(plot.position_of(*point).toPoint()) for point in ((0, 0), (5.5, -5.5)))
    assert inside.blue() > inside.red()
    assert outside.red() > outside.blue()


def test_the_numbers_on_display_reproduce_the_output(trained):
    window = trained(hidden=(3, 2), activation="tanh")
    weights, neurons = table_of(window, "weights"), table_of(window, "neurons")
    given = named(window, "by-hand-table").parent().given.text()
    a = {name: read(value) for name, value in re.findall(r"(x.) = ([^,;]+)", given)}
    point = list(a.values())
    for name, (shown_z, shown_a, *_) in neurons.items():
        incoming = [(key.split(" → ")[0], row[0]) for key, row in weights.items() if key.endswith(f"→ {name}")]
        z = weights[f"bias of {name}"][0] + sum(weight * a[source] for source, weight in incoming)
        a[name] = expit(z) if name == "out" else np.tanh(z)
        assert (shown_z, shown_a) == pytest.approx((z, a[name]), abs=1e-4)
    assert al.Run(window.store.lab).probabilities(point)[0, 1] == pytest.approx(a["out"], abs=1e-4)
    assert weights["h1.2 → h2.1"][1] == pytest.approx(neurons["h2.1"][-1] * a["h1.2"], rel=1e-3)


def test_a_slider_edit_on_a_linked_neuron_changes_predictions_as_calculated(qtbot, trained):
    window = trained()
    (hidden, biases), (out, out_bias) = [(w.copy(), b.copy()) for w, b in al.Run(window.store.lab).layers]
    click_neuron(qtbot, window, 1, 2)
    length = np.linalg.norm(hidden[2])
    assert read(named(window, "weight-field").text()) == pytest.approx(length, rel=1e-3)
    assert any(isinstance(mark, Bars) for mark in named(window, "function-plot").marks)
    before = named(window, "boundary-plot").grab().toImage()

    for name, value in (("weight", 0), ("weight", -2), ("weight", 0), ("weight", 3), ("bias", -1.5)):
        named(window, f"{name}-slider").setValue(round(100 + 10 * value))
    hidden[2] *= 3 / length
    biases[2] = -1.5
    points = np.random.default_rng(0).uniform(-6, 6, (20, 2))
    expected = expit(expit(points @ hidden.T + biases) @ out.T + out_bias)[:, 0]
    np.testing.assert_allclose(al.Run(window.store.lab).probabilities(points)[:, 1], expected)
    assert named(window, "boundary-plot").grab().toImage() != before

    qtbot.mouseClick(named(window, "unlink-button"), LEFT)
    assert (named(window, "weight-field").text(), named(window, "bias-field").text()) == ("1", "0")


def test_linked_sliders_move_as_the_neuron_learns(qtbot, open_window):
    window = open_window(dataset="wave", linked=(1, 1))
    window.trainer.play(5)
    qtbot.waitUntil(lambda: not window.trainer.running, timeout=30_000)
    weights, biases = al.train(dataset="wave", epochs=5).layers[0]
    shown = [read(named(window, f"{name}-field").text()) for name in ("weight", "bias")]
    assert shown == pytest.approx([weights[0, 0], biases[0]], rel=1e-3)


def test_weights_and_biases_are_typed_on_the_diagram_and_in_the_table(qtbot, window):
    diagram = named(window, "network-diagram")
    left, right, sources, targets = diagram.parts.link_ends(2)
    on_link = QPointF((left + right) / 2, (sources[3] + targets[0]) / 2)
    for point, text in ((on_link, "2,5"), (diagram.parts.bias_box(diagram.parts.tile_of(2, 0)).center(), "-7")):
        qtbot.mouseClick(diagram, LEFT, pos=point.toPoint())
        type_into(qtbot, diagram.editor, text)
    weights, bias = al.Run(window.store.lab).layers[-1]
    assert (weights[0, 3], bias[0]) == (2.5, -7)
    assert "h1.4 → out = 2.5" in readout(window.store.lab, None, DiagramPart("link", 2, 0, 3))

    table_of(window, "weights")
    model = named(window, "by-hand-table").model()
    assert model.setData(model.index(1, 1), "0.25")
    assert not model.setData(model.index(1, 1), "inf")
    assert al.Run(window.store.lab).layers[0][0][0, 1] == 0.25


def test_layers_and_neurons_are_added_and_removed_on_the_diagram(qtbot, window):
    diagram = named(window, "network-diagram")
    qtbot.mouseClick(named(window, "add-layer-button"), LEFT)
    for part in (DiagramPart("more", 1), DiagramPart("fewer", 2), DiagramPart("fewer", 2)):
        qtbot.mouseClick(diagram, LEFT, pos=diagram.parts.buttons[part].center().toPoint())
    assert window.store.experiment.hidden == (5, 2)
    qtbot.mouseClick(diagram, LEFT, pos=diagram.parts.buttons[DiagramPart("count", 1)].center().toPoint())
    type_into(qtbot, diagram.editor, "0")
    assert window.store.experiment.hidden == (2,)
    qtbot.mouseClick(named(window, "remove-layer-button"), LEFT)
    assert window.store.experiment.hidden == ()


def test_every_unit_of_the_largest_network_can_be_reached_by_keyboard(qtbot, open_window):
    window = open_window(hidden=[64] * 12)
    diagram = named(window, "network-diagram")
    for key in [Qt.Key.Key_Right] * 11 + [Qt.Key.Key_Down] * 70 + [Qt.Key.Key_Return]:
        qtbot.keyClick(diagram, key)
    assert window.store.experiment.linked == (12, 64)
    assert diagram.rect().contains(diagram.parts.tile_of(12, 63).toRect())


def test_hovering_a_neuron_shows_it_on_the_map(qtbot, trained):
    window = trained()
    diagram = named(window, "network-diagram")
    qtbot.mouseMove(diagram, diagram.parts.tile_of(1, 1).center().toPoint())
    assert any(getattr(mark, "text", "").startswith("h1.2") for mark in named(window, "boundary-plot").marks)


def test_dead_units_are_counted_and_a_leak_revives_them(qtbot, trained):
    window = trained(activation="relu", hidden=(8, 8), learning_rate=10)
    dead, weights = window.page.training.data_panel.metrics.metrics["dead"].value, window.store.lab.progress.parameters
    assert not dead.text().startswith("0")
    qtbot.mouseClick(named(window, "leak-button"), LEFT)
    assert dead.text() == "0 of 16"
    assert window.store.lab.progress.parameters is weights


def test_the_units_shares_add_up_to_the_fit(trained):
    marks = named(trained(dataset="wave", activation="tanh"), "boundary-plot").marks
    *shares, fit = [mark.y for mark in marks if isinstance(mark, Line)]
    assert len(shares) == 4
    np.testing.assert_allclose(np.sum(shares, axis=0), fit - fit.mean(), atol=1e-12)


def test_the_gradient_plot_shows_them_vanish(open_window):
    window = open_window(hidden=[8] * 8)
    show_view(window, "gradients")
    heights = named(window, "gradient-plot").marks[0].heights
    assert len(heights) == 9
    assert heights[0] < heights[-1] / 1000


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize("hidden", [(), (8,) * 6])
def test_every_data_set_draws_in_every_tab_and_size(trained, dataset, hidden):
    window = trained(2, dataset=dataset, hidden=hidden, show_test=True, hard_map=bool(hidden))
    card = window.page.training
    assert card.map.grab().toImage().pixelColor(1, 1) == look().theme.colour("card")
    for view in ("gradients", "confusion"):
        show_view(window, view)
        window.page.grab()
    assert card.map.marks
    assert window.size().toTuple() == (1366, 768)


def test_the_settings_drawer_edits_and_refuses_beside_the_cause(qtbot, window):
    qtbot.mouseClick(named(window, "settings-button"), LEFT)
    type_into(qtbot, named(window, "hidden-field"), "8, 3")
    type_into(qtbot, named(window, "learning-rate-field"), "0,03")
    named(window, "features-x1-x2").click()
    for name, value in (("layer-2-choice", "relu"), ("output-choice", "linear"), ("loss-choice", "cross_entropy")):
        named(window, name).setCurrentIndex(named(window, name).findData(value))
    experiment = window.store.experiment
    assert (experiment.layer_keys, experiment.learning_rate, experiment.loss) == (("sigmoid", "relu"), 0.03, "auto")
    assert window.store.lab.config.architecture.sizes == (3, 8, 3, 1)
    assert any("needs a probability" in each.text() and each.isVisible() for each in window.findChildren(QLabel))


def test_a_linked_neurons_axis_says_when_its_input_is_standardised(open_window):
    plot = open_window(dataset="wave", linked=(1, 1)).page.curves.derivative_plot
    assert plot.x_axis.caption == "x: the standardised input"


def test_a_linked_neurons_axis_gives_a_columns_whole_name(open_window, tmp_path):
    (tmp_path / "one.csv").write_text("force x,y\n" + "".join(f"{n}.5,{n * n}.5\n" for n in range(20)))
    plot = open_window(tmp_path / "one.csv", linked=(1, 1)).page.curves.derivative_plot
    assert plot.x_axis.caption == "x: the input, standardised force x"


def written_on(diagram):
    """Every piece of text that the diagram paints."""
    svg, buffer = QSvgGenerator(), QBuffer()
    svg.setOutputDevice(buffer)
    with QPainter(svg) as painter:
        diagram.figure_part().paint(painter, QRectF(diagram.rect()), look().theme)
    return re.findall(r">([^<>]+)</text>", bytes(buffer.data()).decode())


def test_outputs_are_named_by_their_classes(open_window, hands):
    diagram = hands(open_window(dataset="digits", hidden=()))["network-diagram"]
    shown, words = len(diagram.parts.shown[-1]), written_on(diagram)
    assert [each for each in words if each.isdigit()] == list("0123456789")[:shown]
    assert f"{10 - shown} more ▸" in words and "144 inputs" in words


@pytest.mark.parametrize("units", [4, 9])
def test_every_dead_unit_is_crossed_or_counted_beneath_a_warning(qtbot, open_window, hands, units):
    window = open_window(activation="relu", learning_rate=10, hidden=(units,))
    window.resize(1280, 610)
    window.trainer.play(30, float("inf"))
    qtbot.waitUntil(lambda: not window.trainer.busy, timeout=20_000)
    diagram = hands(window)["network-diagram"]
    qtbot.wait(1)
    shown, dead = diagram.parts.shown[1], window.store.metrics.dead[0]
    unseen = int(sum(dead[shown.stop :]))
    assert len(shown) >= 4 and bool(unseen) == (units > 4)
    assert any(f"({unseen} dead out of view)" in each for each in written_on(diagram)) == bool(unseen)
