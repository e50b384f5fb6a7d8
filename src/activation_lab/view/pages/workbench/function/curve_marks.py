"""What is drawn on the function plot and the derivative plot."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from activation_lab.core.activations.neuron import Neuron
from activation_lab.core.analysis.curves.curve_sampling import QUANTITY_NAMES, Quantity, Trace, quantity_of, trace
from activation_lab.core.analysis.network.inspection import histogram
from activation_lab.core.arrays import Floats
from activation_lab.core.text.neuron import centre_label, peak_label
from activation_lab.core.text.numbers import show, show_unrounded
from activation_lab.model.experiment import Experiment
from activation_lab.view.plots.axis import Range
from activation_lab.view.plots.canvas import DASH_DOT, DASHED, DOTTED, SOLID, Mark
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import (
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    TOP_LEFT,
    TOP_RIGHT,
    BandLabel,
    KeepClear,
    Label,
    Legend,
    Note,
)
from activation_lab.view.plots.marks import Band, Bars, Line, Rule
from activation_lab.view.theme import series_colour

# The first of the palette is the chosen curve's own, and the second blue is too near it to come early.
_OVERLAY_SERIES = (2, 4, 3, 1, 6, 7, 5)
_OVERLAY_DASHES = (SOLID, DASH_DOT, DOTTED, (8, 2))
_NEAR_CORNERS = ((1, 0.5), (-1, -0.5), (0, -1), (-1, 0.5), (1, -0.5))
_ABOVE_BARS = (TOP_RIGHT, TOP_LEFT, (1, 0.2), (-1, 0.2), (0, -1), (1, -0.4), (-1, -0.4))
_BARS_SHARE = 0.2
_ABOVE_FIRST = ((1, -1), (-1, -1), (0, -1), (1, 1), (-1, 1), (1, 0), (-1, 0))


@lru_cache(maxsize=2)
def _reference_line(neuron: Neuron, quantity: Quantity, x_range: Range, log: bool) -> Line:
    """The dashed curve holds still while a slider moves."""
    curve = trace(neuron, quantity, *x_range)
    return Line(curve.x, np.abs(curve.y) if log else curve.y, "muted", 1.0, (5, 4), name="w = 1, b = 0")


def overlay_colours(experiment: Experiment) -> dict[str, str]:
    return {
        key: series_colour(_OVERLAY_SERIES[index % len(_OVERLAY_SERIES)])
        for index, key in enumerate(experiment.overlays)
    }


@dataclass(frozen=True, eq=False)
class CurveMarks:
    """One plot's worth of marks."""

    experiment: Experiment
    neuron: Neuron
    overlaid: Mapping[str, Neuron]
    """By the keys in `experiment.overlays`."""
    quantity: Quantity
    x_range: Range
    log: bool = False

    def marks(self, inputs: Floats | None, inputs_name: str) -> tuple[list[Mark], list[Mark]]:
        """The lines, and the words that go on top of them."""
        neuron, centre = self.neuron, self.neuron.centre
        zones = neuron.zones(*self.x_range)
        lines: list[Mark] = [Band(zone.low, zone.high) for zone in zones]
        words: list[Mark] = []
        if inputs is not None:
            edges, heights = histogram(inputs, *self.x_range)
            lines.append(Bars(edges[:-1], edges[1:], heights, opacity=0.25, share_of_plot=_BARS_SHARE))
            lines.append(KeepClear(edges, heights * _BARS_SHARE))
        if centre is not None:
            lines.append(Rule(x=centre, colour="accent", dash=DASHED))
        curves, dots = self._curves()
        lines += [*curves, *dots]
        if self.quantity == "a":
            words += [Legend(curves[::-1], (*Legend.corners, *_NEAR_CORNERS))] if len(curves) > 1 else []
            if centre is not None:
                height = float(neuron.activation(0.0))
                lines.append(Dots(centre, height, radius=6))
                words.append(Label(centre, height, centre_label(neuron, centre)))
            words += self._leak_labels()
            words += [BandLabel(zone.low, zone.high, "flat" if zone.flat else "saturated") for zone in zones]
            if inputs is not None:
                words.append(Note(f"bars: {inputs_name}", "accent", _ABOVE_BARS))
        else:
            words += self._slope_words()
            if self.log and (curves[-1].y == 0).any() and (not neuron.weight or any(zone.flat for zone in zones)):
                words.append(Note("a slope of 0 has no place on a log axis", corners=(BOTTOM_LEFT, BOTTOM_RIGHT)))
        return lines, words

    def _height(self, values: Floats) -> Floats:
        return np.abs(values) if self.log else values

    def _line(self, curve: Trace, colour: str, width: float, dash: tuple[float, ...], name: str) -> Line:
        return Line(curve.x, self._height(curve.y), colour, width, dash, name=name)

    def _overlays(self) -> list[tuple[int, str, Neuron]]:
        return [
            (index, colour, self.overlaid[key])
            for index, (key, colour) in enumerate(overlay_colours(self.experiment).items())
            if key != self.neuron.activation.name
        ]

    def _curves(self) -> tuple[list[Line], list[Mark]]:
        lines, dots = [], list[Mark]()
        if (plain := Neuron(self.neuron.activation)) != self.neuron:
            lines.append(_reference_line(plain, self.quantity, self.x_range, self.log))
        styled = [
            (neuron, colour, 1.8, _OVERLAY_DASHES[index % len(_OVERLAY_DASHES)], 3.5)
            for index, colour, neuron in self._overlays()[::-1]
        ]
        for neuron, colour, width, dash, radius in [*styled, (self.neuron, "accent", 2.8, SOLID, 4.5)]:
            curve = trace(neuron, self.quantity, *self.x_range)
            lines.append(self._line(curve, colour, width, dash, neuron.activation.label))
            for points, hollow in ((curve.open, True), (curve.closed, False)):
                if points:
                    x, y = np.array(points).T
                    dots.append(Dots(x, self._height(y), colour, radius, hollow))
        return lines, dots

    def _leak_labels(self) -> list[Mark]:
        """At α = 0.01 the left arm looks flat, so it is labelled with its slope."""
        labels: list[Mark] = []
        for _, colour, neuron in [(0, "accent", self.neuron), *self._overlays()]:
            if neuron.activation.definition.leaky and (x := self._middle_of(-math.inf, 0.0)) is not None:
                name = "α" if neuron.weight == 1 else "w·α"
                text = f"slope {name} = {show(float(neuron.slope(x)))}"
                labels.append(Label(x, float(neuron.a(x)), text, colour, ((0, -1), (0, 1), (-1, -1), (1, -1))))
        return labels

    def _middle_of(self, z_low: float, z_high: float) -> float | None:
        """The middle of the visible part of a stretch of z, as an x."""
        if self.neuron.centre is None:
            return None
        low, high = np.sort(self.neuron.x_at([z_low, z_high])).clip(*self.x_range)
        return float(low + high) / 2 if low < high else None

    def _slope_words(self) -> list[Mark]:
        neuron, properties = self.neuron, self.neuron.properties
        if not neuron.weight or properties.linear:
            value = float(quantity_of(neuron, self.quantity)(np.array(neuron.bias)))
            text = f"{QUANTITY_NAMES[self.quantity]} is {show(value)} everywhere"
            return [Note(text, "accent", (TOP_LEFT, TOP_RIGHT), 12)]
        if properties.peak[1] == 0:
            text = f"{QUANTITY_NAMES[self.quantity]} is 0 wherever there is a slope"
            return [Note(text, "accent", (TOP_LEFT, TOP_RIGHT), 12), *self._missing_slope()]
        return [*self._peak(), *self._missing_slope()]

    def _peak(self) -> list[Mark]:
        neuron, properties = self.neuron, self.neuron.properties
        (z, peak), plateau, approached = properties.peak, properties.plateau, properties.peak_approached_at
        if neuron.centre is None or not math.isfinite(peak):
            return []
        slope = neuron.steepest if self.quantity == "da/dx" else peak
        x, height = float(neuron.x_at(z)), abs(slope) if self.log else slope
        if plateau and (middle := self._middle_of(plateau.low, plateau.high)) is not None:
            x = middle
        elif approached is not None and math.isinf(approached):
            x = self.x_range[(approached > 0) == (neuron.weight > 0)]
        label = Label(x, height, peak_label(neuron, self.quantity == "da/dx"), sides=_ABOVE_FIRST)
        summit = not plateau and approached is None and z not in properties.breaks
        return [Dots(x, height, radius=5), label] if summit else [label]

    def _missing_slope(self) -> list[Mark]:
        """Points at the first kink or jump in view, and names the value that training uses there."""
        neuron, properties = self.neuron, self.neuron.properties
        for z in () if self.log else properties.without_slope:
            x = float(neuron.x_at(z))
            if self.x_range[0] <= x <= self.x_range[1]:
                used = float(quantity_of(neuron, self.quantity)(np.array(z)))
                if math.isfinite(used):
                    text = f"no slope here; {show(used)} is used"
                    return [Label(x, used, text, "muted", _ABOVE_FIRST, False, 11, gap=18, pointer=True)]
        return []

    def probe(self, x: float) -> list[Mark]:
        neuron = self.neuron
        z, a, slope = float(neuron.z(x)), float(neuron.a(x)), float(neuron.slope(x))
        height = float(self._height(quantity_of(neuron, self.quantity)(np.array(z))))
        marks: list[Mark] = []
        if self.quantity == "a":
            along = np.linspace(-1, 1, 65) * (self.x_range[1] - self.x_range[0]) / 7
            with np.errstate(all="ignore"):
                marks.append(Line(x + along, a + slope * along, "text", 1.4))
            digits = max(
                3, math.ceil(math.log10(max(map(abs, self.x_range)) / (self.x_range[1] - self.x_range[0]))) + 3
            )
            output = show_unrounded(a, digits) if abs(a) < 10 else show(a, digits)
            slope_text = f"slope = {show(slope, digits)}"
            if neuron.weight and z in neuron.properties.without_slope:
                slope_text = f"no slope; {show(slope, digits)} is used" if math.isfinite(slope) else "no slope"
            text = f"x = {show(x, digits)}   z = {show(z, digits)}   a = {output}   {slope_text}"
        else:
            text = f"{QUANTITY_NAMES[self.quantity]} = {show(float(quantity_of(neuron, self.quantity)(np.array(z))))}"
        return [
            *marks,
            Dots(x, height, "text", 4),
            Note(text, "text", (BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, *_NEAR_CORNERS), 12),
        ]
