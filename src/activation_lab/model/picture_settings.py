"""The kinds of setting that only pictures need."""

from dataclasses import dataclass
from typing import Any

from activation_lab.core.data.drawing import LIFT, PAD, strokes_of
from activation_lab.core.errors import InputError

from .settings import Number, Setting, Several

PICTURE_VIEWS = {"examples": "Examples", "mistakes": "Mistakes", "weights": "Weights", "draw": "Draw"}
MOST_DRAWN = 4000
_COORDINATE = Number("A drawing’s x or y", "", LIFT, PAD, whole=True)


@dataclass(frozen=True)
class Drawing(Several):
    item: Setting = _COORDINATE
    most: int = MOST_DRAWN

    def check(self, value: Any) -> tuple[Any, ...]:
        numbers = super().check(value)
        try:
            strokes_of(numbers)
        except ValueError:
            raise InputError(f"{self.label} takes an x and a y for each point, and {LIFT} between strokes.") from None
        return numbers
