"""Each neuron's z, its a and its share, beside their sum on the data."""

from functools import partial

import numpy as np

from activation_lab.controller.training.curve_fitting import CurveFitting
from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.analysis.network.grids import Plane
from activation_lab.core.analysis.network.hand_fitting import can_add_neuron
from activation_lab.core.analysis.network.pieces import Handles, Pieces, misfit, pieces_of, why_fixed
from activation_lab.core.arrays import Floats
from activation_lab.core.data.curves import USUAL_CURVE
from activation_lab.core.data.datasets import CURVE
from activation_lab.core.text.network import neuron_name
from activation_lab.core.text.pieces import MISFITS, WHY_FIXED, describe_lines, describe_losses, describe_pieces
from activation_lab.model.curve_fit import curve_plane, own_fit
from activation_lab.model.experiment import MOST_UNITS
from activation_lab.view.page import Controllers
from activation_lab.view.pages.network.views.base import NetworkView, Obstacle
from activation_lab.view.plots.axis import Range
from activation_lab.view.plots.canvas import DASHED, DASHES, Mark
from activation_lab.view.plots.data_points import MOST_POINTS, point_positions
from activation_lab.view.plots.dots import Dots, Still
from activation_lab.view.plots.labels import Label, Legend
from activation_lab.view.plots.marks import Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import series_colour
from activation_lab.view.widgets.basics import Button, as_control, column, row
from activation_lab.view.widgets.messages import ErrorLine

from .sum_plot import SumPlot
from .targets import Targets

# fmt: off
SET_UP = {
    "dataset": CURVE, "curve": USUAL_CURVE, "samples": 200, "noise": 0.0, "features": ("x1", "x2"), "scaling": "auto",
    "activation": "relu", "hidden": (4,), "layer_activations": (), "norm": "none", "skip": False, "gated": False,
    "output": "auto", "loss": "auto", "init": "auto", "spread_bends": True,
    "optimizer": "adam", "learning_rate": 0.01, "batch_size": 25, "l1": 0.0, "l2": 0.0,
}
# fmt: on
_REMEDIES: dict[str, tuple[str, dict[str, object]]] = {
    "output": ("Use a linear output", {"output": "auto", "loss": "auto"}),
    "no_layers": ("Add a layer of 4 neurons", {"hidden": (4,), "spread_bends": True}),
}
# The palette's near-black is left to the sum.
_SERIES = (0, 1, 2, 3, 4, 5, 7)
_SQUARE = 3


def _colour(unit: int) -> str:
    return series_colour(_SERIES[unit % len(_SERIES)])


def _steady_range(shown: Range, values: Floats) -> Range:
    """The range on show, for as long as the values fit it and fill a fair part of it."""
    usable = values[np.abs(values) < 1e100]
    low, high = float(usable.min(initial=0)), float(usable.max(initial=0))
    fits = shown[0] <= low and high <= shown[1] and high - low > 0.45 * (shown[1] - shown[0])
    return shown if fits else padded(low, high, 0.2)


