"""Redrawing a widget from the store, only when it is visible and its part has changed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from activation_lab.controller.store import Store

_NEVER_DRAWN = object()


class Subscription(QObject):
    def __init__(self, widget: QWidget, redraw: Callable[[], None], part: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._redraw, self._part = widget, redraw, part
        self._drawn = _NEVER_DRAWN
        widget.installEventFilter(self)

    def check(self) -> None:
        if self._widget.isVisible() and (part := self._part()) != self._drawn:
            self._drawn = part
            self._redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.check()
        return False


def subscribe(
    widget: QWidget, store: Store, redraw: Callable[[], None], part: Callable[[], object], live: bool = False
) -> Subscription:
    """Call `redraw` when `part()` differs from last time. With `live`, training's progress is a cause too."""
    follower = Subscription(widget, redraw, part)
    store.changed.connect(follower.check)
    if live:
        store.progressed.connect(follower.check)
    return follower
