"""The decision map, with each neuron's line and the boundary drawn on it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QImage

from activation_lab.core.analysis.network.kinks import KinkMap, Place
from activation_lab.core.text.network import neuron_name
from activation_lab.model.lab import Lab
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.decision_map import LIVE_MILLISECONDS, STILL_MILLISECONDS, DecisionMap
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.geometry_marks import LineSegments, Patch, Stamped
from activation_lab.view.plots.labels import Label
from activation_lab.view.plots.marks import Picture
from activation_lab.view.theme import Theme, series_colour

_COLOURS = tuple(map(series_colour, (2, 4, 3, 0, 5, 7)))
_MANY_LINES = 24
_SHADE = {"light": 0x30000000, "dark": 0x70000000}
"""Translucent black."""


def line_colour(neuron: Place, drawn: Sequence[Place]) -> str:
    """One for each neuron while a single layer is drawn, and otherwise one for each layer."""
    one_layer = not drawn or drawn[0][0] == drawn[-1][0]
    return _COLOURS[(neuron[1] if one_layer else neuron[0] - 1) % len(_COLOURS)]


class KinkPlot(DecisionMap):
    def __init__(self) -> None:
        super().__init__()
        self._map_marks: Sequence[Mark] = ()

    def show_marks(self, marks: Sequence[Mark]) -> None:
        """The map's own marks wait until the lines are added."""
        self._map_marks = marks

    def show_kinks(self, lab: Lab, kinks: KinkMap, drawn: list[Place], lit: Place | None, live: bool) -> None:
        self.show_lab(lab, LIVE_MILLISECONDS / 3 if live else STILL_MILLISECONDS)
        self.title = "Kink lines"
        picture, points, *words = self._map_marks
        (left, right), (bottom, top) = kinks.plane.box
        veil = Patch(np.array([[left, bottom], [right, bottom], [right, top], [left, top]]), "card", 0.5)
        marks = [picture, points, veil]
        if kinks.finite:
            width, opacity = 1.7 if len(drawn) <= _MANY_LINES else 1.0, 0.6 if lit else 1.0
            marks += [LineSegments(kinks.line(each), line_colour(each, drawn), width, opacity) for each in drawn]
            marks.append(LineSegments(kinks.boundary, "text", 2.2))
            if len(drawn) == len(kinks.neurons()) <= _MANY_LINES:
                x, y = kinks.crossings.T
                marks.append(Stamped([Dots(x, y, "text", 2.8, hollow=True)]))
            if lit:
                marks += _lit_marks(lab, kinks, lit, line_colour(lit, drawn))
        super().show_marks([*marks, *words])


def _lit_marks(lab: Lab, kinks: KinkMap, neuron: Place, colour: str) -> list[Mark]:
    below, line = kinks.below(neuron), kinks.line(neuron)

    def shade(theme: Theme) -> QImage:
        pixels = np.where(below, _SHADE[theme.name], 0).astype(np.uint32)
        return QImage(pixels.tobytes(), len(pixels), len(pixels), QImage.Format.Format_ARGB32).copy()

    marks: list[Mark] = [Picture(shade, *kinks.plane.box), LineSegments(line, colour, 3.6)]
    if len(line):
        name = neuron_name(lab.config.architecture, lab.data, *neuron)
        x, y = line[len(line) // 2].mean(axis=0)
        marks.append(Label(x, y, name, "text"))
    return marks
