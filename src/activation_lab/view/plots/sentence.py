"""What a plot shows, in words, read from its marks."""

from collections.abc import Sequence

import numpy as np

from activation_lab.core.arrays import Floats
from activation_lab.core.text.numbers import show

from .axis import Axis
from .canvas import Mark
from .labels import Label, Note
from .marks import Line
from .scene import Scene

_MOST_LISTED, _MOST_LINES = 10, 12


def _place(axis: Axis, x: float) -> str:
    return f"{axis.caption or 'x'} {(axis.names or {}).get(x) or show(x, 4)}"


def _course(name: str, x: Floats, y: Floats, axis: Axis) -> str:
    def at(index: int | np.intp) -> str:
        return f"{show(float(y[index]))} at {_place(axis, float(x[index]))}"

    if len(x) == 1 or (axis.names and len(x) <= _MOST_LISTED):
        return f"{name} is {', '.join(map(at, range(len(x))))}"
    words = f"{name} goes from {at(0)} to {at(-1)}"
    ends = show(float(y[0])), show(float(y[-1]))
    for extreme, index in (("highest", y.argmax()), ("lowest", y.argmin())):
        if show(float(y[index])) not in ends:
            words += f"; its {extreme} is {at(index)}"
    return words


def written_words(marks: Sequence[Mark]) -> list[str]:
    """Each label and note, ending in a full stop."""
    return [f"{mark.text.rstrip('.')}." for mark in marks if isinstance(mark, Label | Note)]


def scene_sentence(scene: Scene) -> str:
    """The course of each named line, then the words that are written on the plot."""
    parts: dict[str, str] = {}
    for mark in scene.marks:
        if isinstance(mark, Line) and mark.name and len(parts) < _MOST_LINES:
            x, y = np.asarray(mark.x), np.asarray(mark.y)
            if (drawn := np.isfinite(x) & np.isfinite(y)).any():
                parts.setdefault(mark.name, _course(mark.name, x[drawn], y[drawn], scene.across))
    return " ".join([*(f"{part}." for part in parts.values()), *written_words(scene.marks)])
