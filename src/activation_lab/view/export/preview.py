"""A figure drawn to fit the export dialog."""

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from activation_lab.view.look import look
from activation_lab.view.theme import Theme

from . import formats
from .figure import Figure


class FigurePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(320, 200)
        self._shown: tuple[Figure, Theme] | None = None
        self._image = QImage()
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._draw)

    def show_figure(self, figure: Figure, theme: Theme) -> None:
        self._shown = figure, theme
        self._soon.start()

    def _draw(self) -> None:
        if self._shown:
            size, ratio = self._shown[0].size, self.devicePixelRatioF()
            fit = min((self.width() - 2) / size.width(), (self.height() - 2) / size.height())
            self._image = formats.picture(*self._shown, fit * ratio)
            self._image.setDevicePixelRatio(ratio)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(QPointF(), self._image.deviceIndependentSize())
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(box.toRect().adjusted(-1, -1, 1, 1), look().theme.colour("faint"))
            painter.drawImage(box.toRect().topLeft(), self._image)
