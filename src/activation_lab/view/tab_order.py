"""Tab follows the layout. Qt's own order is that of creation, and many controls are made only when wanted."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def follow_layout(window: QWidget) -> None:
    for first, second in pairwise(_stops(window)):
        QWidget.setTabOrder(first, second)


def _stops(parent: QWidget) -> Iterator[QWidget]:
    children = [each for each in parent.children() if isinstance(each, QWidget) and not each.isWindow()]
    layout = parent.layout()
    for child in sorted(filter(QWidget.isVisible, children), key=lambda each: _place(layout, each) if layout else ()):
        yield from [child] if child.focusPolicy() & Qt.FocusPolicy.TabFocus else _stops(child)


def _place(layout: QLayout, widget: QWidget) -> tuple[int, ...]:
    """Its index in each of the nested layouts. Empty if it is in none.

    `itemAt` would be shorter, but PySide keeps its wrappers after Qt has deleted the items, and later crashes on them.
    """
    if (index := layout.indexOf(widget)) >= 0:
        return (index,)
    for inner in layout.children():
        if isinstance(inner, QLayout) and (place := _place(inner, widget)):
            return (layout.indexOf(inner), *place)
    return ()
