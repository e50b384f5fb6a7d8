"""What the units do, layer by layer: how their outputs are spread, and how many are dead or saturated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGridLayout, QWidget

from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.analysis.depth.stack import POINTS, Flow, distribution
from activation_lab.core.arrays import Floats
from activation_lab.core.text.functions import SATURATED_HELP
from activation_lab.core.text.numbers import show
from activation_lab.model.depth_settings import MOST_STACKS
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import TOP_LEFT, TOP_RIGHT, Legend, Note
from activation_lab.view.plots.marks import Picture
from activation_lab.view.plots.series import headed
from activation_lab.view.theme import Theme, series_colour
from activation_lab.view.widgets.basics import as_control, row

from .sizes import layer_lines, layer_plot, series_of

_BINS, _MOST_IN_A_ROW = 40, 4
_DEAD_HELP = f"Units whose slope is zero for every one of the {POINTS} inputs. A skip still passes round them."


def _tinted(fullness: Floats, colour: str, theme: Theme) -> QImage:
    # The square root keeps thin tails visible beside a spike such as ReLU's at 0.
    alpha = (np.sqrt(fullness.T[::-1]) * 255).astype(np.uint32)
    pixels = alpha << 24 | np.uint32(theme.colour(colour).rgb() & 0xFFFFFF)
    height, width = pixels.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_ARGB32).copy()


def _spread(name: str, low: float, high: float, fullness: Floats) -> str:
    edges, layers = np.linspace(low, high, _BINS + 1), np.flatnonzero(fullness.any(axis=1)).tolist()
    fullest = {layer + 1: int(fullness[layer].argmax()) for layer in layers[:1] + layers[-1:]}
    peaks = (f"At layer {n} it peaks from {show(edges[at])} to {show(edges[at + 1])}." for n, at in fullest.items())
    return " ".join([f"A histogram of {name}’s outputs for each layer.", *peaks])


class Distributions(QWidget):
    def __init__(self) -> None:
        super().__init__()
        tip = "Each column is one layer’s histogram: the stronger the colour, the more of its outputs have that value."
        self.plots = [layer_plot("Distribution of outputs", tip, "") for _ in range(MOST_STACKS)]
        as_control(self, "depth_distribution")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self._count = -1

    def show_flows(self, flows: Sequence[Flow], layers: int) -> None:
        self._arrange(len(flows))
        for index, plot, flow in zip(series_of(flows), self.plots, flows, strict=False):
            low, high, fullness = distribution(flow, _BINS)
            name = f"{flow.activation.label} + skip" if flow.options.skip else flow.activation.label
            plot.title = f"Outputs of {name}"
            plot.setAccessibleName(plot.title)
            plot.describe = partial(_spread, name, low, high, fullness)
            bottom, top = padded(low, high, 0.04)
            headroom = (top - bottom) * (0.16 if len(flows) <= _MOST_IN_A_ROW else 0.35)
            plot.set_view((0.5, layers + 0.5), (bottom, top + headroom))
            paint = partial(_tinted, fullness, series_colour(index))
            picture = Picture(paint, (0.5, layers + 0.5), (low, high), smooth=False)
            plot.show_marks([picture, Note(name[:24], "text", [TOP_LEFT], 12)])

    def _arrange(self, count: int) -> None:
        if count == self._count:
            return
        self._count, across = count, max(count, 1) if count <= _MOST_IN_A_ROW else (count + 1) // 2
        for index, plot in enumerate(self.plots):
            self._grid.removeWidget(plot)
            self._grid.addWidget(plot, *divmod(index, across))
            plot.set_labels("layer" if index >= count - across else "", "" if index % across else "output a")
            plot.setVisible(index < count)


class Units(QWidget):
    def __init__(self) -> None:
        super().__init__()
        share = "share (%)"
        self.plots = {
            "dead": layer_plot("Dead", _DEAD_HELP, share),
            "saturated": layer_plot("Saturated", SATURATED_HELP, share),
            "active": layer_plot("Active", "How often a unit’s z is above 0, which switches a ReLU on.", share),
        }
        self.setLayout(row(*(headed(plot, f"depth_{name}") for name, plot in self.plots.items()), spacing=12))

    def show_flows(self, flows: Sequence[Flow], layers: int) -> None:
        for name, plot in self.plots.items():
            lines = [replace(line, y=100 * line.y) for line in layer_lines(flows, name)]
            dots = [Dots(line.x[-1:], line.y[-1:], line.colour, 3) for line in lines]
            legend = [Legend(lines, [TOP_LEFT, TOP_RIGHT])] if name == "dead" and len(lines) <= _MOST_IN_A_ROW else []
            plot.set_view((0, 1.02 * layers), (-4, 104))
            plot.show_marks([*lines, *dots, *legend])
