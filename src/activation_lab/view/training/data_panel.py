"""Beside the map: the choice of data, and the numbers that say how training is going."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QMenu

from activation_lab.controller.store import Store
from activation_lab.controller.training.network_edits import choose_data
from activation_lab.controller.training.trainer import Trainer
from activation_lab.core.text.preparation import preparation_notes
from activation_lab.core.text.table import table_report
from activation_lab.model.experiment import OWN_DATA, SETTINGS
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.decision_map import DecisionMap
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import STRETCH, Button, Combo, as_control, boxed, column, explain, row
from activation_lab.view.widgets.menu_text import as_menu_text
from activation_lab.view.widgets.messages import ErrorLine

from .scores import Scores

if TYPE_CHECKING:
    from .paint_tools import PaintTools

_COMMANDS = {"open-table-action": "Open table…", "paste-action": "Paste cells", "paint-action": "Paint points"}
"""By the names of their actions in the window's menus."""


class DataPanel(Panel):
    def __init__(self, store: Store, trainer: Trainer, decision_map: DecisionMap) -> None:
        super().__init__()
        self._store, self._map = store, decision_map
        self.dataset = Combo(SETTINGS["dataset"].label, SETTINGS["dataset"].help)
        self.dataset.setMinimumContentsLength(8)
        self.dataset.setObjectName("dataset-choice")
        as_control(self.dataset, "dataset")
        self._error = ErrorLine()
        self._new_data = Button("New data", "", trainer.new_data, "link")
        new_start = Button("New weights", "Start again from other random weights.", trainer.new_start, "link")
        self.slice = Button("Map axes…", "Choose the two inputs that the map slices through.", self._offer_axes, "link")
        self._as_pictures = Button("", "", self._overrule_pictures, "link")
        for button, name, key in (
            (self._as_pictures, "pictures-button", "pictures"),
            (self._new_data, "new-data-button", "data_seed"),
            (new_start, "new-start-button", "seed"),
            (self.slice, "map-axes-button", "map_inputs"),
        ):
            button.setObjectName(name)
            as_control(button, key)
        self.metrics = Scores(store)
        self.paint_tools: PaintTools | None = None
        self._slice_holder = boxed(row(self.slice, STRETCH))
        self._pictures_holder = boxed(row(self._as_pictures, STRETCH))
        self.target = Combo(SETTINGS["map_output"].label, "The target that the map shows.")
        self.target.setObjectName("map-output-choice")
        self.target.currentIndexChanged.connect(lambda: store.edit({"map_output": self.target.currentData()}))
        self._target_holder = boxed(row(self.target))
        as_control(self.target, "map_output")
        choices = column(
            self.dataset,
            row(self._new_data, new_start, spacing=0),
            self._slice_holder,
            self._pictures_holder,
            self._target_holder,
            STRETCH,
            spacing=2,
        )
        self._usual = boxed(choices)
        self._layout = column(self._usual, self._error, self.metrics, spacing=2)
        self._layout.setStretch(2, 1)
        self.set_body(self._layout)
        self.dataset.currentIndexChanged.connect(self._choose)
        subscribe(
            self,
            store,
            self._show_choice,
            lambda: (
                store.lab.data,
                store.experiment.table,
                store.experiment.hidden_controls,
                store.experiment.map_output,
                store.experiment.pictures,
            ),
        )

    def set_slim(self, slim: bool) -> None:
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if slim else QBoxLayout.Direction.TopToBottom)
        self._layout.setSpacing(12 if slim else 2)
        self.metrics.set_slim(slim)

    def start_painting(self) -> None:
        if self.paint_tools is None:
            from .paint_tools import PaintTools

            self.paint_tools = PaintTools(self._store, self._map)
            self.paint_tools.hide()
            self.paint_tools.done.connect(self.stop_painting)
            self._layout.insertWidget(0, self.paint_tools)
        # The tools take the place of the choice of data at its width, so that the map holds still.
        self.paint_tools.setFixedWidth(self._usual.sizeHint().width())
        self._usual.hide()
        self.paint_tools.start()

    def stop_painting(self) -> None:
        if self.paint_tools and self._usual.isHidden():
            self.paint_tools.stop()
            self._usual.show()
            self.dataset.setFocus()

    def _choose(self) -> None:
        chosen = self.dataset.currentData()
        if chosen not in _COMMANDS:
            self._store.once_ready({"dataset": chosen}, lambda: self._use(chosen))
            return
        self._show_choice()
        if not self.dataset.stepping and (action := self.window().findChild(QAction, chosen)):
            action.trigger()

    def _use(self, dataset: str) -> None:
        self._error.attempt(lambda: choose_data(self._store, {"dataset": dataset}))
        self._show_choice()

    def _show_choice(self) -> None:
        experiment, table = self._store.experiment, self._store.lab.data.table
        self.dataset.offer(experiment.datasets_on_offer | _COMMANDS, experiment.dataset)
        lab = self._store.lab
        self._slice_holder.setVisible(not lab.picture_side and lab.plane.is_slice and len(lab.plane.inputs) == 2)
        # Four or nine columns are seldom pictures, and generated ones always are; the setting can still say otherwise.
        in_doubt = experiment.dataset == OWN_DATA and len(table.input_names) > 9
        self._pictures_holder.setVisible(lab.can_show_pictures and (in_doubt or experiment.pictures != "auto"))
        self._as_pictures.setText("Show as a map" if lab.picture_side else "Show as pictures")
        explain(self._as_pictures, self._as_pictures.text(), SETTINGS["pictures"].help)
        shown = lab.plane.output
        self.target.offer({str(number): name for number, name in enumerate(table.target_names, 1)}, str(shown + 1))
        self._target_holder.setVisible(len(table.target_names) > 1)
        if experiment.dataset == OWN_DATA:
            about = " ".join([table_report(table), *preparation_notes(self._store.lab.data)])
            again = "New split", "Share the same points out differently between training and test."
        else:
            about, again = SETTINGS["dataset"].help, ("New data", "Draw other points of the same kind.")
        explain(self.dataset, SETTINGS["dataset"].label, about)
        explain(self._new_data, *again)
        self._new_data.setText(again[0])

    def _overrule_pictures(self) -> None:
        wanted = not self._store.lab.picture_side
        found = self._store.lab.data.table.holds_pictures
        self._store.edit({"pictures": "auto" if wanted == found else "yes" if wanted else "no"})

    def _offer_axes(self) -> None:
        lab = self._store.lab
        shown = lab.plane.inputs
        names = lab.data.table.input_names
        menu = QMenu(self.slice)
        for axis, title in enumerate(("&Across", "&Up")):
            choices = menu.addMenu(f"{title}: {as_menu_text(names[shown[axis]])}")
            choices.setStyleSheet("QMenu { menu-scrollable: 1; }")
            for index, name in enumerate(names):
                action = choices.addAction(as_menu_text(name), partial(self._set_axis, shown, axis, index))
                action.setCheckable(True)
                action.setChecked(index == shown[axis])
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.slice.mapToGlobal(self.slice.rect().bottomLeft()))

    def _set_axis(self, shown: tuple[int, ...], axis: int, index: int) -> None:
        """Choosing the input that the other axis has swaps the two."""
        inputs = [shown[axis] if each == index else each for each in shown]
        inputs[axis] = index
        self._store.edit({"map_inputs": [each + 1 for each in inputs]})
