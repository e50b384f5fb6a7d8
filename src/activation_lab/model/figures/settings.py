"""What can be asked of an exported figure: its plots, its size, its title and the length of an animation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from activation_lab.core.errors import InputError
from activation_lab.model.settings import Number, Text

Size = tuple[int, int]
CURVES = ("function", "derivative")
WORKBENCH_PLOTS = (*CURVES, "map", "network", "loss")
"""Each is the one plot in the panel of its name."""
SMALLEST_SIDE, LARGEST_SIDE, LARGEST_GIF_SIDE = 200, 8000, 2560
GIF_SIZE, USUAL_SECONDS = (1280, 720), 4.0
SHAPES = {"16:9": (1600, 900), "4:3": (1600, 1200), "1:1": (1200, 1200)}
TITLE = Text("Title", "A heading above the plots.", 200)
SECONDS = Number("Seconds", "How long one loop of an animation lasts.", 1, 30)
_SIZE = re.compile(r"(\d{1,9})\s*[x×*,]\s*(\d{1,9})", re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f\ufffe\uffff]+")


@dataclass(frozen=True)
class FigureContent:
    """Either plots and views by name, or a page."""

    plots: tuple[str, ...] = ()
    page: str = ""
    panels: tuple[str, ...] = ()
    """The page's panels, if not the usual ones."""
    picked: Mapping[str, tuple[int, int, int, int]] = field(default_factory=dict)
    """Some of the page's plots, by key, with their places in the window."""
    probe: float | None = None


@dataclass(frozen=True)
class Style:
    theme: str = "light"
    title: str = ""
    pixels: Size | None = None


def read_size(given: Any, animated: bool = False) -> Size:
    """From "1600x900", (1600, 900) or a key of SHAPES."""
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given).strip()
    if text in SHAPES:
        return SHAPES[text]
    if not (found := _SIZE.fullmatch(text)):
        shapes = ", ".join(SHAPES)
        raise InputError(f"A size is in pixels, such as 1600x900, or is one of {shapes}. {text[:40]!r} is neither.")
    size, largest = (int(found[1]), int(found[2])), LARGEST_GIF_SIDE if animated else LARGEST_SIDE
    if min(size) < SMALLEST_SIDE or max(size) > largest:
        kind = "a GIF" if animated else "a figure"
        raise InputError(f"Each side of {kind} must be from {SMALLEST_SIDE} to {largest:,} pixels, not {text}.")
    return size


def read_title(given: Any) -> str:
    """As one line."""
    return _UNPRINTABLE.sub(" ", TITLE.check(given)).strip()
