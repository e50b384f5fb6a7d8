"""The race's settings. Those that few need are folded away."""

from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, frame, label, row
from activation_lab.view.widgets.bound import control_for, number_for, object_name, segments_for
from activation_lab.view.widgets.field import Field

_LAYER_SETTINGS = ("norm", "skip", "gated", "learn_parameter")


class RaceSettings(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        rates = segments_for(store, "compare.rates")
        for key, button in rates.buttons.items():
            button.setObjectName(f"compare-rates-{key}-button")
        sliders = [number_for(store, f"compare.{key}") for key in ("seeds", "epochs")]
        self._accuracy, self._loss = (
            _shown_at_times(number_for(store, f"compare.{key}")) for key in ("target", "target_loss")
        )
        self._rate = _shown_at_times(number_for(store, "learning_rate"))
        self._range = _shown_at_times(control_for(store, "compare.learning_rates"))
        for field in self._range.findChildren(Field):
            field.setPlaceholderText("automatic")
        self._folded = boxed(column(self._range, self._rate, *(control_for(store, key) for key in _LAYER_SETTINGS)))
        # The Workbench has controls for the same settings, under their plain names.
        for control in self._folded.findChildren(QWidget):
            if control.objectName().startswith(tuple(map(object_name, ("learning_rate", *_LAYER_SETTINGS)))):
                control.setObjectName(f"race-{control.objectName()}")
        self._more = Button("More", "Choose the rates, and add normalisation, skips or gates.", self._fold, "link")
        self._more.setObjectName("race-more-button")
        as_control(self._more, "race_more")
        self._folded.hide()
        heading = row(label("RACE", "section"), STRETCH, self._more)
        controls = column(heading, rates, *sliders, self._accuracy, self._loss, self._folded, spacing=4, margins=(2, 0))
        self.set_body(column(frame("rule"), controls, spacing=2))
        subscribe(self, store, self._redraw, lambda: (store.lab.data, store.experiment.compare.rates))

    def unfold(self, wanted: bool) -> None:
        self._folded.setVisible(wanted)
        self._more.setText("Less" if wanted else "More")
        self._more.setAccessibleName(self._more.text())

    def _fold(self) -> None:
        self.unfold(self._folded.isHidden())

    def _redraw(self) -> None:
        settings = self._store.experiment.compare
        classes, single = settings.target_for(self._store.lab.data).by_accuracy, settings.rates == "single"
        for control, wanted in (
            (self._accuracy, classes),
            (self._loss, not classes),
            (self._rate, single),
            (self._range, not single),
        ):
            control.setVisible(wanted)


def _shown_at_times(control: QWidget) -> QWidget:
    """In a box of its own, since a lesson may hide and show the control itself."""
    return boxed(column(control))
