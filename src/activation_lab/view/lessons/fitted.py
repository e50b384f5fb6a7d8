"""A scroll area that is as tall as its contents, while there is room."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QSizePolicy

from activation_lab.view.widgets.basics import boxed


class Fitted(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.assured = 0
        """The height up to which it gives no room to its neighbours."""
        self._sheet = boxed(layout)
        self._sheet.setProperty("kind", "sheet")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setAccessibleName("Lesson")
        self.setWidget(self._sheet)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        wrapped = self._sheet.heightForWidth(self.width())
        height = wrapped if wrapped >= 0 else self._sheet.sizeHint().height()
        return QSize(0, max(height, self._sheet.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, max(min(self.sizeHint().height(), self.assured), 1))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Left to Qt, the bar would narrow the words until they needed it."""
        scrolls, bar = self.sizeHint().height() > self.height(), Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bar.ScrollBarAlwaysOn if scrolls else bar.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if scrolls else Qt.FocusPolicy.NoFocus)
        self.updateGeometry()
