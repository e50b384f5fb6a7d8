"""The upper row: the working, softmax's shares, and separate sigmoids beside them."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.analysis.logits import THRESHOLD
from activation_lab.core.text.numbers import show, show_unrounded
from activation_lab.view.plots.canvas import DASHED
from activation_lab.view.plots.marks import Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import headed
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import label

from .class_bars import show_bars
from .steps import StepsPlot

_BAR_RANGE = (0.0, 1.09)
"""Room for a number over a full bar, but none for a tick at a probability of 1.1."""


class Shares(QObject):
    def __init__(self, store: Store, page: QWidget) -> None:
        super().__init__(page)
        self._store = store
        self.steps = StepsPlot()
        self.softmax = Plot(
            "Softmax", "The classes share one whole: raise one and the others fall.", "class", "probability"
        )
        self.sigmoids = Plot(
            "Sigmoids",
            "A separate sigmoid of each z/T. Every class above the dashed line at 0.5 gets a yes, so several can.",
            "class",
            "probability (yes above 0.5)",
        )
        self._softmax_sum, self._sigmoid_sum = label(kind="muted"), label(kind="muted")
        self.panels = {
            "steps": headed(self.steps, "softmax_steps", fills=True),
            "softmax": headed(self.softmax, "softmax_bars", self._softmax_sum, fills=True),
            "sigmoids": headed(self.sigmoids, "sigmoid_bars", self._sigmoid_sum, fills=True),
        }
        subscribe(page, store, self._redraw, lambda: store.experiment.softmax.worked)

    def _redraw(self) -> None:
        logits = self._store.experiment.softmax.worked
        self.steps.show_logits(logits)
        show_bars(self.softmax, logits.probabilities, _BAR_RANGE)
        refused = [index for index in range(len(logits.values)) if index not in logits.accepted]
        show_bars(self.sigmoids, logits.sigmoids, _BAR_RANGE, refused, Rule(y=THRESHOLD, colour="text", dash=DASHED))
        self._softmax_sum.setText(f"sum {show(logits.probabilities.sum())}")
        self._sigmoid_sum.setText(f"sum {show_unrounded(logits.sigmoids.sum())} · {len(logits.accepted)} yes")
