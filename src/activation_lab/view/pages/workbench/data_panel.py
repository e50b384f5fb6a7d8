"""Beside the map: the choice of data, and the figures that say how training is going."""

from PySide6.QtWidgets import QWidget

from ....controller.network_edits import choose_data
from ....controller.store import Store
from ....controller.trainer import Trainer
from ....core.datasets import DATASETS
from ....model.experiment import OWN_DATA, SETTINGS
from ...following import follow
from ...widgets.basics import Button, Combo, as_control, column, row
from ...widgets.messages import ErrorLine
from .figures import Figures


class DataPanel(QWidget):
    def __init__(self, store: Store, trainer: Trainer, decision_map: QWidget | None = None) -> None:
        super().__init__()
        self._store = store
        self.dataset = Combo(SETTINGS["dataset"].label, SETTINGS["dataset"].help)
        self.dataset.setMinimumContentsLength(8)
        self.dataset.setObjectName("dataset-choice")
        as_control(self.dataset, "dataset")
        self._error = ErrorLine()
        new_data = Button("New data", "Draw other points of the same kind.", trainer.new_data, "link")
        new_start = Button("New start", "Start again from other random weights.", trainer.new_start, "link")
        for button, name, key in ((new_data, "new-data-button", "data_seed"), (new_start, "new-start-button", "seed")):
            button.setObjectName(name)
            as_control(button, key)
        self.figures = Figures(store)
        layout = column(self.dataset, row(new_data, new_start, spacing=0), self._error, self.figures, spacing=2)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.dataset.currentIndexChanged.connect(self._choose)
        follow(self, store, self._show_choice, lambda: (store.experiment.dataset, store.experiment.table))

    def _choose(self) -> None:
        self._error.attempt(lambda: choose_data(self._store, {"dataset": self.dataset.currentData()}))
        self._show_choice()

    def _show_choice(self) -> None:
        experiment = self._store.experiment
        own = {OWN_DATA: experiment.table.name} if experiment.table else {}
        self.dataset.offer({name: each.label for name, each in DATASETS.items()} | own, experiment.dataset)
