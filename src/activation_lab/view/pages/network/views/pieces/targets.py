"""Choosing the curve to fit: by name, as a formula, or with the brush."""

from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.controller.training.brush import Brush
from activation_lab.controller.training.network_edits import choose_data
from activation_lab.core.data.curves import CURVES
from activation_lab.core.data.datasets import CURVE
from activation_lab.model.painting import can_paint_on
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import Button, Combo, as_control, label, row
from activation_lab.view.widgets.field import Field
from activation_lab.view.widgets.messages import ErrorLine

from .sum_plot import SumPlot

_OTHER, _BLANK = "", "blank"


class Targets(QWidget):
    def __init__(self, store: Store, plot: SumPlot, error: ErrorLine) -> None:
        super().__init__()
        self._store, self._plot, self._error, self._brush = store, plot, error, Brush(store)
        self._choice = Combo("Target curve", "The curve that the points lie on.")
        self._choice.setMinimumContentsLength(8)
        self._formula = Field("Target formula", "A target of your own, for x from −6 to 6. Press Enter.", self._type)
        self._formula.setPlaceholderText("or type one: sin(x) + x/3")
        self._paint = Button("Paint", "Drag on the large plot to add points; the right button erases.", kind="segment")
        self._paint.setCheckable(True)
        for widget, name in ((self._choice, "choice"), (self._formula, "field"), (self._paint, "paint-button")):
            widget.setObjectName(f"target-{name}")
        as_control(self, "curve")
        self.setLayout(row(label("Target"), self._choice, self._formula, self._paint))
        self._choice.activated.connect(self._choose)
        self._paint.toggled.connect(plot.set_painting)
        plot.painted.connect(self._touch)
        plot.let_go.connect(self._brush.lift)
        subscribe(self, store, self._redraw, lambda: store.lab.data)

    def _choose(self) -> None:
        key = self._choice.currentData()
        self._formula.setModified(False)
        if key == _BLANK:
            self._paint.setChecked(self._error.attempt(self._brush.clear))
        elif key != _OTHER:
            self._use(key)
        self._redraw()

    def _type(self, text: str) -> None:
        if text.strip() and not self._use(text):
            # It stays in the field, to be corrected.
            self._formula.setModified(True)

    def _use(self, curve: str) -> bool:
        self._paint.setChecked(False)
        return self._error.attempt(lambda: choose_data(self._store, {"curve": curve, "dataset": CURVE}))

    def _touch(self, at: tuple[float, float], erase: bool) -> None:
        (left, right), (bottom, top) = self._plot.x_range, self._plot.y_range
        self._error.attempt(lambda: self._brush.touch(at, (right - left, top - bottom), erase))

    def _redraw(self) -> None:
        experiment, data = self._store.experiment, self._store.lab.data
        curve = experiment.curve if experiment.dataset == CURVE else _OTHER
        offered = {key: each.label for key, each in CURVES.items()} | {_BLANK: "Blank, to paint"}
        if curve in CURVES:
            self._choice.offer(offered, curve)
        else:
            self._choice.offer(offered | {_OTHER: "Typed" if curve else data.table.name}, _OTHER)
        self._formula.show_text("" if curve in CURVES else curve)
        self._paint.setEnabled(can_paint_on(data))
        self._paint.setChecked(self._paint.isChecked() and can_paint_on(data))
