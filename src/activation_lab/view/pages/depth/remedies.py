"""The controls for a norm and skips, folded away until they are wanted."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, boxed, column, row
from activation_lab.view.widgets.bound import control_for


class Remedies(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        controls = boxed(column(control_for(store, "depth.norm"), control_for(store, "depth.skip")))
        controls.hide()
        self._more = Button("Normalisation and skips", "Show or hide what deep networks add to a layer.", kind="link")
        self._more.setObjectName("depth-remedies-button")
        self._more.setCheckable(True)
        self._more.toggled.connect(controls.setVisible)
        as_control(self._more, "depth_remedies")
        self._layout = column(row(self._more, STRETCH), controls, spacing=2)
        self.setLayout(self._layout)
        subscribe(self, store, self._unfold_if_in_use, lambda: store.experiment.depth.stack.options)

    def unfold_upwards(self, upwards: bool) -> None:
        """At the foot of the page, so that the button holds still."""
        self._layout.setDirection(QBoxLayout.Direction.BottomToTop if upwards else QBoxLayout.Direction.TopToBottom)

    def _unfold_if_in_use(self) -> None:
        if self._store.experiment.depth.stack.plain:
            self._more.setChecked(True)
