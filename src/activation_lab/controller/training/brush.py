"""Painting on the map. The network keeps its weights, so it can be watched adapting to each stroke."""

import math
from dataclasses import replace

from activation_lab.controller.store import Store
from activation_lab.core.analysis.network.grids import plane_of
from activation_lab.core.data.table import MOST_CLASSES, Table
from activation_lab.core.errors import InputError
from activation_lab.model import painting
from activation_lab.model.editing import edited
from activation_lab.model.experiment import OWN_DATA
from activation_lab.model.lab import Lab

from .network_edits import choose_data

ERASE, NEW_CLASS = "erase", "new"
_DAB_SPACING = 0.035
Point = tuple[float, float]


class Brush:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.tool = "0"
        """A key of `tools`."""
        self._last_dab: Point | None = None
        self._levels = (-1.0, 1.0)

    @property
    def tools(self) -> dict[str, str]:
        table = self._store.lab.data.table
        if table.classes:
            inks = {str(index): f"Paint {name}" for index, name in enumerate(table.classes)}
            inks |= {NEW_CLASS: "New class"} if len(table.classes) < MOST_CLASSES else {}
        else:
            inks = {"0": "Paint low", "1": "Paint high"} if len(table.input_names) == 2 else {"0": "Paint"}
        return inks | {ERASE: "Erase"}

    def take_up(self) -> None:
        """Data that cannot be painted on gives way to a blank map."""
        if not painting.can_paint_on(self._store.lab.data):
            self.clear()
        targets = self._store.lab.data.targets
        self._levels = float(targets.min()), float(targets.max())

    def clear(self) -> None:
        data = self._store.lab.data
        table = painting.blank(data.table if painting.can_paint_on(data) else None, self._store.experiment.data_seed)
        choose_data(self._store, {"table": table, "dataset": OWN_DATA, "show_test": True})
        self._levels = (-1.0, 1.0)

    def touch(self, at: Point, spans: Point, erase: bool = False) -> None:
        """Start a stroke or carry it on. `spans` are the lengths of the map's axes. Raises InputError."""
        lab = self._store.lab
        if not painting.can_paint_on(lab.data):
            raise InputError("This data cannot be painted on: it has too many inputs, targets or points.")
        last, seed = self._last_dab, lab.experiment.data_seed
        table = painting.canvas(lab.data, seed)
        if erase or self.tool == ERASE:
            if (gone := painting.under_brush(table, at, spans)).any():
                self._put(painting.without(table, gone), "erase points")
            return
        if last and math.hypot((at[0] - last[0]) / spans[0], (at[1] - last[1]) / spans[1]) < _DAB_SPACING:
            return
        self._last_dab = at
        if self.tool == NEW_CLASS:
            table, self.tool = painting.with_new_class(table), str(len(table.classes))
        point, ink = at[: len(table.input_names)], int(self.tool)
        target = ink if table.classes else self._levels[ink] if len(point) == 2 else at[1]
        if last:
            table = painting.sprayed(table, plane_of(lab.data, lab.experiment.map_inputs), point, target)
        else:
            table = painting.dotted(table, point, target, lab.experiment.train_share, seed)
        self._put(table, "paint points")

    def lift(self) -> None:
        """A stroke is one undo step."""
        self._last_dab = None
        self._store.release(self)

    def _put(self, table: Table, text: str) -> None:
        def transform(lab: Lab) -> Lab:
            # Test points are shown, or half of a stroke would seem not to take, and could not be aimed at.
            painted = lab.changed_to(edited(lab.experiment, {"table": table, "dataset": OWN_DATA, "show_test": True}))
            if painted.config != lab.config:
                return painted
            # The checkpoints were reached on other points, so the run could not be repeated from them.
            progress = replace(lab.progress, checkpoints=(), rewound_from=None)
            return painted.with_progress(progress).with_parameters(lab.progress.parameters)

        self._store.change(transform, text, gesture=self)
