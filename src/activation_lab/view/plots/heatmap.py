"""Numbers as coloured images."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from activation_lab.core.arrays import Floats
from activation_lab.view.theme import NEGATIVE, POSITIVE, Theme, series_colour

_LEVELS = 128


@lru_cache(maxsize=32)
def _ramps(theme: Theme, roles: tuple[str, ...], strength: float) -> NDArray[np.uint32]:
    """For each role, _LEVELS colours from the card's to nearly its own, end to end."""
    card, *ends = (np.array(theme.colour(role).getRgb())[:3] for role in ("card", *roles))
    share = np.linspace(0, strength, _LEVELS)[:, np.newaxis]
    red, green, blue = np.concatenate([card + (end - card) * share for end in ends]).round().astype(np.uint32).T
    return np.uint32(0xFF000000) | red << 16 | green << 8 | blue


def _image(theme: Theme, roles: tuple[str, ...], strength: float, which: NDArray[np.generic], amount: Floats) -> QImage:
    # fmax and fmin turn NaN into the background rather than pass it on.
    level = (np.fmin(np.fmax(amount, 0.0), 1.0) * (_LEVELS - 1)).astype(np.intp)
    pixels = _ramps(theme, roles, strength).take(which.astype(np.intp) * _LEVELS + level)
    height, width = pixels.shape
    return QImage(pixels.tobytes(), width, height, 4 * width, QImage.Format.Format_RGB32).copy()


def signed_image(values: Floats, theme: Theme, strength: float = 1.0) -> QImage:
    """Rows of values from −1 (blue) through 0 (the background) to 1 (orange)."""
    return _image(theme, (NEGATIVE, POSITIVE), strength, values > 0, np.abs(values))


def ink_image(shades: Floats, theme: Theme) -> QImage:
    """Rows of values from 0 (the background) to 1 (the colour of text)."""
    return _image(theme, ("text",), 1.0, np.zeros((), np.intp), shades)


def class_image(chosen: NDArray[np.intp], sureness: Floats, classes: int, theme: Theme) -> QImage:
    """Each pixel in its class's colour, fading to the background as `sureness` falls from 1 to 0."""
    return _image(theme, tuple(map(series_colour, range(classes))), theme.map_strength, chosen, sureness)


def within_one(values: Floats) -> Floats:
    """Each row, divided by its largest size if that is above 1."""
    with np.errstate(all="ignore"):
        return values / np.fmax.reduce(np.abs(values), axis=-1, keepdims=True, initial=1.0)
