"""The live map. It shows the neuron under the pointer, wherever that is, in place of the network."""

from PySide6.QtWidgets import QWidget

from activation_lab.view.page import Controllers
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.decision_map import LIVE_MILLISECONDS, STILL_MILLISECONDS, DecisionMap
from activation_lab.view.plots.pictures.pen import Pen
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import as_control, boxed, column

from .picture_tools import PictureActions, PictureTabs


class MapPanel(Panel):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__()
        self._controllers, self._store = controllers, controllers.store
        self._ringed_row: int | None = None
        self.map = DecisionMap()
        self.map.setObjectName("boundary-plot")
        as_control(self.map, "boundary")
        self._layout = column(self.map, spacing=2)
        self._layout.setStretch(0, 1)
        self._picture_tools: list[QWidget] = []
        self.set_plot(boxed(self._layout))
        self._subscription = subscribe(self, self._store, self._redraw, self._shown_part, live=True)
        for signal in (controllers.selected.pointed_changed, controllers.trainer.state_changed, self._store.settled):
            signal.connect(self._subscription.check)

    def ring(self, training_row: int | None) -> None:
        self._ringed_row = training_row
        self._subscription.check()

    @property
    def _moving(self) -> bool:
        return self._controllers.trainer.running or self._store.in_gesture

    def _shown_part(self) -> object:
        lab, now = self._store.lab, self._store.experiment
        settings = now.show_test, now.hard_map, now.map_inputs, now.map_output
        pictures = lab.picture_side and (now.picture_view, now.drawing, now.linked)
        marked = self._controllers.selected.pointed, self._ringed_row
        return lab.progress, lab.data, lab.config, settings, pictures, marked, self._moving

    def _redraw(self) -> None:
        lab, pointed, row = self._store.lab, self._controllers.selected.pointed, self._ringed_row
        sizes = lab.config.architecture.sizes
        neuron = pointed if pointed and pointed[0] < len(sizes) and pointed[1] < sizes[pointed[0]] else None
        ringed = row if row is not None and row < lab.data.train_count else None
        self._offer_picture_tools(bool(lab.picture_side))
        self.map.show_lab(lab, LIVE_MILLISECONDS if self._moving else STILL_MILLISECONDS, neuron, ringed)

    def _offer_picture_tools(self, wanted: bool) -> None:
        if wanted and not self._picture_tools:
            tabs, actions = self._picture_tools = [PictureTabs(self._store), PictureActions(self._store)]
            self._layout.insertWidget(0, tabs)
            self._layout.addWidget(actions)
            Pen(self._store, self.map)
        for tool in self._picture_tools:
            tool.setVisible(wanted)
