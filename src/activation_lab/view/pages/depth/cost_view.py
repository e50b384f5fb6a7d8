"""What each function costs on this machine."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.depth.cost import VALUES
from activation_lab.core.text.depth import describe_costs
from activation_lab.core.text.numbers import show
from activation_lab.view.plots.canvas import Mark
from activation_lab.view.plots.labels import Label
from activation_lab.view.plots.marks import Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.theme import function_colours
from activation_lab.view.widgets.basics import STRETCH, Button, as_control, column, label, row

_LONGEST_NAME = 16


def _spoken(costs: Mapping[str, float]) -> str:
    return f"Nanoseconds per value: {', '.join(f'{name} {show(cost, 2)}' for name, cost in costs.items())}."


class CostView(QWidget):
    def __init__(self, measure: Callable[[], None]) -> None:
        super().__init__()
        self.button = Button("Measure", "Time every function on this machine. It takes a moment.", measure, "primary")
        self.button.setObjectName("measure-cost-button")
        as_control(self.button, "measure_cost")
        self.words = label(kind="small", wrap=True)
        tip = f"The best of many timings of {VALUES:,} values each, in NumPy. Other libraries and chips will differ."
        self.plots = [Plot(f"Cost: the {half} half", tip, "nanoseconds per value") for half in ("faster", "slower")]
        top = row(self.button, self.words, spacing=12)
        top.setStretch(1, 1)
        layout = column(top, row(*self.plots), STRETCH, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_costs(self, costs: Mapping[Activation, float], ticked: Sequence[Activation], timing: bool) -> None:
        ranked = sorted(costs, key=costs.__getitem__)
        self.button.setText("Measuring…" if timing else "Measure again" if costs else "Measure")
        self.words.setText(describe_costs(costs))
        colours = function_colours([function.name for function in ticked])
        half = (len(ranked) + 1) // 2
        for plot, part in zip(self.plots, (ranked[:half], ranked[half:]), strict=True):
            plot.setVisible(bool(part))
            marks: list[Mark] = []
            for place, function in enumerate(part):
                cost, colour = costs[function], colours.get(function.name, "faint")
                marks.append(Line(np.array([0, cost]), np.full(2, -float(place)), colour, 10, name=function.label))
                marks.append(Label(cost, -place, show(cost, 2), "text", [(1, 0)], bold=False, pixels=10, gap=1))
            plot.set_ticks(plot.y_axis, {-float(at): each.label[:_LONGEST_NAME] for at, each in enumerate(part)})
            plot.set_view((0, 1.2 * max(costs.values(), default=1.0)), (0.4 - max(half, 1), 0.6))
            plot.describe = partial(_spoken, {function.label: costs[function] for function in part})
            plot.grid = False
            plot.show_marks(marks)
