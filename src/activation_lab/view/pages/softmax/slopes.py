"""The lower row: how the probabilities, and the loss, move with the logits."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.text.numbers import show, subscript
from activation_lab.model.experiment import SETTINGS
from activation_lab.view.plots.canvas import DOTTED
from activation_lab.view.plots.cells import show_cells
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import TOP_LEFT, TOP_RIGHT, Legend, Note
from activation_lab.view.plots.marks import Rule
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import headed, series_line
from activation_lab.view.subscription import subscribe
from activation_lab.view.theme import series_colour
from activation_lab.view.widgets.basics import Combo, as_control
from activation_lab.view.widgets.bound import object_name

from .class_bars import show_bars

_STEEPEST = 0.25


class Slopes(QObject):
    def __init__(self, store: Store, page: QWidget) -> None:
        super().__init__(page)
        self._store = store
        self.curves = Plot("Moving one logit", "Every probability as one logit changes and the others hold still.")
        self.jacobian = Plot(
            "Jacobian ∂p/∂z",
            "How fast each probability (down) moves with each logit (across). Orange rises and blue falls. "
            "Each column sums to 0: what one class gains, the others lose.",
            "logit that moves",
        )
        self.gradient = Plot(
            "Cross-entropy",
            "The loss is −ln of the true class’s probability. The bars are its gradient, (p − y)/T. "
            "Learning moves each logit against its bar: the true class up, the others down.",
            "class",
            "gradient ∂loss/∂z",
        )
        self._varied, self._true = self._class_choice("softmax.varied"), self._class_choice("softmax.true_class")
        self.panels = {
            "curves": headed(self.curves, "softmax_curves", self._varied, fills=True),
            "jacobian": headed(self.jacobian, "jacobian", fills=True),
            "cross_entropy": headed(self.gradient, "cross_entropy", self._true, fills=True),
        }
        subscribe(page, store, self._redraw, lambda: store.experiment.softmax)

    def _class_choice(self, key: str) -> Combo:
        combo = Combo(SETTINGS[key].label, SETTINGS[key].help)
        combo.setObjectName(f"{object_name(key)}-choice")
        as_control(combo, key)
        combo.currentIndexChanged.connect(lambda: self._store.edit({key: combo.currentData()}))
        return combo

    def _redraw(self) -> None:
        settings = self._store.experiment.softmax
        logits, varied, true = settings.worked, settings.varied_index, settings.true_index
        numbers = range(1, len(logits.values) + 1)
        ps, zs = ([letter + subscript(number) for number in numbers] for letter in "pz")
        self._varied.offer({str(number): f"vary {zs[number - 1]}" for number in numbers}, str(varied + 1))
        self._true.offer({str(number): f"true: {number}" for number in numbers}, str(true + 1))

        along, curves = logits.curves(varied)
        own = logits.values[varied]
        lines = [series_line(index, along, curve, ps[index]) for index, curve in enumerate(curves)]
        dots = [Dots(own, p, series_colour(index), 4.5, shape=index) for index, p in enumerate(logits.probabilities)]
        self.curves.set_labels(f"logit {zs[varied]}", "probability")
        self.curves.set_view((along[0], along[-1]), (-0.04, 1.04))
        legend = Legend(lines, [TOP_LEFT, (1, 0), (-1, 0), TOP_RIGHT], most_rows=5)
        self.curves.show_marks([Rule(x=own, colour="muted", dash=DOTTED), *lines, *dots, legend])

        show_cells(self.jacobian, logits.jacobian, _STEEPEST / logits.temperature, ps, zs)

        reach = 1.2 / logits.temperature
        loss = Note(f"loss −ln {ps[true]} = {show(logits.cross_entropy(true))}", "text", [TOP_RIGHT], 12)
        show_bars(self.gradient, logits.gradient(true), (-reach, 1.2 * reach), (), loss)
