"""A slider for each logit, and the temperature."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from activation_lab.controller.store import Store
from activation_lab.core.text.numbers import subscript
from activation_lab.model.softmax_settings import FEWEST_LOGITS, LEAP, LOGIT, MOST_LOGITS, SoftmaxSettings
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, column, label, row, scrolling
from activation_lab.view.widgets.bound import number_for
from activation_lab.view.widgets.messages import ErrorLine
from activation_lab.view.widgets.number_control import NumberControl

_KEY = "softmax.logits"


class LogitsPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._error = store, ErrorLine()
        self.sliders: list[NumberControl] = []
        self._count = label(kind="muted")
        self._fewer = Button("Remove a class", "Remove the last class.", self._remove, "icon", "minus")
        self._more = Button("Add a class", "Add a class with a logit of 0.", self._add, "icon", "plus")
        tip = "every logit. Softmax does not change, since only the gaps between logits count."
        up = Button(f"All +{LEAP}", f"Add {LEAP} to {tip}", partial(self._shift, LEAP), "link")
        down = Button(f"All −{LEAP}", f"Subtract {LEAP} from {tip}", partial(self._shift, -LEAP), "link")
        reset = Button("Reset", "Go back to the first three logits, at temperature 1.", self._reset, "link")
        buttons = {"remove": self._fewer, "add": self._more, "raise": up, "lower": down, "reset": reset}
        for name, button in buttons.items():
            button.setObjectName(f"logits-{name}-button")
            as_control(button, f"logits_{name}")
        self._list = column(spacing=6)
        self._list.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._area = scrolling(self._list)
        as_control(self._area, _KEY)
        classes = column(
            row(label("LOGITS", "section"), STRETCH, self._fewer, self._count, self._more, spacing=1),
            row(up, down, STRETCH, reset, spacing=0),
            self._error,
            spacing=3,
        )
        self._layout = column(number_for(store, "softmax.temperature", resets=True), classes, self._area, spacing=12)
        self._layout.setStretch(2, 1)
        self.set_body(self._layout)
        subscribe(self, store, self._redraw, lambda: self._logits)

    def set_slim(self, slim: bool) -> None:
        direction = QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom
        if direction != self._layout.direction():
            for layout in (self._layout, self._list):
                layout.setDirection(direction)
            self._list.setSpacing(14 if slim else 6)
            self._layout.setStretch(0, int(slim))
            self._layout.setStretch(2, 3)

    @property
    def _logits(self) -> tuple[float, ...]:
        return self._store.experiment.softmax.logits

    def _redraw(self) -> None:
        logits = self._logits
        for index in range(len(self.sliders), len(logits)):
            setting = replace(LOGIT, label=f"Logit z{subscript(index + 1)}")
            slider = NumberControl(self._store, setting, f"logit-{index + 1}", partial(self._set, index), sweeps=True)
            as_control(slider, f"logit{index + 1}")
            self.sliders.append(slider)
            self._list.insertWidget(index, slider)
        for index, slider in enumerate(self.sliders):
            slider.setVisible(index < len(logits))
        for slider, value in zip(self.sliders, logits, strict=False):
            slider.show_value(value)
        self._count.setText(f"{len(logits)} classes")
        self._fewer.setEnabled(len(logits) > FEWEST_LOGITS)
        self._more.setEnabled(len(logits) < MOST_LOGITS)
        self._error.say("")

    def _set(self, index: int, value: float, gesture: object) -> None:
        logits = [value if place == index else old for place, old in enumerate(self._logits)]
        self._store.edit({_KEY: logits}, gesture)

    def _add(self) -> None:
        self._store.edit({_KEY: (*self._logits, 0.0)})

    def _remove(self) -> None:
        self._store.edit({_KEY: self._logits[:-1]})

    def _shift(self, amount: float) -> None:
        self._error.attempt(lambda: self._store.edit({_KEY: self._store.experiment.softmax.shifted(amount)}))

    def _reset(self) -> None:
        first = SoftmaxSettings()
        self._store.edit({_KEY: first.logits, "softmax.temperature": first.temperature})
