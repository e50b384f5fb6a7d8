"""A ruler as one of pyqtgraph's axes."""

import html
from collections.abc import Mapping

import pyqtgraph as pg

from ..theme import Theme
from .ruler import Ruler


class Axis(pg.AxisItem):
    def __init__(self, side: str, theme: Theme) -> None:
        self.powers = self.whole = False
        self.names: Mapping[float, str] | None = None
        self.caption, self.theme = "", theme
        super().__init__(side, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=4, hideOverlappingLabels=False, textFillLimits=[(0, 10.0)])

    @property
    def ruler(self) -> Ruler:
        return Ruler(self.orientation == "bottom", self.caption, self.powers, self.whole, self.names)

    def dress(self, theme: Theme) -> None:
        self.theme = theme
        self.setPen(pg.mkPen(None))
        self.setTextPen(theme.colour("muted"))
        self.setTickFont(theme.font())
        self.label.setFont(theme.font())
        self.setLabel(html.escape(self.caption), color=theme.roles["muted"])

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        self._shown = self.ruler.ticks((low, high), pixels, self.theme)
        return [(1.0, list(self._shown))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._shown[value] for value in values]
