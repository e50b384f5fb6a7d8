"""Every colour in the app, by role. Series and classes use the Okabe-Ito palette."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle

from PySide6.QtGui import QColor, QFont, QFontMetrics

BASE_FONT_PIXELS = 13


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    roles: dict[str, str]
    series: tuple[str, ...]
    map_strength: float
    """Maps stop short of the full colour, so that points of that colour still stand out on them."""
    scale: float = 1.0
    """Multiplies type sizes, for presenting."""

    def colour(self, role: str, opacity: float = 1.0) -> QColor:
        """For a name in `roles`, or one made by `series_colour`."""
        index = role.removeprefix("series")
        return _colour(self.roles[role] if index == role else self.series[int(index) % len(self.series)], opacity)

    @property
    def thickness(self) -> float:
        """Multiplies line widths, which a projector washes out sooner than type."""
        return 2 * self.scale - 1 if self.scale < 1.25 else 1.2 * self.scale

    def text_width(self, text: str) -> int:
        """In the body's type."""
        return QFontMetrics(self.font(BASE_FONT_PIXELS)).horizontalAdvance(text)

    def font(self, pixels: float = 11, bold: bool = False) -> QFont:
        return _font(round(pixels * self.scale), bold)


@lru_cache(maxsize=256)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@lru_cache(maxsize=64)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def series_colour(index: int) -> str:
    """The role of the colour for a series or class. Blue and orange come first."""
    return f"series{index}"


_USUAL_SERIES = {"sigmoid": 0, "tanh": 1, "relu": 2, "linear": 3}
_SPARE_SERIES = (4, 6, 7, 5, 3, 2, 1, 0)


def function_series(names: Sequence[str]) -> list[int]:
    """A series for each function. The usual ones keep theirs on every page, whatever else is ticked."""
    usual = {name: index for name, index in _USUAL_SERIES.items() if name in names}
    spare = cycle([index for index in _SPARE_SERIES if index not in usual.values()])
    return [usual.pop(name) if name in usual else next(spare) for name in names]


def function_colours(names: Sequence[str]) -> dict[str, str]:
    return {name: series_colour(index) for name, index in zip(names, function_series(names), strict=True)}


NEGATIVE, POSITIVE = series_colour(0), series_colour(1)

# fmt: off
LIGHT = Theme(
    "light",
    {
        "window": "#f3f5f9", "card": "#ffffff", "border": "#dde2ea", "grid": "#e9ecf2", "band": "#f1f3f7",
        "text": "#1b2433", "muted": "#5d6879", "faint": "#a7b0be", "hover": "#f0f3f8",
        "accent": "#0072b2", "accent_hover": "#00629a", "accent_soft": "#e3f0f8", "on_accent": "#ffffff",
        "warning": "#a33f00", "warning_soft": "#fdeee2", "good": "#00714f", "good_soft": "#e0f4ed",
    },
    ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#3a3f47", "#b5a800"),
    map_strength=0.55,
)
DARK = Theme(
    "dark",
    {
        "window": "#12161d", "card": "#1b212b", "border": "#323b4a", "grid": "#2a323f", "band": "#232a36",
        "text": "#e6eaf1", "muted": "#a0abbc", "faint": "#5f6b7d", "hover": "#252d3a",
        "accent": "#56b4e9", "accent_hover": "#7cc6f0", "accent_soft": "#1e3547", "on_accent": "#0c1620",
        "warning": "#ffb27a", "warning_soft": "#3d2a1d", "good": "#5fd6ae", "good_soft": "#17382f",
    },
    ("#56b4e9", "#e69f00", "#1fc296", "#dd8fbb", "#f2762a", "#3d82d6", "#d5dae3", "#f0e442"),
    map_strength=0.4,
)
# fmt: on
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
