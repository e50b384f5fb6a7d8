"""The size of the gradient that reaches each layer, as bars."""

import numpy as np

from activation_lab.core.analysis.training.metrics import Metrics
from activation_lab.core.text.numbers import show
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.labels import Label
from activation_lab.view.plots.loss_plot import decade_range
from activation_lab.view.plots.marks import Bars
from activation_lab.view.plots.plot import Plot

_MOST_LABELLED_BARS = 7


class GradientPlot(Plot):
    def __init__(self) -> None:
        tooltip = "For each layer, the root mean square of its weights’ gradient over the training points."
        super().__init__("Gradient size by layer", tooltip, "layer", "gradient")

    def show_metrics(self, metrics: Metrics | None) -> None:
        if metrics is None:
            self.show_marks([])
            return
        sizes = np.array(metrics.gradient_sizes, dtype=np.float64)
        places = np.arange(1.0, len(sizes) + 1)
        low, high = decade_range(sizes, 300)
        # An even number of decades, with room to spare, keeps the axis from jumping as the sizes flicker.
        low, high = min(2 * np.floor(low / 2), -4.0), min(max(2 * np.ceil(high / 2), 0.0) + 1, 308)
        self.set_ticks(self.x_axis, {place: f"{place:.0f}" for place in places[:-1]} | {places[-1]: "out"})
        self.set_view((0.4, len(sizes) + 0.6), (low, high), log_y=True)
        marks: list[Mark] = [Bars(places - 0.3, places + 0.3, sizes)]
        for place, size in zip(places, metrics.gradient_sizes, strict=True):
            if not size or len(sizes) <= _MOST_LABELLED_BARS:
                text = "none" if size is None else show(size, 2 if len(sizes) < 5 else 1)
                marks.append(Label(place, size or 10.0**low, text, "text", [(0, -1)], False, 11, gap=1))
        self.show_marks(marks)
