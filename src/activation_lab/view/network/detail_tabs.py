"""Beneath the network: the loss, the gradients, or one step worked by hand."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from activation_lab.controller.store import Store
from activation_lab.core.analysis.metrics import Metrics
from activation_lab.core.text.numbers import show
from activation_lab.model.experiment import OWN_DATA
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.labels import Label
from activation_lab.view.plots.loss_plot import LossPlot, decade_range
from activation_lab.view.plots.marks import Bars
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.rewinding import Rewinder
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, as_control, column, row
from activation_lab.view.widgets.segments import Segments

from .by_hand import ByHand
from .confusion_plot import ConfusionPlot

_TABS = {
    "loss": ("Loss", "The loss after each epoch."),
    "gradients": ("Gradients", "How large a gradient reaches each layer."),
    "confusion": ("Confusion", "Which classes the network takes for which."),
    "by_hand": ("By hand", "Every number in one step of learning, for one point. Weights can be typed in here."),
}
_MOST_LABELLED_BARS = 7


class GradientPlot(Plot):
    def __init__(self) -> None:
        tooltip = "For each layer, the root mean square of its weights’ gradient over the training points."
        super().__init__("Gradient size by layer", tooltip, "layer", "gradient")

    def show_metrics(self, metrics: Metrics | None) -> None:
        if metrics is None:
            self.show_marks([])
            return
        sizes = np.array(metrics.gradient_sizes, dtype=np.float64)
        places = np.arange(1.0, len(sizes) + 1)
        low, high = decade_range(sizes, 300)
        # An even number of decades, with room to spare, keeps the axis from jumping as the sizes flicker.
        low, high = min(2 * np.floor(low / 2), -4.0), min(max(2 * np.ceil(high / 2), 0.0) + 1, 308)
        self.set_ticks(self.x_axis, {place: f"{place:.0f}" for place in places[:-1]} | {places[-1]: "out"})
        self.set_view((0.4, len(sizes) + 0.6), (low, high), log_y=True)
        marks: list[Mark] = [Bars(places - 0.3, places + 0.3, sizes)]
        for place, size in zip(places, metrics.gradient_sizes, strict=True):
            if not size or len(sizes) <= _MOST_LABELLED_BARS:
                text = "none" if size is None else show(size, 2 if len(sizes) < 5 else 1)
                marks.append(Label(place, size or 10.0**low, text, "text", [(0, -1)], False, 11, gap=1))
        self.show_marks(marks)


class DetailTabs(QWidget):
    tab_changed = Signal()
    point_changed = Signal()

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.tabs = Segments(_TABS)
        for key, button in self.tabs.buttons.items():
            button.setObjectName(f"{key.replace('_', '-')}-tab")
            as_control(button, f"{key}_tab")
        self._stack = QStackedWidget()
        self._built: dict[str, QWidget] = {}
        self.setLayout(column(row(self.tabs, STRETCH), self._stack, spacing=0))
        self.tabs.chosen.connect(self.show_tab)
        self.show_tab("loss")
        subscribe(self, store, self._offer_confusion, lambda: store.lab.data)

    @property
    def shows_table(self) -> bool:
        return self.tabs.value in ("by_hand", "confusion")

    @property
    def picked_row(self) -> int | None:
        """The training row that is being worked by hand, while that tab is open."""
        current = self._stack.currentWidget()
        return current.row if isinstance(current, ByHand) else None

    def pick_row(self, row: int) -> None:
        if isinstance(current := self._stack.currentWidget(), ByHand):
            current.pick(row)

    def show_tab(self, key: str) -> None:
        if key not in self._built:
            self._built[key] = self._build(key)
            self._stack.addWidget(self._built[key])
        self.tabs.set_value(key)
        self._stack.setCurrentWidget(self._built[key])
        self.tab_changed.emit()
        self.point_changed.emit()

    def _offer_confusion(self) -> None:
        """Only where the map cannot tell the whole story, or the data is the user's own."""
        classes = len(self._store.lab.data.classes)
        offered = classes > 2 or bool(classes and self._store.experiment.dataset == OWN_DATA)
        self.tabs.buttons["confusion"].setVisible(offered)
        if not offered and self.tabs.value == "confusion":
            self.show_tab("loss")

    def _build(self, key: str) -> QWidget:
        store = self._store
        if key == "by_hand":
            by_hand = ByHand(store)
            by_hand.picked.connect(self.point_changed)
            return by_hand
        if key == "confusion":
            matrix = ConfusionPlot()
            matrix.setObjectName("confusion-plot")

            def redraw() -> None:
                matrix.show_metrics(store.lab.data.classes, store.metrics)

            subscribe(matrix, store, redraw, lambda: (store.lab.data, store.metrics), live=True)
            return matrix
        if key == "gradients":
            gradients = GradientPlot()
            gradients.setObjectName("gradient-plot")
            subscribe(gradients, store, lambda: gradients.show_metrics(store.metrics), lambda: store.metrics, live=True)
            return gradients
        loss = LossPlot()
        loss.setObjectName("loss-plot")
        Rewinder(loss, store)
        subscribe(
            loss,
            store,
            lambda: loss.show_progress(store.lab, store.metrics),
            lambda: (store.lab.progress, store.metrics),
            live=True,
        )
        return loss
