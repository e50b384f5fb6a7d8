"""The panel in which a function is chosen: a list or, when slim, one line."""

from activation_lab.controller.store import Store
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, column, label, row
from activation_lab.view.widgets.function_list import FunctionList

from .curve_marks import overlay_colours


class FunctionsPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.functions = FunctionList(
            "Activation", "Click a function to choose it. Tick its box, or press Space, to overlay it."
        )
        self.functions.setObjectName("function-list")
        self.functions.chosen.connect(lambda key: store.edit({"activation": key}))
        self.functions.ticked.connect(self._toggle_overlay)
        self.picker = Combo("Activation", "Choose a function.")
        self.picker.setObjectName("function-picker")
        self.picker.currentIndexChanged.connect(lambda: store.edit({"activation": self.picker.currentData()}))
        self.formula_button = Button("+ Formula", "Type an activation of your own (Ctrl+F).", kind="link")
        self.formula_button.setObjectName("formula-button")
        as_control(self.formula_button, "formulas")
        as_control(self, "activation")
        self._overlay_hint = label("overlay", "hint")
        heading = row(label("ACTIVATION", "section"), self.formula_button, STRETCH, self._overlay_hint, spacing=3)
        layout = column(heading, self.picker, self.functions, spacing=4)
        layout.setStretch(2, 1)
        self.set_body(layout)
        self.set_slim(False)
        subscribe(self, store, self._redraw, self._shown_part)

    def set_slim(self, slim: bool) -> None:
        self.picker.setVisible(slim)
        self.functions.setVisible(not slim)
        self._overlay_hint.setVisible(not slim)

    def _toggle_overlay(self, key: str) -> None:
        overlays = self._store.experiment.overlays
        self._store.edit(
            {"overlays": [each for each in overlays if each != key] if key in overlays else [*overlays, key]}
        )

    def _shown_part(self) -> object:
        now = self._store.experiment
        return now.activation, now.overlays, now.formulas

    def _redraw(self) -> None:
        now = self._store.experiment
        self.functions.show_functions(now.function_keys, now.activation, overlay_colours(now))
        self.picker.offer({key: now.function(key).label for key in now.function_keys}, now.activation)
