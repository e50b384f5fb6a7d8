import pytest

from activation_lab.view.plots.labels import Label
from activation_lab.view.plots.marks import Rule


@pytest.mark.parametrize("name", ["function-plot", "derivative-plot"])
def test_the_probe_snaps_to_each_kink_at_any_height(open_window, hands, name):
    plot = hands(open_window(activation="relu6", weight=3, bias=1))[name]
    pixel = (plot.x_range[1] - plot.x_range[0]) / plot.stage.width()
    for kink in (-1 / 3, 5 / 3):
        plot.hovered.emit((kink + 3 * pixel, plot.y_range[1]))
        assert plot.probe == kink
        plot.hovered.emit((kink + 9 * pixel, plot.y_range[1]))
        assert plot.probe == pytest.approx(kink + 9 * pixel, abs=2 * pixel)


def test_the_probe_s_line_passes_beneath_the_labels(window, hands):
    window.page.set_probe(1.5)
    marks = hands(window)["function-plot"].marks
    labels = [place for place, mark in enumerate(marks) if isinstance(mark, Label)]
    assert marks.index(Rule(x=1.5, colour="muted")) < min(labels)
