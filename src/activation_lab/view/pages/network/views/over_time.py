"""The loss, and each layer's gradient size, saturated share and dead share, against the epoch."""

import math

import numpy as np
from PySide6.QtWidgets import QGridLayout

from activation_lab.core.analysis.network.over_time import Health, health_of
from activation_lab.core.arrays import Floats
from activation_lab.core.text.over_time import describe_layers, describe_over_time
from activation_lab.view.page import Controllers
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.labels import Legend, Note
from activation_lab.view.plots.loss_plot import FADED, LossPlot, decade_range, epoch_rules
from activation_lab.view.plots.marks import Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.rewinding import Rewinder
from activation_lab.view.plots.series import headed
from activation_lab.view.theme import series_colour
from activation_lab.view.widgets.basics import Button

from .base import NetworkView

_MOST_COLOURED = 4
_PERCENT_RANGE = (-6.0, 106.0)
_NO_LAYERS = "No hidden layers"


def _layer_lines(epochs: Floats, values: Floats, layers: int, opacity: float = 1.0) -> list[Line]:
    """In a deep network, the layers between the first and the last share one colour and one name."""
    lines = []
    for layer, own in enumerate(values):
        if layer == layers:
            colour, width, name = "muted", 1.0, "output"
        elif layers <= _MOST_COLOURED or layer in (0, layers - 1):
            colour, width, name = (
                series_colour(layer if layers <= _MOST_COLOURED else min(layer, 1)),
                1.8,
                f"layer {layer + 1}",
            )
        else:
            colour, width, name = series_colour(2), 1.0, f"2 to {layers - 1}"
        lines.append(Line(epochs, own, colour, width, opacity=opacity, name=name))
    return lines


class OverTimeView(NetworkView):
    def __init__(self, controllers: Controllers) -> None:
        super().__init__(controllers)
        self.loss = LossPlot()
        self.gradients = Plot(
            "Gradient size", "The root mean square of each layer’s weight gradients, on a log axis.", "epoch", "RMS"
        )
        self.saturated = Plot(
            "Saturated, %",
            "The share of each layer’s slopes, over the training points, that are under a fifth of the peak.",
            "epoch",
        )
        self.dead = Plot("Dead, %", "The share of each layer’s units with no slope on any training point.", "epoch")
        self._replay = Button(
            "Train again from 0",
            "Start over, and train to this epoch with the present settings. Undo brings this run back.",
            self._train_again,
            "link",
        )
        self._replay.setObjectName("train-again-button")
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(headed(self.loss, "time_loss", self._replay), 0, 0)
        grid.addWidget(headed(self.gradients, "time_gradients"), 1, 0)
        grid.addWidget(headed(self.saturated, "time_saturated"), 0, 1)
        grid.addWidget(headed(self.dead, "time_dead"), 1, 1)
        for place, stretch in enumerate((3, 2)):
            grid.setColumnStretch(place, stretch)
            grid.setRowStretch(place, 1)
        for plot in (self.loss, self.gradients, self.saturated, self.dead):
            plot.x_axis.whole = True
            Rewinder(plot, self.store)
        self.set_body(grid)

    def shown_part(self) -> object:
        return self.store.lab.progress, self.store.metrics

    def redraw(self) -> str:
        lab, metrics = self.store.lab, self.store.metrics
        progress, layers = lab.progress, len(lab.experiment.hidden)
        now = health_of(progress, layers, metrics)
        whole = health_of(progress.rewound_from.progress, layers) if progress.rewound_from else now
        self.loss.show_progress(lab, metrics)
        self._show_layers(now, whole, layers)
        from_the_start = progress.checkpoints and not progress.checkpoints[0].epoch
        self._replay.setVisible(progress.epoch > 0 and not from_the_start)
        return describe_over_time(now, progress)

    def caption(self) -> str:
        lab = self.store.lab
        return describe_layers(health_of(lab.progress, len(lab.experiment.hidden), self.store.metrics))

    def _show_layers(self, now: Health, whole: Health, layers: int) -> None:
        x_range = self.loss.x_range
        self.gradients.set_view(x_range, decade_range(np.append(whole.gradients, now.gradients)), log_y=True)
        self.saturated.set_view(x_range, _PERCENT_RANGE)
        self.dead.set_view(x_range, _PERCENT_RANGE)
        for plot, values, ahead, without in (
            (self.gradients, now.gradients, whole.gradients, "Too large to measure"),
            (self.saturated, 100 * now.saturated, 100 * whole.saturated, "For bounded functions only"),
            (self.dead, 100 * now.dead, 100 * whole.dead, ""),
        ):
            marks: list[Mark] = [*epoch_rules(self.store.lab.progress)]
            if whole is not now:
                marks += _layer_lines(whole.epochs, ahead, layers, FADED)
            lines = _layer_lines(now.epochs, values, layers)
            marks += [*lines, *(Dots(line.x[-1:], line.y[-1:], line.colour, 3) for line in lines)]
            if len(now.epochs) and np.isnan(values).all():
                marks.append(Note(without if len(values) else _NO_LAYERS))
            elif plot is self.gradients:
                marks.append(Legend(list({line.name: line for line in lines}.values()), most_rows=1 + (layers > 2)))
            plot.remark = self.loss.remark
            plot.show_marks(marks)

    def _train_again(self) -> None:
        trainer, epoch = self.controllers.trainer, self.store.lab.progress.epoch
        trainer.reset()
        trainer.play(epoch, least_speed=math.inf)


build = OverTimeView
