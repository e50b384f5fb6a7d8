"""The one control for numbers: a label, a field and a slider, with reset and sweep buttons if wanted."""

import math
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from activation_lab.controller.store import Store
from activation_lab.core.text.numbers import show
from activation_lab.model.settings import Number
from activation_lab.view.look import look

from .basics import STRETCH, Button, column, explain, label, row, unsized
from .field import Field
from .messages import ErrorLine
from .slider import Slider

_GAP = 2
_KEY_PAUSE_MS = 600
_SWEEP_SECONDS = 8.0
# A sweep of a signed setting stays in the middle of its slider, where the curve is still in view.
_SIGNED_SWEEP_SHARE = 0.5


class NumberControl(QWidget):
    def __init__(
        self,
        store: Store,
        setting: Number,
        name: str,
        commit: Callable[[float, object], object],
        default: float | None = None,
        sweeps: bool = False,
        key: str = "",
    ) -> None:
        """`commit(value, gesture)` may raise InputError. A `default` adds a reset button.

        With the `key` of its setting, a value that needs large data waits until that is ready.
        The slider's object name is `name` + "-slider", and likewise the field's and the buttons'.
        """
        super().__init__()
        self._store, self._setting, self._commit, self._key = store, setting, commit, key
        self._value = 0.0
        self.caption = label(setting.label)
        unsized(self.caption)
        self.slider = Slider(setting)
        self.field = Field(setting.label, setting.help, self._typed)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.error = ErrorLine()
        explain(self.slider, setting.label, setting.help)
        self.caption.setToolTip(self.slider.toolTip())
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._release)
        self._key_pause = QTimer(self, singleShot=True, interval=_KEY_PAUSE_MS)
        self._key_pause.timeout.connect(self._release)
        self._sweep_timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._sweep_timer.timeout.connect(self._sweep_on)
        self._sweep_start = 0.0

        parts: dict[str, QWidget] = {}
        self._play: Button | None = None
        if sweeps:
            tip = "Sweep this slider back and forth. Press again to stop."
            parts["sweep"] = self._play = Button(f"Sweep {setting.label}", tip, self._toggle_sweep, "icon", "play")
            store.undo_group.indexChanged.connect(self._stop_if_undone)
        if default is not None:
            tip = f"Set it back to {show(default)}."
            parts["reset"] = Button(f"Reset {setting.label}", tip, lambda: self._typed(default), "icon", "reset")
        for part, widget in (parts | {"slider": self.slider, "field": self.field}).items():
            widget.setObjectName(f"{name}-{part}")
        self._beside = (*parts.values(), self.field)
        self._top = row(self.caption, row(STRETCH, *self._beside, spacing=_GAP), spacing=_GAP)
        self._top.setStretch(0, 1)
        self.setLayout(column(self._top, self.slider, self.error, spacing=1))
        look().changed.connect(self._fit_field)
        self._fit_field()

    @property
    def sweep_span(self) -> tuple[float, float] | None:
        """The values that it is sweeping between, if it is."""
        return self._span() if self._sweep_timer.isActive() else None

    def show_value(self, value: float) -> None:
        if value != self._value:
            self.error.say("")
        self._value = value
        # A typed value comes back as typed; one that training or a drag produced is cut to fit.
        fitting = (text for digits in (10, 4, 3) if len(text := show(value, digits)) <= 8)
        self.field.show_text(next(fitting, None) or show(value, 2))
        self.slider.show_number(value)

    def stop_sweep(self) -> None:
        if self._play and self._sweep_timer.isActive():
            self._sweep_timer.stop()
            self._play.set_glyph("play")
            self._release()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A label with no room beside the field takes a line of its own."""
        metrics, text = self.caption.fontMetrics(), self._setting.label
        taken = sum(min(each.sizeHint().width(), each.maximumWidth()) + _GAP for each in self._beside)
        fits = metrics.horizontalAdvance(text) <= self.width() - taken
        self.caption.setText(metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width()))
        direction = QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        if direction != self._top.direction():
            self._top.setDirection(direction)
            self._top.setStretch(0, int(fits))
            self._top.setSpacing(_GAP if fits else 1)

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop_sweep()
        self._release()

    def _fit_field(self) -> None:
        self.field.setFixedWidth(look().theme.text_width("−0.00000") + 14)

    def _typed(self, typed: str | float) -> None:
        self.stop_sweep()
        self._release()
        self._offer(typed, lambda: self._commit(self._setting.check(typed), None))

    def _slid(self) -> None:
        self.stop_sweep()
        self._offer(self.slider.number, partial(self._commit, self.slider.number, self))
        # A run of key presses is one gesture too.
        self._key_pause.start()

    def _offer(self, value: str | float, commit: Callable[[], object]) -> None:
        if self._key:
            self._store.once_ready({self._key: value}, lambda: self.error.attempt(commit))
        else:
            self.error.attempt(commit)

    def _release(self) -> None:
        if not self.slider.isSliderDown() and not self._sweep_timer.isActive():
            self._store.release(self)

    def _span(self) -> tuple[float, float]:
        low, high = float(self.slider.stops[0]), float(self.slider.stops[-1])
        share = _SIGNED_SWEEP_SHARE if low < 0 else 1.0
        return low * share, high * share

    def _toggle_sweep(self) -> None:
        if self._sweep_timer.isActive() or not self._play:
            self.stop_sweep()
            return
        low, high = self._span()
        phase = math.acos(min(max(1 - 2 * (self._value - low) / (high - low), -1), 1))
        self._sweep_start = time.monotonic() - phase / math.tau * _SWEEP_SECONDS
        self._play.set_glyph("pause")
        self._sweep_timer.start()

    def _sweep_on(self) -> None:
        low, high = self._span()
        phase = math.tau * (time.monotonic() - self._sweep_start) / _SWEEP_SECONDS
        value = round(low + (high - low) * (1 - math.cos(phase)) / 2, 2 if high - low > 1 else 3)
        if not (self.isEnabled() and self.error.attempt(lambda: self._commit(value, self))):
            self.stop_sweep()

    def _stop_if_undone(self) -> None:
        if self._sweep_timer.isActive() and self._store.undo_group.canRedo():
            self.stop_sweep()
