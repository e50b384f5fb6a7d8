"""What an axis says: round ticks, real minus signs and powers of ten."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QFontMetricsF

from activation_lab.core.analysis.curves.axis_limits import round_up
from activation_lab.core.text.numbers import power_of_ten, show
from activation_lab.view.theme import Theme

Range = tuple[float, float]
Ticks = Mapping[float, str]
_LEAST_GAP_ACROSS, _LEAST_GAP_UP = 36, 30
_MOST_TICKS = 40


@dataclass
class Axis:
    across: bool
    caption: str = ""
    powers: bool = False
    """Positions are exponents of ten."""
    whole: bool = False
    """Only whole numbers make sense."""
    names: Ticks | None = None
    """Ticks of the caller's own, in place of numbers."""
    least_width: float = 0.0
    """At the usual type size. It lets plots that share an x axis line up."""

    def ticks(self, span: Range, pixels: float, theme: Theme) -> Ticks:
        if self.names is not None:
            return {at: name for at, name in self.names.items() if span[0] <= at <= span[1]}
        gap = (_LEAST_GAP_ACROSS if self.across else _LEAST_GAP_UP) * theme.scale * (0.7 if pixels < 150 else 1)
        ticks = _spaced(*span, pixels / gap, self.powers, self.whole)
        if self.across and (widest := _widest(ticks, theme)) + 10 > gap:
            return _spaced(*span, pixels / (widest + 14), self.powers, self.whole)
        return ticks

    def thickness(self, span: Range, pixels: float, theme: Theme) -> float:
        """The room that it needs below the plot, or to its left."""
        if self.across:
            return (35 if self.caption else 20) * theme.scale
        widest = _widest(self.ticks(span, pixels, theme), theme)
        needed = max(widest, 18 * theme.scale) + 8 + (17 * theme.scale if self.caption else 0)
        return max(needed, self.least_width * theme.scale)


def _widest(ticks: Ticks, theme: Theme) -> float:
    return QFontMetricsF(theme.font()).horizontalAdvance(max(ticks.values(), key=len, default=""))


@lru_cache(maxsize=64)
def _spaced(low: float, high: float, count: float, powers: bool, whole: bool) -> Ticks:
    """Kept, since every frame asks again for the same ones."""
    if not 1e-300 < high - low < math.inf:
        return {}
    step = round_up((high - low) / min(max(count, 1.5), _MOST_TICKS))
    if whole or (powers and high - low >= 2):
        step = max(step, 1.0)
    positions = [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
    digits = min(max(math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1, 6), 15)
    if not powers:
        return {at: show(at, digits) for at in positions}
    return {at: power_of_ten(round(at)) if step >= 1 else show(10.0 ** min(at, 308), digits - 3) for at in positions}
