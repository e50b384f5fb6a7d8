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
    for child in dict.fromkeys([*_laid_out(parent.layout()), *children]):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.isVisible():
            yield child
        elif child.isVisible():
            yield from _stops(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        yield from [widget] if (widget := item.widget()) else _laid_out(item.layout())
