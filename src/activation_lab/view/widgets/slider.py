"""A slider over the round values of a numeric setting."""

import math

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider

from activation_lab.model.settings import Number

_LOG_STEPS = (1, 1.5, 2, 3, 5, 7)


def _stops(setting: Number) -> list[float]:
    low, high = setting.slider or (setting.low, setting.high)
    if setting.log:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        values = [float(f"{step}e{power}") for power in powers for step in _LOG_STEPS]
        values = [low, high, *(value for value in values if low <= value <= high)]
        return sorted(
            {round(value) if setting.whole else value for value in values} | ({0} if setting.low == 0 else set())
        )
    decimals = 0 if setting.whole else -math.floor(math.log10((high - low) / 100) + 1e-9)
    return [step / 10**decimals for step in range(round(low * 10**decimals), round(high * 10**decimals) + 1)]


class Slider(QSlider):
    def __init__(self, setting: Number) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._shown = -math.inf
        self.set_stops(setting)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_stops(self, setting: Number) -> None:
        self.stops = np.array(_stops(setting), dtype=np.float64)
        with QSignalBlocker(self):
            self.setRange(0, len(self.stops) - 1)
        self.setPageStep(10 if len(self.stops) > 50 else 3)
        self.show_number(self._shown if math.isfinite(self._shown) else float(self.stops[0]))

    @property
    def number(self) -> float:
        return float(self.stops[self.value()])

    @property
    def exact_number(self) -> float:
        """The value that was shown, which may lie between the stops or beyond them, unless the handle has left it."""
        return self._shown if self.nearest_stop(self._shown) == self.value() else self.number

    def nearest_stop(self, number: float) -> int:
        return int(np.abs(self.stops - min(max(number, self.stops[0]), self.stops[-1])).argmin())

    def show_number(self, number: float) -> None:
        """Move to the nearest stop without emitting, so that 1.234 is not written back as 1.2."""
        self._shown = number
        if self.isSliderDown():
            return
        self.blockSignals(True)
        self.setValue(self.nearest_stop(number))
        self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        option = QStyleOptionSlider()
        self.initStyleOption(option)
        handle = self.style().subControlRect(
            QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle, self
        )
        if event.button() == Qt.MouseButton.LeftButton and not handle.contains(event.position().toPoint()):
            # A click on the groove should jump there and start a drag, which Qt does for the middle button.
            middle = Qt.MouseButton.MiddleButton
            event = QMouseEvent(
                event.type(), event.position(), event.globalPosition(), middle, middle, event.modifiers()
            )
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
