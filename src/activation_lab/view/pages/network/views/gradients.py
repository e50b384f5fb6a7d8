"""How large a gradient reaches each layer."""

from activation_lab.core.text.metrics import describe_gradients
from activation_lab.view.network.gradient_plot import GradientPlot
from activation_lab.view.page import Controllers
from activation_lab.view.widgets.basics import column

from .base import NetworkView


class GradientsView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.plot = GradientPlot()
        self.plot.setObjectName("gradient-plot")
        self.set_body(column(self.plot))

    def shown_part(self) -> object:
        return self.store.metrics

    def redraw(self) -> str:
        metrics = self.store.metrics
        self.plot.show_metrics(metrics)
        return describe_gradients(metrics) if metrics else ""


build = GradientsView
