"""Accessible interfaces that work their words out when a screen reader asks, so that drawing pays nothing for them."""

from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget
from shiboken6 import Shiboken, VoidPtr

from activation_lab.core.text.numbers import show
from activation_lab.view.widgets.slider import Slider


@runtime_checkable
class Described(Protocol):
    """A widget that paints itself, and can say what it shows."""

    def sentence(self) -> str: ...


class _Picture(QAccessibleWidget):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, QAccessible.Role.Graphic)

    def text(self, kind: QAccessible.Text) -> str:
        usual, widget = super().text(kind), self.object()
        if kind == QAccessible.Text.Description and isinstance(widget, Described):
            return f"{widget.sentence()} {usual}".strip()
        return usual


class _NumberSlider(QAccessibleWidget, QAccessibleValueInterface):
    """Qt's own would speak the place of the handle among the stops."""

    def __init__(self, slider: Slider) -> None:
        QAccessibleWidget.__init__(self, slider, QAccessible.Role.Slider)
        QAccessibleValueInterface.__init__(self)

    @property
    def _slider(self) -> Slider:
        slider = self.object()
        assert isinstance(slider, Slider)
        return slider

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        if kind == QAccessible.InterfaceType.ValueInterface:
            # C++ wants the address of the second base class.
            return VoidPtr(Shiboken.getCppPointer(self)[1])
        return super().interface_cast(kind)

    def text(self, kind: QAccessible.Text) -> str:
        return show(self.currentValue(), 6) if kind == QAccessible.Text.Value else super().text(kind)

    def currentValue(self) -> float:
        return self._slider.exact_number

    def setCurrentValue(self, value: Any) -> None:
        self._slider.setValue(self._slider.nearest_stop(float(value)))

    def minimumValue(self) -> float:
        return min(float(self._slider.stops[0]), self.currentValue())

    def maximumValue(self) -> float:
        return max(float(self._slider.stops[-1]), self.currentValue())

    def minimumStepSize(self) -> float:
        stops, above = self._slider.stops, min(self._slider.value() + 1, self._slider.maximum())
        return float(stops[above] - stops[above - 1])


def interface_for(class_name: str, target: QObject) -> QAccessibleInterface | None:
    """For `QAccessible.installFactory`. None leaves the widget to Qt."""
    if isinstance(target, Slider):
        return _NumberSlider(target)
    if isinstance(target, QWidget) and isinstance(target, Described):
        return _Picture(target)
    return None


def announce(widget: QWidget, words: str) -> None:
    """For a move within a widget, which a screen reader would not notice."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))
