"""The live numbers beside the map."""

from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.core.analysis.metrics import Metrics
from activation_lab.core.text.numbers import percent, show
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, explain, label, row
from activation_lab.view.widgets.live_label import LiveLabel

_HELP = {
    "Test accuracy": "The share of the test points, which the network never trains on, that it gets right.",
    "Test loss": "The mean loss on the test points, without any penalty. Lower is better.",
    "Train loss": "The mean loss on the training points, without any penalty. Lower is better.",
    "Saturated": "How often a hidden unit is saturated on a training point: its bounded function’s slope is "
    "under a fifth of its peak.",
    "Active": "How often a hidden unit is switched on by a training point: its z is above 0.",
    "Dead units": "A unit is dead when its slope is zero on every training point, so it cannot learn.",
}


def _readings(metrics: Metrics) -> dict[str, str]:
    def loss(value: float | None) -> str:
        return "undefined" if value is None else show(value)

    if metrics.test_accuracy is None:
        readings = {"Test loss": loss(metrics.test_loss), "Train loss": loss(metrics.train_loss)}
    else:
        readings = {"Test accuracy": percent(metrics.test_accuracy), "Test loss": loss(metrics.test_loss)}
    if metrics.saturated_share is not None:
        readings["Saturated"] = percent(metrics.saturated_share, 0)
    elif metrics.active_share is not None:
        readings["Active"] = percent(metrics.active_share, 0)
    return readings | ({"Dead units": f"{metrics.dead_count} of {metrics.unit_count}"} if metrics.unit_count else {})


class Figures(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.values = {name: label(kind="figure") for name in _HELP}
        self._boxes = {
            name: boxed(column(label(name, "hint"), LiveLabel(value), spacing=0, margins=(4, 1)))
            for name, value in self.values.items()
        }
        for name, box in self._boxes.items():
            explain(box, name, _HELP[name])
            box.hide()
        as_control(self, "figures")
        self._leak = Button(
            "Add a leak", "Turn these ReLUs into leaky ones, keeping every weight.", self._add_leak, "link"
        )
        self._leak.setObjectName("leak-button")
        as_control(self._leak, "leak")
        self._leak_offer = boxed(row(self._leak, STRETCH))
        self._leak_offer.hide()
        self.setLayout(column(*self._boxes.values(), self._leak_offer, STRETCH, spacing=1))
        subscribe(self, store, self._redraw, lambda: store.metrics, live=True)

    def _add_leak(self) -> None:
        self._store.change(lambda lab: lab.with_leak(), "add a leak")

    def _redraw(self) -> None:
        metrics = self._store.metrics
        if metrics is None:
            for value in self.values.values():
                value.setText("…")
            return
        self._leak_offer.setVisible(bool(metrics.dead_count) and self._store.lab.can_leak)
        readings = _readings(metrics)
        for name, box in self._boxes.items():
            box.setVisible(name in readings)
            self.values[name].setText(readings.get(name, ""))
