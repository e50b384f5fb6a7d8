"""The live loss curve."""

from activation_lab.controller.store import Store
from activation_lab.view.panels.panel import Panel
from activation_lab.view.plots.loss_plot import LossPlot
from activation_lab.view.plots.rewinding import Rewinder
from activation_lab.view.subscription import subscribe
from activation_lab.view.widgets.basics import as_control


class LossPanel(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.plot = LossPlot()
        self.plot.setObjectName("loss-plot")
        as_control(self.plot, "loss_tab")
        Rewinder(self.plot, store)
        self.set_plot(self.plot)
        subscribe(
            self,
            store,
            lambda: self.plot.show_progress(store.lab, store.metrics),
            lambda: (store.lab.progress, store.metrics),
            live=True,
        )
