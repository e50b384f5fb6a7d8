"""One look for each of several things on a plot, and a heading for the plot."""

from PySide6.QtWidgets import QWidget

from activation_lab.core.arrays import Floats
from activation_lab.view.panels.panel import Panel
from activation_lab.view.theme import series_colour
from activation_lab.view.widgets.basics import as_control, column, label, row, unsized

from .canvas import DASHES
from .marks import Line
from .plot import Plot


def series_line(index: int, x: Floats, y: Floats, name: str, width: float = 2.2) -> Line:
    """Series differ in dash as well as in colour."""
    return Line(x, y, series_colour(index), width, DASHES[index % len(DASHES)], name=name)


def headed(plot: Plot, name: str, *beside: QWidget, fills: bool = False) -> Panel:
    """The plot under its title. `name` is its name for lessons, and with "-plot" its object name.

    One that is a panel of its page `fills` the page on request.
    """
    plot.setObjectName(f"{name.replace('_', '-')}-plot")
    as_control(plot, name)
    title = label(plot.title, "title")
    title.setToolTip(plot.toolTip())
    unsized(title)
    heading = row(title, *beside, spacing=4)
    heading.setStretch(0, 1)
    heading.addStrut(26)
    layout = column(heading, plot, spacing=0)
    layout.setStretch(1, 1)
    return Panel(layout, heading if fills else None)
