"""The panel in which a function is chosen: a list or, when slim, one line."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtWidgets import QMenu

from activation_lab.controller.store import Store
from activation_lab.view.look import look
from activation_lab.view.panels.panel import Panel
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, boxed, column, explain, label, row
from activation_lab.view.widgets.function_list import PICTURE_SIZE, FunctionList, function_icon
from activation_lab.view.widgets.menu_text import as_menu_text

from .curve_marks import overlay_colours

_HEIGHT_FOR_ADVICE = 430
_CLASSIC = ("linear", "step", "sigmoid", "tanh", "arctan", "relu", "leaky_relu", "softplus", "elu", "gelu", "silu")


class FunctionsPanel(Panel):
    advising_changed = Signal(bool)
    """Whether the advice on the chosen function is on show beneath the list."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._slim, self._may_advise = store, False, True
        self._listed = set(_CLASSIC)
        """A function that has been in use stays listed, so that no row moves from under the pointer."""
        self.functions = FunctionList(
            "Activation", "Click a function to choose it. Tick its box, or press Space, to overlay it."
        )
        self.functions.setObjectName("function-list")
        self.functions.chosen.connect(lambda key: store.edit({"activation": key}))
        self.functions.ticked.connect(self._toggle_overlay)
        self._more = Button("More", "", self._toggle_more, "link")
        self._more.setObjectName("more-functions-button")
        self.picker = Combo("Activation", "Choose a function.")
        self.picker.setObjectName("function-picker")
        self.picker.currentIndexChanged.connect(lambda: store.edit({"activation": self.picker.currentData()}))
        self._overlay_button = Button("Overlay", "Draw other functions too.", self._offer_overlays, "link")
        self._overlay_button.setObjectName("overlay-button")
        self.formula_button = Button("+ Formula", "Type an activation of your own (Ctrl+F).", kind="link")
        self.formula_button.setObjectName("formula-button")
        as_control(self.formula_button, "formulas")
        as_control(self, "activation")
        title, hint, more = label("ACTIVATION", "section"), label("overlay", "hint"), boxed(row(self._more, STRETCH))
        self._tall_parts, self._slim_parts = (title, hint, self.functions, more), (self.picker, self._overlay_button)
        heading = row(title, self.formula_button, STRETCH, hint, self._overlay_button, spacing=3)
        self._advice = label(kind="muted", wrap=True)
        self._advice.setObjectName("advice-label")
        self._advice.setContentsMargins(4, 6, 0, 0)
        self._advice.hide()
        layout = column(heading, self.picker, self.functions, more, self._advice, STRETCH, spacing=2)
        layout.setStretch(2, 1)
        self.set_body(layout)
        self._show_form()
        look().changed.connect(subscribe(self, store, self._redraw, self._shown_part, live=True).check)

    def set_slim(self, slim: bool) -> None:
        if slim != self._slim:
            self._slim = slim
            self._show_form()
            self._redraw()

    def _show_form(self) -> None:
        for part in (*self._tall_parts, *self._slim_parts):
            part.setHidden((part in self._slim_parts) != self._slim)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._place_advice()
        return super().event(event)

    def allow_advice(self, allowed: bool) -> None:
        self._may_advise = allowed
        self._place_advice()

    def _place_advice(self) -> None:
        room = self._may_advise and not self._slim and self.height() >= _HEIGHT_FOR_ADVICE * look().theme.scale
        self._advice.setVisible(room)
        self.advising_changed.emit(room and not self.isHidden())

    def _toggle_overlay(self, key: str) -> None:
        overlays = self._store.experiment.overlays
        self._store.edit(
            {"overlays": [each for each in overlays if each != key] if key in overlays else [*overlays, key]}
        )

    def _offer_overlays(self) -> None:
        now, menu = self._store.experiment, QMenu(self._overlay_button)
        for key in now.function_keys:
            action = menu.addAction(as_menu_text(now.function(key).label), partial(self._toggle_overlay, key))
            action.setCheckable(True)
            action.setChecked(key in now.overlays)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._overlay_button.mapToGlobal(self._overlay_button.rect().bottomLeft()))

    def _toggle_more(self) -> None:
        every = set(self._store.experiment.function_keys)
        self._listed = set(_CLASSIC) if every <= self._listed else every
        self._redraw()

    def _shown_part(self) -> object:
        now = self._store.experiment
        return now.activation, now.overlays, now.formulas, self._store.lab.function().advice, look().theme

    def _redraw(self) -> None:
        now = self._store.experiment
        self._listed |= {now.activation, *now.overlays, *now.formulas}
        self.functions.show_functions(now.function_keys, now.activation, overlay_colours(now))
        self._advice.setText(self._store.lab.function().advice)
        self.functions.list_only(self._listed)
        others = ", ".join(now.function(key).label for key in now.function_keys if key not in self._listed)
        self._more.setText("More" if others else "Fewer")
        explain(self._more, self._more.text(), f"Also list {others}." if others else "List only the usual functions.")
        self.picker.offer({key: now.function(key).label for key in now.function_keys}, now.activation)
        if self._slim:
            self.picker.setIconSize(QSize(*PICTURE_SIZE) * look().theme.scale)
            for index, key in enumerate(now.function_keys):
                self.picker.setItemIcon(index, function_icon(key, look().theme))
