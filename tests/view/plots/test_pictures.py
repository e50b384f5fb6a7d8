"""Each picture of the network ties a known value to its place or its colour, on data with no symmetry."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

import activation_lab as al
from activation_lab.controller.selected_neuron import SelectedNeuron
from activation_lab.controller.store import Store
from activation_lab.view.look import look
from activation_lab.view.network.confusion_plot import ConfusionPlot
from activation_lab.view.network.diagram import Diagram
from activation_lab.view.plots.decision_map import DecisionMap
from activation_lab.view.plots.loss_plot import LossPlot
from activation_lab.view.theme import NEGATIVE, POSITIVE, series_colour
from activation_lab.view.widgets.messages import ErrorLine


def nearest_role(colour, roles):
    """Of the theme's colours, the one whose hue is nearest."""
    assert colour.hsvSaturationF() > 0.05
    return min(roles, key=lambda role: abs((look().theme.colour(role).hueF() - colour.hueF() + 0.5) % 1 - 0.5))


@pytest.fixture
def shown(qtbot):
    host = QWidget()
    qtbot.addWidget(host)
    host.resize(500, 400)

    def show(widget):
        QVBoxLayout(host).addWidget(widget)
        host.show()
        return widget

    return show


def colour_at(plot, x, y):
    return plot.grab().toImage().pixelColor(plot.position_of(x, y).toPoint())


def with_weights(parameters, **options):
    return al.train(epochs=0, **options).lab.with_parameters(np.array(parameters, float))


def test_the_map_puts_each_class_where_the_weights_say(shown):
    plot = shown(DecisionMap())
    plot.show_lab(with_weights([1, 3, -9], hidden=(), samples=10))
    classes = [series_colour(0), series_colour(1)]
    for x, y in [(5.6, 3.5), (-3, 5.6), (5.6, -3.5), (3.5, -5.6), (-5.6, 3)]:
        assert nearest_role(colour_at(plot, x, y), classes) == classes[x + 3 * y - 9 > 0]


@pytest.mark.parametrize(
    ("dataset", "title"), [("circle", "Decision map"), ("wave", "Fitted curve"), ("plane", "Predicted surface")]
)
def test_an_export_shows_the_network_under_its_true_title_even_with_a_neuron_pointed_at(shown, dataset, title):
    def exported(neuron):
        plot.show_lab(lab, neuron=neuron)
        image = QImage(300, 300, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            plot.figure_part().paint(painter, QRectF(image.rect()), look().theme)
        return image

    plot, lab = shown(DecisionMap()), al.train(dataset=dataset, epochs=3).lab
    assert exported((1, 0)) == exported(None)
    assert plot.figure_part().title == title


def test_each_loss_line_shows_the_loss_that_it_is_named_for(shown):
    run = al.train(activation="relu", hidden=(16,), noise=0.5, train_share=0.04, epochs=50)
    plot = shown(LossPlot())
    plot.show_progress(run.lab, run.metrics)
    ends = {mark.name: mark.y[-1] for mark in plot.marks if getattr(mark, "name", "")}
    assert run.test_loss > 1.2 * run.train_loss
    assert ends == pytest.approx({"train": run.train_loss, "test": run.test_loss})


def test_the_confusion_matrix_has_true_classes_down_and_chosen_ones_across(shown):
    always_c = al.Run(with_weights([0, 0, 0, 0, 0, 0, 0, 0, 1], dataset="three_blobs", hidden=()))
    plot = shown(ConfusionPlot())
    plot.show_metrics(("A", "B", "C"), always_c.metrics)
    across, up = ({name: at for at, name in axis.names.items()} for axis in (plot.x_axis, plot.y_axis))
    for true in "ABC":
        for chosen in "ABC":
            empty = colour_at(plot, across[chosen] + 0.3, up[true] + 0.3) == look().theme.colour("band")
            assert empty == (chosen != "C")


def test_a_positive_link_is_orange_and_a_negative_one_blue(shown):
    store, error = Store(with_weights([9, -9, 0], hidden=())), ErrorLine()
    diagram = shown(Diagram(store, SelectedNeuron(store), error))
    left, _, sources, _ = diagram.parts.link_ends(1)
    image = diagram.grab().toImage()
    colours = [image.pixelColor(QPoint(int(left) + 3, int(y))) for y in sources]
    assert [nearest_role(colour, (POSITIVE, NEGATIVE)) for colour in colours] == [POSITIVE, NEGATIVE]
    assert look().theme.colour(POSITIVE).red() > look().theme.colour(NEGATIVE).red()
