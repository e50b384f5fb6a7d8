"""Which classes the network takes for which."""

from activation_lab.core.text.metrics import describe_confusion
from activation_lab.view.network.confusion_plot import ConfusionPlot
from activation_lab.view.page import Controllers
from activation_lab.view.widgets.basics import column

from .base import NetworkView, Obstacle


class ConfusionView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.plot = ConfusionPlot()
        self.plot.setObjectName("confusion-plot")
        self.set_body(column(self.plot))

    def obstacle(self) -> Obstacle | None:
        if self.store.lab.data.task.is_classification:
            return None
        reason = "A confusion matrix needs data in which each point has one class."
        return Obstacle(reason, "Use the circle data", {"dataset": "circle"})

    def shown_part(self) -> object:
        return self.store.lab.data, self.store.metrics

    def redraw(self) -> str:
        classes, metrics = self.store.lab.data.classes, self.store.metrics
        self.plot.show_metrics(classes, metrics)
        return describe_confusion(classes, metrics) if metrics else ""


build = ConfusionView
