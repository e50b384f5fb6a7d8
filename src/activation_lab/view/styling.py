"""Giving widgets the theme's style sheet, part by part.

A sheet on the application would restyle every page and dialog at each change of theme, though most are out of sight.
"""

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from .look import look


def keep_styled(widget: QWidget) -> None:
    """It and all within it, which must not lie in another such widget. While hidden, it waits until it is shown."""
    if not widget.findChild(_Styled, options=Qt.FindChildOption.FindDirectChildrenOnly):
        _Styled(widget)


def keep_children_styled(parent: QWidget, exception: QWidget) -> None:
    """Those that it has and any that it gets, such as dialogs."""
    parent.installEventFilter(_ChildWatcher(parent, exception))


class _Styled(QObject):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self._restyle()
        look().sheet_changed.connect(self._follow_theme)

    def _follow_theme(self) -> None:
        if self._widget.isVisible():
            self._restyle()
        else:
            self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._widget.removeEventFilter(self)
            self._restyle()
        return False

    def _restyle(self) -> None:
        if self._widget.styleSheet() != look().sheet:
            # Clearing the old sheet first is quicker than replacing it.
            self._widget.setStyleSheet("")
            self._widget.setStyleSheet(look().sheet)


class _ChildWatcher(QObject):
    def __init__(self, parent: QWidget, exception: QWidget) -> None:
        super().__init__(parent)
        self._exception = exception

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished():
            child = event.child()
            if isinstance(child, QWidget) and child is not self._exception:
                keep_styled(child)
        return False
