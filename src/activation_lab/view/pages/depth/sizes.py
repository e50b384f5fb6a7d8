"""The size of the signal going forward and of the gradient coming back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from activation_lab.core.analysis.depth.stack import Flow, Stack
from activation_lab.core.nn.initialisation import INITIALISATIONS, resolved_scheme
from activation_lab.core.text.depth import gradient_verb, signal_ending
from activation_lab.core.text.grammar import counted
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Label, Legend, Note
from activation_lab.view.plots.loss_plot import decade_range
from activation_lab.view.plots.marks import Line, Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import headed, series_line
from activation_lab.view.theme import function_series

_ALL_DECADES = 330
_MOST_LABELS = 4
_SHORT_NAME = 16
_GHOST_DECADES = 4
_CORNERS = (BOTTOM_LEFT, TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT)


def layer_plot(title: str, tooltip: str, y_label: str) -> Plot:
    plot = Plot(title, tooltip, "layer", y_label)
    plot.x_axis.whole = True
    return plot


def series_of(flows: Sequence[Flow]) -> list[int]:
    return function_series([flow.activation.name for flow in flows])


def layer_lines(flows: Sequence[Flow], quantity: str) -> list[Line]:
    return [
        series_line(
            index, np.arange(len(flow.signal), dtype=np.float64), getattr(flow, quantity), flow.activation.label
        )
        for index, flow in zip(series_of(flows), flows, strict=True)
    ]


def _ghost(line: Line) -> Line:
    return replace(line, width=1.6, opacity=0.35, name=f"{line.name}, plain")


def _decades(lines: Sequence[Line]) -> tuple[float, float]:
    return decade_range(np.concatenate([[0.2, 5.0], *(line.y for line in lines)]), _ALL_DECADES)


def _short(name: str) -> str:
    return name if len(name) <= _SHORT_NAME else name[:_SHORT_NAME] + "…"


def _ending(line: Line, end: int, words: str) -> list[Mark]:
    """A dot on the first or last point that can be drawn, with a few words."""
    drawn = np.flatnonzero(line.y > 0)
    if not len(drawn):
        return []
    x, y = float(line.x[drawn[end]]), float(line.y[drawn[end]])
    name = _short(line.name)
    sides = [(1, -1), (1, 1)] if end == 0 else [(-1, -1), (-1, 1), (1, 1)]
    return [Dots(x, y, line.colour, 4), *([Label(x, y, f"{name} {words}", "text", sides, pixels=11)] if words else [])]


class Sizes:
    def __init__(self) -> None:
        self.signal = layer_plot(
            "Signal, going forward →",
            "The root mean square of each layer’s outputs, for random inputs of size 1 at layer 0. A stack overflows "
            "when a value passes 3.4e38, the largest 32-bit number. The legend names each function’s initialisation.",
            "size of the outputs",
        )
        self.gradient = layer_plot(
            "← Gradient, coming back",
            "The root mean square of ∂loss/∂a at each layer, for a random gradient of size 1 at the last. Early layers "
            "learn only if it reaches them at a usable size.",
            "size of the gradient",
        )
        self.panels = {
            "signal": headed(self.signal, "depth_signal", fills=True),
            "gradient": headed(self.gradient, "depth_gradient", fills=True),
        }

    def show_flows(self, flows: Sequence[Flow], plain: Sequence[Flow], stack: Stack) -> None:
        signals, gradients = layer_lines(flows, "signal"), layer_lines(flows, "gradient")
        few = len(flows) <= _MOST_LABELS
        # Among several lines, a label could be taken for a neighbour's.
        alone = len(flows) == 1 and not plain
        stops = [
            mark
            for flow, line in zip(flows, signals, strict=True)
            for mark in _ending(line, -1, signal_ending(flow) if few else "")
        ]
        outcomes = [
            mark
            for flow, line in zip(flows, gradients, strict=True)
            for mark in _ending(line, 0, gradient_verb(flow) if alone else "")
        ]
        if few and not alone:
            verbs = zip(gradients, map(gradient_verb, flows), strict=True)
            outcomes.append(
                Legend([replace(line, name=f"{_short(line.name)} {verb}") for line, verb in verbs], _CORNERS)
            )
        if lost := sum(bool(flow.stopped_at) for flow in flows):
            outcomes.append(Note(f"no gradient from {counted(lost, 'stopped stack')}"))
        keys = [
            replace(line, name=f"{_short(line.name)} · {INITIALISATIONS[resolved_scheme(stack.init, flow.activation)]}")
            for flow, line in zip(flows, signals, strict=True)
        ]
        if plain:
            keys.append(replace(_ghost(signals[0]), colour="muted", name="faint: plain stack"))
        legend = Legend(keys, _CORNERS, most_rows=4)
        for plot, quantity, lines, words in (
            (self.signal, "signal", signals, [*stops, legend]),
            (self.gradient, "gradient", gradients, outcomes),
        ):
            ghosts = list(map(_ghost, layer_lines(plain, quantity)))
            (low, high), (lowest, highest) = _decades(lines), _decades([*lines, *ghosts])
            # A ghost may leave the plot, rather than flatten the lines that it is there to be compared with.
            low, high = max(lowest, low - _GHOST_DECADES), min(highest, high + _GHOST_DECADES)
            room = 0.04 * (high - low)
            plot.set_view((-0.01 * stack.layers, 1.01 * stack.layers), (low - room, high + room), log_y=True)
            plot.show_marks([Rule(y=1.0), *ghosts, *lines, *words])
