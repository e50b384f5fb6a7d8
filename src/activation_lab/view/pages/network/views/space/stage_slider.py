"""A slider along the journey through the network, with each stage's name under its place."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionSlider, QWidget

from activation_lab.model.editing import declaration
from activation_lab.model.settings import Number
from activation_lab.view.look import look
from activation_lab.view.widgets.basics import as_control, column, explain
from activation_lab.view.widgets.slider import Slider

_STEPS = 100
"""In each stage."""
_SNAP = 0.06


class StageSlider(QWidget):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        setting = declaration("network.stage")
        assert isinstance(setting, Number)
        self.names: list[str] = []
        self.slider = Slider(setting)
        self.slider.setObjectName("network-stage-slider")
        self.slider.setSingleStep(_STEPS // 4)
        self.slider.setPageStep(_STEPS)
        explain(self.slider, setting.label, "Glide through the network. Page Up and Page Down move a whole stage.")
        as_control(self, "network.stage")
        self.slider.valueChanged.connect(self._announce)
        self.setLayout(column(self.slider, None, spacing=0))
        look().changed.connect(self.updateGeometry)

    def show_position(self, names: list[str], position: float) -> None:
        before = self.names, self.slider.value()
        if names != self.names:
            self.names = names
            self.slider.stops = np.arange((len(names) - 1) * _STEPS + 1) / _STEPS
            self.slider.blockSignals(True)
            self.slider.setMaximum(len(self.slider.stops) - 1)
            self.slider.blockSignals(False)
        self.slider.show_number(position)
        if before != (names, self.slider.value()):
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.slider.sizeHint().height() + round(18 * look().theme.scale))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _announce(self) -> None:
        position = self.slider.number
        self.moved.emit(round(position) if abs(position - round(position)) < _SNAP else position)

    def _places(self) -> list[float]:
        option = QStyleOptionSlider()
        self.slider.initStyleOption(option)
        parts = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self.slider
        inset = self.slider.style().subControlRect(*parts).width() / 2
        return np.linspace(inset, self.width() - inset, len(self.names)).tolist()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.moved.emit(int(np.abs(np.subtract(self._places(), event.position().x())).argmin()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Names that would overlap are left out, but never the nearest stage's."""
        theme, top, nearest = look().theme, self.slider.geometry().bottom(), round(self.slider.number)
        places, written = list(enumerate(self._places())), list[QRectF]()
        with QPainter(self) as painter:
            for stage, x in sorted(places, key=lambda each: (each[0] != nearest, each[0] % 2)):
                painter.fillRect(QRectF(round(x), top, 1, 4), theme.colour("faint"))
                font = theme.font(11, stage == nearest)
                box = QRectF(
                    0, top + 3, QFontMetricsF(font).horizontalAdvance(self.names[stage]), self.height() - top - 3
                )
                box.moveLeft(min(max(x - box.width() / 2, 0), self.width() - box.width()))
                if not any(box.adjusted(-14, 0, 14, 0).intersects(other) for other in written):
                    written.append(box)
                    painter.setFont(font)
                    painter.setPen(theme.colour("accent" if stage == nearest else "muted"))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, self.names[stage])
