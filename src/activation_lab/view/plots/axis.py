"""An axis with round ticks, real minus signs and powers of ten."""

import html
import math
from collections.abc import Mapping

import pyqtgraph as pg
from PySide6.QtGui import QFontMetricsF

from ...core.framing import round_up
from ...core.numerals import power_of_ten, show
from ..theme import Theme

_LEAST_GAP_PIXELS = {"left": 30, "bottom": 44}
_MOST_TICKS = 40


class Axis(pg.AxisItem):
    def __init__(self, side: str, theme: Theme) -> None:
        self.powers = self.whole = False
        """Whether positions are exponents of ten, and whether only whole numbers make sense."""
        self.names: Mapping[float, str] | None = None
        """Ticks of the caller's own, in place of numbers."""
        self.caption, self.theme = "", theme
        super().__init__(side, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=4, hideOverlappingLabels=False, textFillLimits=[(0, 10.0)])

    def dress(self, theme: Theme) -> None:
        self.theme = theme
        self.setPen(pg.mkPen(None))
        self.setTextPen(theme.colour("muted"))
        self.setTickFont(theme.font())
        self.label.setFont(theme.font())
        self.setLabel(html.escape(self.caption), color=theme.roles["muted"])

    def ticks(self, low: float, high: float, pixels: float) -> dict[float, str]:
        if self.names is not None:
            return {at: name for at, name in self.names.items() if low <= at <= high}
        gap = _LEAST_GAP_PIXELS[self.orientation] * self.theme.scale * (0.7 if pixels < 150 else 1)
        ticks = self._spaced(low, high, pixels / gap)
        if self.orientation == "bottom" and (widest := self.widest(ticks)) + 10 > gap:
            return self._spaced(low, high, pixels / (widest + 14))
        return ticks

    def widest(self, ticks: dict[float, str]) -> float:
        return QFontMetricsF(self.theme.font()).horizontalAdvance(max(ticks.values(), key=len, default=""))

    def _spaced(self, low: float, high: float, count: float) -> dict[float, str]:
        if not 1e-300 < high - low < math.inf:
            return {}
        step = round_up((high - low) / min(max(count, 1.5), _MOST_TICKS))
        if self.whole or (self.powers and high - low >= 2):
            step = max(step, 1.0)
        positions = [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
        digits = min(max(math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1, 6), 15)
        if not self.powers:
            return {at: show(at, digits) for at in positions}
        return {
            at: power_of_ten(round(at)) if step >= 1 else show(10.0 ** min(at, 308), digits - 3) for at in positions
        }

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        self._shown = self.ticks(low, high, pixels)
        return [(1.0, list(self._shown))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._shown[value] for value in values]
