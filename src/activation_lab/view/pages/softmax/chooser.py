"""Which activation? From the task to the output function, the loss and the hidden function."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.core.activations import lookup
from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.analysis.logits import Logits
from activation_lab.core.text.numbers import subscript
from activation_lab.model.set_up_changes import describe_changes
from activation_lab.model.softmax_settings import SoftmaxSettings
from activation_lab.model.tasks import TASKS, TaskAdvice
from activation_lab.view.plots.labels import Legend
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import headed, series_line
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, column, explain, frame, label, row
from activation_lab.view.widgets.bound import segments_for

_PARTS = ("OUTPUT FUNCTION", "LOSS", "HIDDEN LAYERS")
_Z = np.linspace(-6, 6, 241)


def task_panel(store: Store) -> QWidget:
    tasks = segments_for(store, "softmax.task")
    layout = tasks.layout()
    assert isinstance(layout, QBoxLayout)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    layout.insertWidget(0, label("WHAT DO YOU PREDICT?", "section"))
    layout.addStretch()
    layout.setSpacing(8)
    layout.setContentsMargins(0, 4, 0, 0)
    for key, button in tasks.buttons.items():
        button.setObjectName(f"task-{key.replace('_', '-')}-button")
        button.setProperty("kind", "")
    return tasks


class Chooser(QWidget):
    def __init__(self, store: Store, show_workbench: Callable[[], None]) -> None:
        super().__init__()
        self._store, self._show_workbench = store, show_workbench
        self.names = [label(kind="headline", wrap=True) for _ in _PARTS]
        self._reasons = [label(wrap=True) for _ in _PARTS]
        self.plot = Plot("The output function", "What the last layer does to its logit.")
        self._example = Button("Set up an example", "", self._set_up, "primary")
        self._wrong = Button("Try a wrong choice", "", self._set_up_mistake)
        for key, button in {"example": self._example, "mistake": self._wrong}.items():
            button.setObjectName(f"{key}-button")
            as_control(button, key)
        self._note = label(kind="muted", wrap=True)
        advice = column(spacing=5, margins=(0, 8))
        for title, name, reason in zip(_PARTS, self.names, self._reasons, strict=True):
            advice.addLayout(column(label(title, "section"), name, reason, spacing=3, margins=(0, 6)))
            advice.addWidget(frame("rule"))
        advice.addLayout(column(row(self._example, self._wrong, STRETCH), self._note, margins=(0, 8)))
        advice.addStretch()
        layout = row(advice, headed(self.plot, "output_function"), spacing=24)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        subscribe(self, store, self._redraw, lambda: store.experiment)

    @property
    def _task(self) -> TaskAdvice:
        return TASKS[self._store.experiment.softmax.task]

    @property
    def _mistake(self) -> dict[str, object]:
        return {**self._task.example, **(self._task.mistaken or {})}

    def _redraw(self) -> None:
        task = self._task
        for name, reason, pick in zip(self.names, self._reasons, (task.output, task.loss, task.hidden), strict=True):
            name.setText(pick.name)
            reason.setText(pick.reason)
        for button, changes in ((self._example, task.example), (self._wrong, self._mistake)):
            words = describe_changes(self._store.experiment, changes)
            explain(button, button.text(), f"Put this on the Workbench, and go there. {words}".strip())
        self._wrong.setVisible(task.mistaken is not None)
        self._note.setText(task.mistake and f"A wrong choice: {task.mistake}")
        if task.function == "softmax":
            z, curves = Logits(SoftmaxSettings().logits).curves(0)
            lines = [series_line(index, z, p, f"p{subscript(index + 1)}", 2.8) for index, p in enumerate(curves)]
            self.plot.set_labels("logit z₁, with the others held still", "probability")
        else:
            function = lookup.activation(task.function)
            lines = [series_line(0, _Z, function(_Z), function.label, 2.8)]
            self.plot.set_labels("logit z", "output")
        values = np.concatenate([line.y for line in lines])
        self.plot.set_view((_Z[0], _Z[-1]), padded(float(values.min()), float(values.max())))
        self.plot.show_marks([*lines, Legend(lines)])

    def _set_up(self) -> None:
        self._store.edit(self._task.example, text="set up an example")
        self._show_workbench()

    def _set_up_mistake(self) -> None:
        self._store.edit(self._mistake, text="set up a wrong choice")
        self._show_workbench()