class PiecesView(NetworkView):
    draws_map = True

    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self._fitting, self._problem = CurveFitting(self.store, controllers.trainer), ErrorLine()
        self.z = Plot("Each neuron’s z", "Each neuron’s weighted sum, before the function.")
        self.a = Plot("Through the function", "Each neuron’s output.")
        self.shares = Plot("Times its output weight", "What each neuron adds to the curve, in the target’s units.")
        self.sum = SumPlot()
        for plot, name in ((self.z, "z"), (self.a, "a"), (self.shares, "shares"), (self.sum, "sum")):
            plot.setObjectName(f"pieces-{name}-plot")
            as_control(plot, f"pieces_{name}")
        self._add = Button(
            "Add a neuron",
            "Its output weight starts at 0, so the curve stays as it is. Not with a norm, gates or skips.",
            lambda: self._problem.attempt(self._fitting.add_neuron),
        )
        self._add.setObjectName("add-neuron-button")
        as_control(self._add, "add_neuron")
        self._points, self._framed = Still([]), tuple[object, ...]()

        plots = row(column(self.z, self.a, self.shares, spacing=0), self.sum, spacing=2)
        plots.setStretch(0, 1)
        plots.setStretch(1, 2)
        body = column(row(Targets(self.store, self.sum, self._problem), self._add), self._problem, plots)
        body.setStretch(2, 1)
        self.set_body(body)
        self.sum.dragged.connect(self._fitting.drag)
        self.sum.let_go.connect(self._fitting.let_go)
        self.sum.chosen.connect(self._link)
        self.sum.current_changed.connect(self._point_at_handle)
        controllers.selected.pointed_changed.connect(self.subscription.check)

    def obstacle(self) -> Obstacle | None:
        lab = self.store.lab
        if reason := misfit(lab.config.architecture, lab.data):
            return Obstacle(MISFITS[reason], *_REMEDIES.get(reason, ("Fit a curve with 4 ReLUs", SET_UP)))
        return None

    def shown_part(self) -> object:
        return self.store.lab, self.store.metrics, self.controllers.selected.pointed, self.sum.current

    def redraw(self) -> str:
        lab, metrics = self.store.lab, self.store.metrics
        architecture, parameters, plane = lab.config.architecture, lab.progress.parameters, curve_plane(lab)
        pieces, stressed = pieces_of(architecture, parameters, plane), self._stressed_unit()
        units = pieces.drawn([] if stressed is None else [stressed]).tolist()
        self._frame(plane)
        names = [neuron_name(architecture, lab.data, len(architecture.hidden), unit) for unit in units]
        for plot, values in ((self.z, pieces.z), (self.a, pieces.a), (self.shares, pieces.shares)):
            plot.set_view(padded(*plane.ranges[0], 0.025), _steady_range(plot.y_range, values[units]))
            plot.show_marks(_neuron_marks(pieces, values, units, stressed))
            plot.remark, plot.describe = lab.description, partial(describe_lines, names, values[units])
        ghost, own_loss = own_fit(lab) or (None, None)
        self._show_sum(pieces, ghost, units, stressed)
        self._add.setEnabled(can_add_neuron(architecture) and architecture.hidden[-1] < MOST_UNITS)
        fixed = why_fixed(architecture, lab.data)
        if fixed:
            self.advice = WHY_FIXED[fixed]
        elif not lab.progress.epoch:
            self.advice = "Drag the handles to fit the points by hand."
        make_up = describe_pieces(pieces, architecture.activations_at(parameters)[-1], fixed)
        return f"{make_up} {describe_losses(metrics.train_loss if metrics else None, own_loss)}".strip()

    def _stressed_unit(self) -> int | None:
        """The one under the pointer, or else the linked one, if it is in the last hidden layer."""
        experiment, pointed = self.store.experiment, self.controllers.selected.pointed
        linked = (experiment.linked[0], experiment.linked[1] - 1) if experiment.linked else None
        own = [(len(experiment.hidden), unit) for unit in range(experiment.hidden[-1])]
        return next((neuron[1] for neuron in (pointed, linked) if neuron and neuron in own), None)

    def _frame(self, plane: Plane) -> None:
        lab = self.store.lab
        options, show_test, data = lab.config.architecture.options, lab.experiment.show_test, plane.data
        if self._framed == (key := (plane, show_test, options)):
            return
        self._framed, x_name = key, data.table.input_names[0]
        self.z.set_labels("", "1. z")
        self.a.set_labels("", "2. a" if options.gated or options.skip else "2. a = f(z)")
        self.shares.set_labels(x_name, "3. share")
        self.sum.set_labels(x_name, f"4. added up: {plane.target_name}")
        # The axes hold still under the brush.
        if not (self.sum.painting and self.store.in_gesture):
            heights = padded(float(plane.targets.min()), float(plane.targets.max()), 0.3)
            self.sum.set_view(padded(*plane.ranges[0], 0.025), heights)
        parts = [(data.train, False), (data.test, True)][: 1 + show_test]
        points = [(point_positions(plane, rows), hollow) for rows, hollow in parts]
        self._points = Still([Dots(x[:MOST_POINTS], y[:MOST_POINTS], "faint", 3, hollow) for (x, y), hollow in points])

    def _show_sum(self, pieces: Pieces, ghost: Pieces | None, units: list[int], stressed: int | None) -> None:
        lab, every = self.store.lab, pieces.handles
        kept = [place for place, key in enumerate(every.keys) if key < 0 or key in units]
        handles = self.sum.handles = Handles(tuple(every.keys[place] for place in kept), every.x[kept], every.y[kept])
        lines = [Line(pieces.x, pieces.total, "text", 2.4, name="network")]
        if ghost:
            lines.insert(0, Line(ghost.x, ghost.total, "muted", 1.6, DASHED, name="your fit"))
        marks: list[Mark] = [self._points, *lines]
        for key, x, y in zip(handles.keys, handles.x, handles.y, strict=True):
            growth = 2 if key in (self.sum.current, stressed) else 0
            if key < 0:
                marks.append(Dots(x, y, "muted", 4.5 + growth, shape=_SQUARE))
                continue
            marks.append(Dots(x, y, _colour(key), 6.5 + growth))
            if key == stressed:
                marks.append(Label(x, y, neuron_name(lab.config.architecture, lab.data, 1, key), "text", gap=12))
        self.sum.remark = lab.description
        self.sum.show_marks([*marks, Legend(lines[::-1] if ghost else [], most_rows=1)])

    def _point_at_handle(self) -> None:
        key = self.sum.current
        self.controllers.selected.point_at(None if key is None or key < 0 else (1, key))
        self.subscription.check()

    def _link(self, key: int) -> None:
        if key >= 0:
            self.store.edit({"linked": (1, key + 1)})


def _neuron_marks(pieces: Pieces, values: Floats, units: list[int], stressed: int | None) -> list[Mark]:
    """A line for each neuron, with a dot where its handle is. Once the colours run out, the dashes differ."""
    marks: list[Mark] = []
    bends = dict(zip(pieces.handles.keys, pieces.handles.x, strict=True))
    for unit in sorted(units, key=lambda each: each == stressed):
        # Qt draws a line of one pixel many times faster, which counts when there are many.
        usual = 1.8 if len(units) <= 5 else 1.0
        width, opacity = (usual, 1.0) if stressed is None else (2.6, 1.0) if unit == stressed else (1.0, 0.45)
        dash = DASHES[unit // len(_SERIES) % len(DASHES)]
        marks.append(Line(pieces.x, values[unit], _colour(unit), width, dash, opacity))
        if unit in bends:
            marks.append(Dots(bends[unit], np.interp(bends[unit], pieces.x, values[unit]), _colour(unit), 3.2))
    return marks
