"""Linear layers multiplied out into one, and the proof that nothing changed."""

import numpy as np
from PySide6.QtWidgets import QWidget

from activation_lab.core.activations.activation import Activation
from activation_lab.core.analysis.curves.axis_limits import padded
from activation_lab.core.analysis.depth.collapse import Collapse
from activation_lab.core.analysis.depth.stack import Stack
from activation_lab.core.text.depth import describe_collapse
from activation_lab.core.text.numbers import show, subscript
from activation_lab.view.plots.cells import show_cells
from activation_lab.view.plots.dots import Dots
from activation_lab.view.plots.marks import Line
from activation_lab.view.plots.plot import Plot
from activation_lab.view.plots.series import headed
from activation_lab.view.widgets.basics import STRETCH, column, label, row

_CORNER, _MOST_DOTS = 4, 120


class CollapseView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.matrix = Plot(
            "One layer: W and b", f"The product of all the layers, or its first {_CORNER} rows and columns."
        )
        self.outputs = Plot(
            "Same outputs",
            "Each dot is an output, worked out both ways. On the line they agree.",
            "all layers",
            "one layer",
        )
        self.words = label(wrap=True)
        self._plots = [headed(self.matrix, "collapse_matrix"), headed(self.outputs, "collapse_outputs")]
        layout = row(*self._plots, column(self.words, STRETCH, margins=(0, 6)), spacing=14)
        for place, share in enumerate((44, 28, 28)):
            layout.setStretch(place, share)
        self.setLayout(layout)

    def show_message(self, message: str) -> None:
        """In place of the plots."""
        for plot in self._plots:
            plot.hide()
        self.words.setText(message)

    def show_collapse(self, collapse: Collapse, linear: Activation, stack: Stack) -> None:
        for plot in self._plots:
            plot.show()
        width = len(collapse.biases)
        corner = np.column_stack([collapse.weights[:_CORNER, :_CORNER], collapse.biases[:_CORNER]])
        numbers = [subscript(number + 1) for number in range(len(corner))]
        columns = [*(f"x{number}" for number in numbers), "b"]
        show_cells(self.matrix, corner, float(np.abs(corner).max()) or 1.0, [f"y{each}" for each in numbers], columns)
        self.matrix.set_labels(f"a corner of W, which is {width} × {width}" if width > _CORNER else "W, then b", "")

        deep, single = collapse.deep.ravel()[:_MOST_DOTS], collapse.single.ravel()[:_MOST_DOTS]
        span = padded(min(float(deep.min()), 0.0), max(float(deep.max()), 0.0))
        self.outputs.describe = lambda: f"The two ways differ by at most {show(collapse.error)} of the largest output."
        self.outputs.set_view(span, span)
        self.outputs.show_marks([Line(np.array(span), np.array(span), "faint", 1.0), Dots(deep, single, radius=3)])
        self.words.setText(describe_collapse(collapse, linear, stack.layers, stack.options))
