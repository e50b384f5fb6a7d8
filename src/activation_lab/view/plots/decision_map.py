"""What a network makes of its inputs: a map over two of them, or a fitted curve over one, with the points.

Where the inputs are pixels, it shows pictures instead.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from msgspec.structs import replace as replace_setting
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.analysis.network.grids import Plane, affordable_side, refined, unit_shares
from activation_lab.core.analysis.network.inspection import signals
from activation_lab.core.arrays import Floats
from activation_lab.core.data.task import Task
from activation_lab.core.nn.chunking import ChunkedNetwork
from activation_lab.core.nn.losses import Output
from activation_lab.core.text.decision_map import class_shares, prediction_span
from activation_lab.core.text.network import full_name
from activation_lab.core.text.numbers import show
from activation_lab.model.lab import Lab
from activation_lab.view.look import look
from activation_lab.view.plots.pictures.gallery import Gallery
from activation_lab.view.plots.pictures.views import HELP, TITLES, PictureView, examples, mistakes, pad, weights
from activation_lab.view.theme import NEGATIVE, POSITIVE, series_colour
from activation_lab.view.widgets.basics import explain

from .canvas import DASHES, Mark
from .data_points import MOST_POINTS, class_keys, point_marks, point_positions, target_span
from .dots import Dots, Still
from .heatmap import class_image, signed_image, within_one
from .labels import BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT, Legend, Note
from .marks import Line, Picture
from .plot import Plot
from .scene import FigurePart

LIVE_MILLISECONDS, STILL_MILLISECONDS = 1.5, 20.0
_CURVE_POINTS = 240
_NAME, _HELP = "Decision map", "What the network predicts everywhere, under the points it learns from."


class DecisionMap(Plot):
    clicked = Signal(object)
    """The (x, y) of a click."""
    row_clicked = Signal(int)
    """The training row that was clicked, or is nearest to a click."""

    def __init__(self, compact: bool = False) -> None:
        """A `compact` map has no axes and no words, for showing several side by side."""
        super().__init__(_NAME, _HELP)
        self.plane: Plane | None = None
        self._compact, self._points_key = compact, tuple[object, ...]()
        self._points, self._drawn = Still([]), tuple[object, ...]()
        self.axes = not compact
        self._lab: Lab | None = None
        self._neuron: tuple[int, int] | None = None
        self.pictures: PictureView | None = None
        self.for_picking = False
        """Set where it is only there to pick a training row from, so that pictures are always examples of those."""
        self._view = ""
        self._picked_row: int | None = None
        self._live_drawing: tuple[int, ...] | None = None
        self._pen: tuple[int, int] | None = None

    def show_lab(
        self,
        lab: Lab,
        milliseconds: float = STILL_MILLISECONDS,
        neuron: tuple[int, int] | None = None,
        picked_row: int | None = None,
    ) -> None:
        """`milliseconds` is the time to spend on detail. `neuron`, a column and an index, shows that unit instead."""
        if lab.picture_side:
            self._lab, self._neuron, self._picked_row = lab, neuron, picked_row
            self._show_pictures(lab)
            return
        self._set_view_of_pictures("")
        plane = self.plane = lab.plane
        switches = lab.experiment.show_test, lab.experiment.hard_map
        wanted = (plane, lab.progress, lab.config, switches, milliseconds, neuron, picked_row)
        if wanted == self._drawn:
            return
        self._drawn, self._lab, self._neuron = wanted, lab, neuron
        if not self._compact:
            self.remark = lab.description
        if self._points_key != (key := (plane, lab.experiment.show_test)):
            self._points_key = key
            self.key = _key_above(plane, lab.experiment.show_test)
            self._frame(plane)
            self._points = Still(point_marks(plane, lab.experiment.show_test, small=self._compact))
        self.describe = None
        with np.errstate(all="ignore"):
            if len(plane.inputs) == 1:
                marks, words = self._fit(lab, plane, neuron)
            else:
                marks, words = self._map(lab, plane, milliseconds, neuron)
        if picked_row is not None:
            x, y = point_positions(plane, slice(picked_row, picked_row + 1))
            marks += [Dots(x, y, "text", 7, hollow=True), Dots(x, y, "text", 3)]
        if plane.data.train_count > MOST_POINTS:
            words.append(
                Note(
                    f"{MOST_POINTS:,} of {plane.data.train_count:,} points",
                    corners=[BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT],
                )
            )
        self.show_marks(marks if self._compact else [*marks, *words])

    @property
    def shows_pad(self) -> bool:
        return self._view == "draw"

    def show_pen(self, drawing: tuple[int, ...] | None, pen: tuple[int, int] | None) -> None:
        """A drawing that is under way, in place of the lab's, and where the keyboard's pen is."""
        self._live_drawing, self._pen = drawing, pen
        if self._lab and self.shows_pad:
            self._show_pictures(self._lab)

    def _show_pictures(self, lab: Lab) -> None:
        self._set_view_of_pictures("examples" if self.for_picking else lab.experiment.picture_view)
        if self._live_drawing is not None:
            lab = replace(lab, experiment=replace_setting(lab.experiment, drawing=self._live_drawing))
        if self._view == "examples":
            shown = examples(lab, self.for_picking or self._picked_row is not None, self._picked_row)
        elif self._view == "weights":
            shown = weights(lab, self._neuron)
        else:
            shown = pad(lab, self._pen) if self.shows_pad else mistakes(lab)
        self.pictures = shown
        if not self._compact:
            self.remark = lab.description
        self.describe = lambda: shown.sentence
        self.show_marks([shown.mark])

    def _set_view_of_pictures(self, view: str) -> None:
        """With "", go back to a map."""
        if view == self._view:
            return
        self._view, self.plane, self.pictures, self._points_key, self._drawn = view, None, None, (), ()
        self.axes, self.grid, self.square, self.key = not (view or self._compact), False, False, None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.shows_pad else Qt.FocusPolicy.NoFocus)
        if not self._compact:
            self.title = TITLES.get(view, _NAME)
            explain(self, self.title, HELP.get(view, _HELP))
        self.fit_axes()

    def figure_part(self) -> FigurePart:
        """The network's map, even while the pointer has put one neuron's in its place."""
        if self._lab is None or self._neuron is None:
            return super().figure_part()
        neuron = self._neuron
        self.show_lab(self._lab)
        part = super().figure_part()
        self.show_lab(self._lab, neuron=neuron)
        return part

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = self.data_at(event.position())
        self.clicked.emit(point)
        if self.plane:
            self.row_clicked.emit(self.plane.nearest_training_row(*point))
        elif self.pictures and isinstance(gallery := self.pictures.mark, Gallery):
            boxes = gallery.boxes(self.stage.geometry(), look().theme)
            for box, row in zip(boxes, self.pictures.training_rows, strict=False):
                if box.contains(event.position()):
                    self.row_clicked.emit(row)

    def _frame(self, plane: Plane) -> None:
        table = plane.data.table
        names = [table.input_names[index] for index in plane.inputs]
        self.title = _title(plane) if not self._compact else self.title
        self.grid, self.square = len(names) == 1, len(names) == 2
        if len(names) == 2:
            self.set_view(*plane.box)
        else:
            names.append("probability" if table.classes else plane.target_name)
            self.set_view(plane.ranges[0], padded(*target_span(plane), 0.15 if table.classes else 0.45))
        self.set_labels(*names)
        self.fit_axes()

    def _map(
        self, lab: Lab, plane: Plane, milliseconds: float, neuron: tuple[int, int] | None
    ) -> tuple[list[Mark], list[Mark]]:
        architecture, parameters, data = lab.config.architecture, lab.progress.parameters, lab.data
        words: list[Mark] = [Note("other inputs at their mean")] if plane.is_slice else []
        if data.table.target_names:
            words.append(Note(plane.target_name[:40], "text", [TOP_RIGHT]))
        if neuron:
            side = affordable_side(architecture, LIVE_MILLISECONDS * 3, 96)
            values = signals(architecture, parameters, plane.rows(side)).a[neuron[0]][neuron[1]]
            heatmap = within_one(values).reshape(side, side)
            name = full_name(architecture, data, *neuron)
            least, most = show(np.fmin.reduce(values)), show(np.fmax.reduce(values))
            words.append(Note(f"{name}: {least} to {most} here", "text", [TOP_LEFT]))
            return [
                Picture(lambda theme: signed_image(heatmap, theme, theme.map_strength), *plane.box),
                self._points,
            ], words

        side = affordable_side(architecture, milliseconds, 96 if milliseconds <= LIVE_MILLISECONDS else 256)
        finer = max(side, (64 if self._compact else 112) if milliseconds <= LIVE_MILLISECONDS else 256)
        finer = finer if architecture.output.size < 5 else max(side, finer // 2)
        logits = refined(ChunkedNetwork(architecture, parameters).logits(plane.rows(side)), side, finer)
        hard, output = lab.experiment.hard_map, architecture.output
        if data.task.is_classification:
            chosen = output.chosen_class(logits).reshape(finer, finer)
            sureness = np.ones(chosen.shape) if hard else output.margin(logits).reshape(chosen.shape)
            picture = Picture(lambda theme: class_image(chosen, sureness, len(data.classes), theme), *plane.box)
            self.describe = partial(class_shares, data.classes, chosen)
            keys = class_keys(data, lab.experiment.show_test)
        else:
            low, high = target_span(plane)
            predicted = _predicted(plane, output, logits)
            self.describe = partial(prediction_span, plane.target_name, predicted)
            heatmap = ((predicted - low) / (high - low) * 2 - 1).reshape(finer, finer)
            heatmap = np.sign(heatmap) if hard else heatmap
            picture = Picture(lambda theme: signed_image(heatmap, theme, theme.map_strength), *plane.box)
            keys = [Dots(0, 0, NEGATIVE, name=show(low, 2)), Dots(0, 0, POSITIVE, name=show(high, 2))]
        legend = [] if self.key else [Legend(keys, most_rows=1 if _fits_a_row(keys) else 10)]
        return [picture, self._points], [*words, *legend]

    def _fit(self, lab: Lab, plane: Plane, neuron: tuple[int, int] | None) -> tuple[list[Mark], list[Mark]]:
        architecture, parameters, data = lab.config.architecture, lab.progress.parameters, lab.data
        x, seen = plane.positions(0, _CURVE_POINTS), signals(architecture, parameters, plane.rows(_CURVE_POINTS))
        if data.task.is_classification:
            lines = [
                Line(x, score, series_colour(index), 2.2, DASHES[index % len(DASHES)], name=name)
                for index, (name, score) in enumerate(
                    zip(data.classes, architecture.output.scores(seen.z[-1]), strict=True)
                )
            ]
            return [self._points, *lines], [Legend(lines)]
        fit = Line(x, _predicted(plane, architecture.output, seen.z[-1]), "accent", 2.8, name="fit")
        shares: list[Line] = []
        if architecture.hidden and architecture.output.function == "linear":
            stressed = neuron[1] if neuron and neuron[0] == len(architecture.hidden) else None
            shares = [
                _share_line(x, data.in_target_units(share - share.mean(), plane.output), index, stressed)
                for index, share in enumerate(unit_shares(architecture, parameters, seen, plane.output))
            ]
        return [*shares, self._points, fit], [Legend([fit, *shares[:1]], [TOP_LEFT], most_rows=1)]


def _fits_a_row(keys: list[Dots]) -> bool:
    return sum(len(key.name) + 5 for key in keys) < 36


def _key_above(plane: Plane, show_test: bool) -> Legend | None:
    """A table's points reach the map's edges, so there may be no free corner."""
    data = plane.data
    if data.table.reach is not None or len(plane.inputs) < 2 or not data.task.is_classification:
        return None
    keys = class_keys(data, show_test)
    return Legend(keys, [TOP_RIGHT], most_rows=1) if _fits_a_row(keys) else None


def _predicted(plane: Plane, output: Output, logits: Floats) -> Floats:
    """The plane's own output: a label's probability, or a quantity in its target's units."""
    if plane.data.task is Task.MULTI_LABEL:
        return output.scores(logits)[plane.output]
    return plane.data.in_target_units(output.values(logits)[plane.output], plane.output)


def _title(plane: Plane) -> str:
    if plane.data.task.is_classification:
        return "Decision map" if len(plane.inputs) == 2 else "Class probabilities"
    return "Predicted surface" if len(plane.inputs) == 2 else "Fitted curve"


def _share_line(x: Floats, y: Floats, index: int, stressed: int | None) -> Line:
    """Drawn about its own mean: constants add up in the output's bias, and would only push it out of view."""
    width, opacity = (1.0, 0.9) if stressed is None else (2.4, 1.0) if index == stressed else (1.0, 0.3)
    return Line(x, y, series_colour(2), width, opacity=opacity, name="each unit’s share")
