"""From the plots on a page to a figure."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from activation_lab.view.pages.network.views.base import NetworkView

from .figure import Figure, exportable_in, placed
from .placement import Placed


def plots_by_key(parent: QWidget) -> dict[str, QWidget]:
    """The plots on show, under keys that find the same plots on another copy of the page."""
    seen, plots = Counter[str](), {}
    for plot in exportable_in(parent):
        kind = plot.objectName() or type(plot).__name__
        seen[kind] += 1
        plots[f"{kind}:{seen[kind]}"] = plot
    return plots


def figure_of(plots: Sequence[QWidget], places: Sequence[QRect] = ()) -> Figure:
    """As they are now, and without `places`, as they lie on screen."""
    parts = [placed(plot) for plot in plots]
    if places:
        parts = [Placed(part, place) for (part, _), place in zip(parts, places, strict=True)]
    views = dict.fromkeys(view for plot in plots if (view := view_around(plot)))
    return Figure(parts, " ".join(filter(None, (view.caption() for view in views))))


def view_around(widget: QWidget | None) -> NetworkView | None:
    while widget is not None and not isinstance(widget, NetworkView):
        widget = widget.parentWidget()
    return widget
