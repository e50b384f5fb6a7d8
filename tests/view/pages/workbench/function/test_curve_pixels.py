import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget
from scipy.special import expit

from activation_lab.core.text.numbers import read
from activation_lab.view.look import look
from activation_lab.view.plots.canvas import Canvas
from activation_lab.view.plots.labels import KeepClear, Label
from activation_lab.view.plots.marks import Line


class RecordingPainter(QPainter):
    """Notes the middle of each number that is written."""

    def __init__(self, device):
        super().__init__(device)
        self.numbers = []

    def drawText(self, place, *rest):
        if isinstance(place, QPointF) and rest[-1].lstrip("−").replace(".", "").isdigit():
            metrics = self.fontMetrics()
            middle = QPointF(metrics.horizontalAdvance(rest[-1]) / 2, -metrics.capHeight() / 2)
            self.numbers.append((read(rest[-1]), place + middle))
        super().drawText(place, *rest)


def labels(plot):
    return [mark for mark in plot.marks if isinstance(mark, Label)]


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("function-plot", lambda z: z * expit(z)),
        ("derivative-plot", lambda z: -0.7 * expit(z) * (1 + z * expit(-z))),
    ],
)
def test_the_curve_is_where_the_painted_tick_labels_say(open_window, name, truth):
    plot = open_window(activation="silu", weight=-0.7, bias=1.3).findChild(QWidget, name)
    image, theme = QImage(700, 400, QImage.Format.Format_RGB32), look().theme
    painter = RecordingPainter(image)
    plot.shown().paint_whole(painter, QRectF(image.rect()), theme)
    painter.end()
    bottom = max(at.y() for _, at in painter.numbers)
    across = np.polyfit(*np.transpose([(value, at.x()) for value, at in painter.numbers if at.y() == bottom]), 1)
    up = np.polyfit(*np.transpose([(value, at.y()) for value, at in painter.numbers if at.y() != bottom]), 1)
    for x in (-6.5, -3, 0.7, 3.3):
        column, row = int(np.polyval(across, x)), round(np.polyval(up, truth(1.3 - 0.7 * x)))
        assert theme.colour("accent").rgb() in [image.pixel(column, row + off) for off in (-2, -1, 0, 1)]


def test_the_tangent_stays_over_the_midpoint(open_window):
    plot = open_window(weight=2, bias=-3).findChild(QWidget, "function-plot")
    plot.hovered.emit((1.52, 0.5))
    (tangent,) = [mark for mark in plot.marks if isinstance(mark, Line) and mark.colour == "text"]
    np.testing.assert_allclose(tangent.y, 0.5 + 0.5 * (tangent.x - 1.5))


def test_relus_slope_fills_its_axis_and_the_missing_slope_is_pointed_at(open_window):
    plot = open_window(activation="relu", bias=-2).findChild(QWidget, "derivative-plot")
    assert 1 < plot.y_range[1] < 2
    assert [(each.x, each.y, each.text) for each in labels(plot) if each.pointer] == [
        (2, 0, "no slope here; 0 is used")
    ]
    assert plot.formula.startswith("da/dx = w")


@pytest.mark.parametrize("name", ["leaky_relu", "elu"])
def test_there_is_no_kink_at_alpha_1(open_window, name):
    window = open_window(activation=name, alpha=1)
    said = [
        each.text for plot in ("function-plot", "derivative-plot") for each in labels(window.findChild(QWidget, plot))
    ]
    assert said and not any("kink" in text or "no slope" in text for text in [*said, window.summary.text()])


def test_words_keep_off_the_bars(qapp):
    canvas = Canvas(QPainter(), QRectF(0, 0, 400, 200), (0, 4), (0, 1), look().theme)
    KeepClear(np.linspace(0, 4, 41), np.repeat([0, 0.2], 20)).draw(canvas)
    over_bars, clear = (QRectF(QPointF(left, 175), QPointF(left + 80, 190)) for left in (300, 20))
    assert canvas.place([over_bars, clear]) == clear


def test_words_that_must_cover_a_line_choose_the_thin_one(qapp):
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        canvas = Canvas(painter, QRectF(image.rect()), (0, 4), (0, 1), look().theme)
        for x, width in ((1.0, 2.0), (3.0, 1.0)):
            Line(np.full(2, x), np.array([0.0, 1.0]), width=width).draw(canvas)
        over_thick, over_thin = (QRectF(left, 90, 80, 20) for left in (60, 260))
        assert canvas.place([over_thick, over_thin]) == over_thin
