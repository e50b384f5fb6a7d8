"""The list of functions, bound to a setting that names several."""

from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store
from activation_lab.model.editing import declaration
from activation_lab.model.settings import Several
from activation_lab.view.subscription import subscribe
from activation_lab.view.theme import function_colours

from .basics import STRETCH, as_control, column, label, row
from .bound import object_name
from .function_list import FunctionList
from .messages import ErrorLine


class FunctionTicks(QWidget):
    """A ticked function has the colour of its curves."""

    def __init__(self, store: Store, key: str) -> None:
        super().__init__()
        setting = declaration(key)
        assert isinstance(setting, Several)
        self._store, self._key, self._most = store, key, setting.most
        self.list = FunctionList(setting.label, setting.help, ticks_only=True)
        self.list.setObjectName(f"{object_name(key)}-list")
        as_control(self.list, key)
        self._count, self.error = label(kind="hint"), ErrorLine()
        heading = row(label(setting.label.upper(), "section"), STRETCH, self._count, margins=(4, 0))
        self.setLayout(column(heading, self.error, self.list))
        self.list.ticked.connect(self._toggle)
        subscribe(self, store, self._redraw, lambda: (store.experiment.value(key), store.experiment.formulas))

    def _toggle(self, function: str) -> None:
        ticked = self._store.experiment.value(self._key)
        if function in ticked:
            self._store.edit({self._key: [each for each in ticked if each != function]})
        elif len(ticked) < self._most:
            self._store.edit({self._key: [*ticked, function]})
        else:
            self.error.say(f"{self._most} is the most. Untick one first.")

    def _redraw(self) -> None:
        experiment = self._store.experiment
        ticked = experiment.value(self._key)
        self.list.show_functions(experiment.function_keys, None, function_colours(ticked))
        self._count.setText(f"{len(ticked)} ticked")
        self.error.say("")
